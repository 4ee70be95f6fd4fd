// Time limits that run out before the input can be there.
import { type Diagnostic, info, warning } from "../../diagnostics/diagnostic.ts";
import type { Text } from "../../diagnostics/text.ts";
import { quote } from "../../el/error.ts";
import { evaluateInAction } from "../../schedule/evaluate.ts";
import { evaluateOrRefuse, PROPERTY_FUNCTIONS, PropertyEnvironment } from "../../schedule/findings.ts";
import type { ActionPlan, Schedule } from "../../schedule/schedule.ts";
import { parseInstant } from "../../time/format.ts";
import { type Instant, MINUTE } from "../../time/instant.ts";
import { child, childText } from "../../xml/element.ts";
import { describeMinutes, type Sample, timeIn, unlessInvalid, windowsOf } from "./sample.ts";

interface Wait {
  readonly plan: ActionPlan;
  readonly dataset: string;
  /** The earliest that all of it can exist. */
  readonly until: Instant;
  /** From the nominal time. */
  readonly minutes: number;
}

/** With <input-logic>, no one input is sure to be needed. */
function longestWait({ schedule, plans }: Sample): Wait | undefined {
  if (schedule.inputLogic) return undefined;
  const waits = plans.flatMap((plan) =>
    [...windowsOf(schedule, plan).values()].map(({ dataset, newest, count }): Wait => {
      // A run of instances into the future records periods, each of which must end. A lone one may be a snapshot.
      const until = count > 1 && newest.time > plan.nominalTime ? dataset.series.step(newest.time, 1) : newest.time;
      return { plan, dataset: dataset.name, until, minutes: (until - plan.nominalTime) / MINUTE };
    }),
  );
  return waits.sort((a, b) => b.minutes - a.minutes).find(({ minutes }) => minutes > 0);
}

function describeWait({ plan, dataset, until }: Wait, schedule: Schedule): string {
  return `the action at ${timeIn(schedule, plan.nominalTime)} cannot have all of ${quote(dataset)} before ${timeIn(schedule, until)}`;
}

export function lintTimeout(sample: Sample): Diagnostic[] {
  const { schedule } = sample;
  const { timeout } = schedule.controls;
  const written = schedule.definition.controls.timeout;
  const inputs = child(schedule.definition.element, "input-events");
  if (!inputs || timeout < 0) return [];
  const wait = longestWait(sample);
  if (wait && wait.minutes >= timeout) {
    const message = `${describeWait(wait, schedule)}, and ${written ? "times out" : "by default times out"} after ${describeMinutes(timeout)}`;
    const hint = `Set <timeout> in <controls> well above ${wait.minutes} minutes, or run later and read earlier instances.`;
    return [warning("timeout-too-short", (written ?? inputs).span, message, { hint })];
  }
  if (written) return [];
  return [
    info(
      "no-timeout",
      inputs.span,
      `with no <timeout>, an action is dropped when its input is ${describeMinutes(timeout)} late`,
      {
        hint: "Set <timeout> in <controls> to the minutes that it should wait, or to -1 to keep waiting.",
      },
    ),
  ];
}

export function lintSla(sample: Sample): Diagnostic[] {
  const { schedule } = sample;
  const { sla } = schedule.definition;
  if (!sla) return [];
  const environment = new PropertyEnvironment("coordinator-sla", schedule.properties, PROPERTY_FUNCTIONS);
  const limits = ["should-start", "should-end"].flatMap((name) => {
    const text = childText(sla, name);
    const minutes = text?.value ? Number(unlessInvalid(() => evaluateOrRefuse(text, environment))) : Number.NaN;
    return text && Number.isInteger(minutes) ? { name, text, minutes } : [];
  });
  const [start, end] = limits;
  if (start && end && end.minutes < start.minutes) {
    const message = `the action should end after ${describeMinutes(end.minutes)}, which is before it should start`;
    return [unreachable(end.text, message, "Both count from <nominal-time>: make <should-end> the larger.")];
  }
  const wait = longestWait(sample);
  const from = wait && slaBase(schedule, wait.plan, childText(sla, "nominal-time"));
  if (!wait || from === undefined) return [];
  const needed = (wait.until - from) / MINUTE;
  return limits.flatMap(({ name, text, minutes }) => {
    if (minutes > needed) return [];
    const message = `${describeWait(wait, schedule)}, and ${name.replace("-", " ")} by ${timeIn(schedule, from + minutes * MINUTE)}`;
    return unreachable(
      text,
      message,
      `It counts from <nominal-time>: allow ${describeMinutes(needed)} for the input, and then time to run.`,
    );
  });
}

/** Once a job has caught up, an action is created at about its nominal time. */
function slaBase(schedule: Schedule, plan: ActionPlan, text: Text | undefined): Instant | undefined {
  const value = text && unlessInvalid(() => evaluateInAction(schedule, plan, text, plan.nominalTime));
  return value === undefined ? undefined : parseInstant(value, schedule.processingZone);
}

function unreachable(text: Text, message: string, hint: string): Diagnostic {
  return warning("impossible-sla", text.span, message, { hint });
}
