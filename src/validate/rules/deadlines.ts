// Time limits that run out before the input can be there.
import { type Diagnostic, info, warning } from "../../diagnostics/diagnostic.ts";
import type { Text } from "../../diagnostics/text.ts";
import { evaluateInAction } from "../../schedule/evaluate.ts";
import { evaluateOrRefuse, PROPERTY_FUNCTIONS, PropertyEnvironment } from "../../schedule/findings.ts";
import type { ActionPlan, Schedule } from "../../schedule/schedule.ts";
import { parseInstant } from "../../time/format.ts";
import { type Instant, MINUTE } from "../../time/instant.ts";
import { child, childText } from "../../xml/element.ts";
import type { CoordinatorSubject } from "../subjects.ts";
import { describeMinutes, type Sample, sampleOf, unlessInvalid } from "./sample.ts";
import { describeWait, longestWait, type Wait, writersDelays } from "./waits.ts";

export function lintDeadlines(sample: Sample): Diagnostic[] {
  const { schedule } = sample;
  const wait = longestWait(sample);
  const timeout = shortTimeout(schedule, wait);
  return [...(timeout.length > 0 ? timeout : absentTimeout(schedule)), ...impossibleSla(schedule, wait)];
}

/** The limits that would do, were it not for the coordinator that writes the input. */
export function lintHandovers(subjects: readonly CoordinatorSubject[]): Diagnostic[] {
  const samples = subjects.flatMap(({ schedule }) => (schedule && sampleOf(schedule)) ?? []);
  const delays = writersDelays(samples);
  return samples.flatMap((sample) => {
    const wait = longestWait(sample, delays);
    if (!wait?.writer) return [];
    const alone = longestWait(sample);
    return [shortTimeout, impossibleSla].flatMap((rule) => {
      const findings = rule(sample.schedule, wait);
      return findings.length > 0 && rule(sample.schedule, alone).length === 0 ? findings : [];
    });
  });
}

function shortTimeout({ controls: { timeout }, definition }: Schedule, wait: Wait | undefined): Diagnostic[] {
  const written = definition.controls.timeout;
  const place = written ?? child(definition.element, "input-events");
  if (!place || !wait || timeout < 0 || wait.minutes < timeout) return [];
  const message = `${describeWait(wait, wait.minutes)}, and the action ${written ? "times out" : "by default times out"} after ${describeMinutes(timeout)}`;
  const hint = `Set <timeout> in <controls> well above ${wait.minutes} minutes, or run later and read earlier instances.`;
  return [warning("timeout-too-short", place.span, message, { hint })];
}

function absentTimeout({ controls: { timeout }, definition }: Schedule): Diagnostic[] {
  const inputs = child(definition.element, "input-events");
  if (!inputs || definition.controls.timeout || timeout < 0) return [];
  const message = `with no <timeout>, an action is dropped when its input is ${describeMinutes(timeout)} late`;
  const hint = "Set <timeout> in <controls> to the minutes that it should wait, or to -1 to keep waiting.";
  return [info("no-timeout", inputs.span, message, { hint })];
}

function impossibleSla(schedule: Schedule, wait: Wait | undefined): Diagnostic[] {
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
    const message = `the action should end within ${describeMinutes(end.minutes)}, which is before it should start`;
    return [missed(end.text, message, "Both count from <nominal-time>: make <should-end> the larger.")];
  }
  const from = wait && slaBase(schedule, wait.plan, childText(sla, "nominal-time"));
  if (!wait || from === undefined) return [];
  const needed = wait.minutes - (from - wait.plan.nominalTime) / MINUTE;
  return limits.flatMap(({ name, text, minutes }) => {
    if (minutes > needed) return [];
    const message = `${describeWait(wait, needed)}, and the action ${name.replace("-", " ")} within ${describeMinutes(minutes)}`;
    return missed(text, message, "It counts from <nominal-time>: allow for the input, and then for the run.");
  });
}

/** Once a job has caught up, an action is created at about its nominal time. */
function slaBase(schedule: Schedule, plan: ActionPlan, text: Text | undefined): Instant | undefined {
  const value = text && unlessInvalid(() => evaluateInAction(schedule, plan, text, plan.nominalTime));
  return value === undefined ? undefined : parseInstant(value, schedule.processingZone);
}

function missed(text: Text, message: string, hint: string): Diagnostic {
  return warning("impossible-sla", text.span, message, { hint });
}
