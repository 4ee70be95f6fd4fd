// A coordinator's outputs, which a rerun deletes and which actions that overlap may share.
import { type Diagnostic, warning } from "../../diagnostics/diagnostic.ts";
import { quote } from "../../el/error.ts";
import type { ActionPlan, Instance, ResolvedEvent, Schedule } from "../../schedule/schedule.ts";
import { parseUri } from "../../storage/uri.ts";
import { instanceSpan, type Sample } from "./sample.ts";

export interface Output extends Instance {
  readonly event: ResolvedEvent;
}

/** Those that are places. Real applications also use outputs such as `20190220` to format dates. */
export function outputsOf(schedule: Schedule, plan: ActionPlan): Output[] {
  return schedule.outputs.flatMap((event, index) => {
    const instance = plan.outputs[index]?.instances[0];
    return instance && parseUri(instance.uri).path.startsWith("/") ? { ...instance, event } : [];
  });
}

export function describeConcurrency({ controls: { concurrency } }: Schedule): string {
  return `${Number.isFinite(concurrency) ? concurrency : "any number of"} actions may run at once`;
}

export function lintOutputs(sample: Sample): Diagnostic[] {
  const { schedule, plans } = sample;
  const outputs = outputsOf(schedule, plans[0]);
  const next = new Set(outputsOf(schedule, plans[1]).map(({ uri }) => uri));
  return outputs.flatMap((output) => [
    ...alsoAnInput(output, plans[0]),
    ...(next.has(output.uri) ? shared(output, schedule) : []),
  ]);
}

function alsoAnInput({ event, uri, flag }: Output, plan: ActionPlan): Diagnostic[] {
  const waiting = plan.inputs.find(({ instances }) => instances.some((instance) => instance.flag === flag));
  const reading = waiting ?? plan.inputs.find(({ instances }) => instances.some((instance) => instance.uri === uri));
  if (!reading || (!waiting && event.nocleanup)) return [];
  const [effect, hint] = waiting
    ? [
        "the action waits for itself",
        "Read an earlier instance, such as coord:current(-1), or write to another dataset.",
      ]
    : [
        "a rerun on Apache Oozie deletes the data that it needs",
        'Set nocleanup="true" on the <data-out> (coordinator 0.5), or leave it out.',
      ];
  const message = `${quote(event.name)} is the same place as the input ${quote(reading.name)}, so ${effect}`;
  return [warning("output-is-input", event.definition.dataset.span, message, { hint })];
}

function shared({ event }: Output, schedule: Schedule): Diagnostic[] {
  const { dataset, definition, name } = event;
  const isFixed = !/\b(?:YEAR|MONTH|DAY|HOUR|MINUTE)\b/.test(dataset.uriTemplate);
  if (schedule.controls.concurrency > 1) {
    const message = `${isFixed ? "every action writes" : "actions in a row write"} the same ${quote(name)}, and ${describeConcurrency(schedule)}`;
    const hint = "Give each action an instance of its own, or set <concurrency> to 1.";
    return [warning("concurrent-output", instanceSpan(definition, "start"), message, { hint })];
  }
  if (!isFixed || event.nocleanup) return [];
  const message = `the output ${quote(dataset.name)} has no time variable, so a rerun of one action on Apache Oozie deletes the work of all`;
  const hint = 'Put ${YEAR}, ${MONTH} and the like in the template, or set nocleanup="true" on the <data-out>.';
  return [warning("fixed-output", dataset.definition.uriTemplate.span, message, { hint })];
}
