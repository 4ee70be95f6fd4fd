// How long after its nominal time an action must at least wait for its input.
import { displayPath } from "../../diagnostics/render.ts";
import { quote } from "../../el/error.ts";
import type { ActionPlan, ResolvedDataset, Schedule } from "../../schedule/schedule.ts";
import { MINUTE } from "../../time/instant.ts";
import { outputsOf } from "./outputs.ts";
import { describeMinutes, placeOf, type Sample, windowsOf } from "./sample.ts";

export interface Wait {
  readonly plan: ActionPlan;
  readonly dataset: string;
  readonly minutes: number;
  /** The coordinator that it is due to, if any. */
  readonly writer?: Schedule;
}

/** From the time of an instance until the action that writes it can start, by dataset. */
type Delays = ReadonlyMap<string, { readonly length: number; readonly writer: Schedule }>;

function keyOf(dataset: ResolvedDataset): string {
  return `${placeOf(dataset)}/${dataset.doneFlag}`;
}

/** With <input-logic>, no one input is sure to be needed. */
function waitsOf(schedule: Schedule, plan: ActionPlan, delays?: Delays): Wait[] {
  if (schedule.inputLogic) return [];
  return [...windowsOf(schedule, plan).values()].map(({ dataset, newest, count }) => {
    // A run of instances into the future records periods, each of which must end. A lone one may be a snapshot.
    const ended = count > 1 && newest.time > plan.nominalTime ? dataset.series.step(newest.time, 1) : newest.time;
    const delay = delays?.get(keyOf(dataset));
    const until = Math.max(ended, newest.time + (delay?.length ?? 0));
    const writer = until > ended ? delay?.writer : undefined;
    return { plan, dataset: dataset.name, minutes: (until - plan.nominalTime) / MINUTE, writer };
  });
}

export function longestWait({ schedule, plans }: Sample, delays?: Delays): Wait | undefined {
  const waits = plans.flatMap((plan) => waitsOf(schedule, plan, delays));
  return waits.sort((a, b) => b.minutes - a.minutes).find(({ minutes }) => minutes > 0);
}

/** Of several writers, and of several actions, the earliest counts. */
export function writersDelays(samples: readonly Sample[]): Delays {
  const delays = new Map<string, { length: number; writer: Schedule }>();
  for (const { schedule, plans } of samples) {
    for (const plan of schedule.outputs.length > 0 ? plans : []) {
      const start = plan.nominalTime + Math.max(0, ...waitsOf(schedule, plan).map(({ minutes }) => minutes)) * MINUTE;
      for (const { event, time } of outputsOf(schedule, plan)) {
        const [key, length] = [keyOf(event.dataset), start - time];
        if (length < (delays.get(key)?.length ?? Number.POSITIVE_INFINITY))
          delays.set(key, { length, writer: schedule });
      }
    }
  }
  return delays;
}

export function describeWait({ dataset, writer }: Wait, minutes: number): string {
  const length = describeMinutes(minutes);
  if (!writer) return `${quote(dataset)} cannot be complete for ${length}`;
  return `${displayPath(writer.definition.source.path)} cannot begin to write ${quote(dataset)} for ${length}`;
}
