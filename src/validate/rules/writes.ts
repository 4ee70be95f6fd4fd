// What a coordinator's workflows do with its outputs.
import type { ActionNode } from "../../definition/model.ts";
import { type Diagnostic, info, warning } from "../../diagnostics/diagnostic.ts";
import type { Text } from "../../diagnostics/text.ts";
import { quote } from "../../el/error.ts";
import type { ActionPlan } from "../../schedule/schedule.ts";
import { isWithin, parseUri } from "../../storage/uri.ts";
import { attribute, child, children, textsIn } from "../../xml/element.ts";
import type { CoordinatorSubject, WorkflowSubject } from "../subjects.ts";
import { hasExpression, usesIn } from "./expression-uses.ts";
import { describeConcurrency, type Output, outputsOf } from "./outputs.ts";
import { reachableActions } from "./reachability.ts";
import { groupBy, periodsBetween, type Sample, unlessInvalid } from "./sample.ts";

interface Use {
  readonly action: ActionNode;
  readonly text: Text;
  readonly value: string;
}

/** Hive overwrites a partition by itself, and the other types only pass a path on. */
const WRITERS = new Set(["distcp", "java", "map-reduce", "pig", "shell", "spark", "sqoop"]);
const SAYS_OVERWRITE = /overwrite|--delete-target-dir|-update\b/i;
const SAYS_INPUT = /\$\{\s*(?:source|src|input)/i;
const SAME_FOR_EVERY_ACTION = new Set(["wf:user", "wf:appPath", "concat", "trim"]);

export function lintWrites(sample: Sample, { workflows }: CoordinatorSubject): Diagnostic[] {
  const { schedule } = sample;
  const plan = workflows[0]?.caller?.plan;
  if (!plan) return [];
  const overlaps = schedule.controls.concurrency > 1;
  const outputs = outputsOf(schedule, plan).filter(({ event }) => !event.dataset.isHCatalog);
  const uses = outputs.length > 0 ? workflows.flatMap((subject) => usesOf(subject, overlaps)) : [];
  return [
    ...unclearedOutputs(outputs, uses, workflows),
    ...(overlaps ? outputs.flatMap((output) => previousOutput(output, uses, sample)) : []),
    ...(overlaps ? workflows.flatMap((subject) => (subject.isSubWorkflow ? [] : sharedFolders(subject, sample))) : []),
  ];
}

/** What only reads matters when actions overlap. */
function usesOf(subject: WorkflowSubject, withReaders: boolean): Use[] {
  const actions = reachableActions(subject.workflow).filter(({ body }) => withReaders || WRITERS.has(body.name));
  return actions.flatMap((action) =>
    textsIn(action.body)
      .filter(hasExpression)
      .flatMap((text) => {
        const value = subject.valueOf(text);
        return value?.includes("/") ? { action, text: text.trim(), value } : [];
      }),
  );
}

function deletesOf({ workflow }: WorkflowSubject): Text[] {
  return reachableActions(workflow).flatMap(({ body }) =>
    children(body.name === "fs" ? body : child(body, "prepare"), "delete").flatMap(
      (one) => attribute(one, "path") ?? [],
    ),
  );
}

/** Whether the value holds that path, or one below it. `day=1` is not in `day=10`. */
function holds(value: string, path: string): boolean {
  return value.split(path).some((rest, index) => index > 0 && !/^[\w-]/.test(rest));
}

function unclearedOutputs(
  outputs: readonly Output[],
  uses: readonly Use[],
  workflows: readonly WorkflowSubject[],
): Diagnostic[] {
  const places = [...groupBy(outputs, ({ uri }) => parseUri(uri).path)];
  return places.flatMap(([path, [output]]) => {
    const { uri, event } = output as Output;
    const writer = uses.find(
      ({ action, text, value }) => WRITERS.has(action.body.name) && holds(value, path) && !SAYS_INPUT.test(text.value),
    );
    if (!writer || event.nocleanup) return [];
    const { source, start, end } = writer.action.body.extent;
    if (SAYS_OVERWRITE.test(source.text.slice(start, end))) return [];
    // A delete whose path only a run can tell may be the one.
    const isCleared = workflows.some((subject) =>
      deletesOf(subject).some((text) => {
        const deleted = parseUri(subject.valueOf(text) ?? uri).path;
        return isWithin(deleted, path) || isWithin(path, deleted);
      }),
    );
    if (isCleared) return [];
    const message = `${quote(writer.action.name)} is given the output ${quote(event.name)}, and nothing deletes it first`;
    // Spark programs often choose to overwrite in their own code.
    const report = writer.action.body.name === "spark" ? info : warning;
    return report("missing-prepare-delete", writer.text.span, message, {
      hint: 'A retry or a rerun of the workflow finds what the failed run left. Add <prepare><delete path="..."/></prepare>.',
    });
  });
}

function previousOutput({ event, time, uri }: Output, uses: readonly Use[], { schedule, plans }: Sample): Diagnostic[] {
  const { dataset } = event;
  const steps = periodsBetween(plans[0].nominalTime, plans[1].nominalTime, dataset);
  const previous = dataset.instanceAt(dataset.series.step(time, -steps)).uri;
  const { path } = parseUri(previous);
  const reader = previous === uri ? undefined : uses.find(({ value }) => holds(value, path));
  if (!reader) return [];
  // The first action has no earlier instance to wait for, so the inputs of a later one decide.
  const index = schedule.outputs.indexOf(event);
  const written = plans[0].outputs[index]?.instances[0]?.uri;
  if (plans[1].inputs.some(({ instances }) => instances.some((instance) => instance.uri === written))) return [];
  const message = `this is the ${quote(event.name)} of the action before, which is not an input, and ${describeConcurrency(schedule)}`;
  return [
    warning("undeclared-input", reader.text.span, message, {
      hint: `Actions start in order but may end in any. Add a <data-in> for that instance of ${quote(dataset.name)}, or set <concurrency> to 1.`,
    }),
  ];
}

/** Folders that every action deletes, from under the feet of the others. */
function sharedFolders(subject: WorkflowSubject, { schedule, plans }: Sample): Diagnostic[] {
  const deletes = deletesOf(subject);
  const [one, next] = deletes.length > 0 ? plans.map((plan) => unlessInvalid(() => plan.workflow().properties)) : [];
  const isShared = (name: string): boolean => {
    const value = one?.get(name);
    return value !== undefined && value === next?.get(name) && !value.includes("${");
  };
  return deletes.flatMap((text) => {
    const { calls, variables } = usesIn(text.value);
    const isFixed =
      calls.every(({ name }) => SAME_FOR_EVERY_ACTION.has(name)) && variables.every(({ name }) => isShared(name));
    const value = isFixed ? subject.valueOf(text) : undefined;
    if (value === undefined || isOutput(value, subject.caller?.plan)) return [];
    return warning(
      "concurrent-output",
      text.span,
      `actions in a row delete this same path, and ${describeConcurrency(schedule)}`,
      {
        hint: "Put ${wf:id()} or the action's time in the path, or set <concurrency> to 1.",
      },
    );
  });
}

function isOutput(path: string, plan: ActionPlan | undefined): boolean {
  return plan?.outputs.some(({ instances }) => instances.some(({ uri }) => isWithin(path, uri))) ?? false;
}
