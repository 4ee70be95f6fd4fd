// A few real actions of a schedule, which the rules measure instead of reading its expressions a second time.
import type { DataEvent } from "../../definition/model.ts";
import { InvalidInput } from "../../diagnostics/failures.ts";
import type { Span } from "../../diagnostics/source.ts";
import { memoizeWeakly } from "../../el/memoize.ts";
import type {
  ActionPlan,
  Instance,
  Period,
  ResolvedDataset,
  ResolvedEvent,
  Schedule,
  Slot,
} from "../../schedule/schedule.ts";
import { parseUri } from "../../storage/uri.ts";
import { formatInstant } from "../../time/format.ts";
import { DAY, type Instant, MINUTE } from "../../time/instant.ts";

export interface Sample {
  readonly schedule: Schedule;
  readonly first: ActionPlan;
  /** Actions in a row, late enough for every dataset to have begun. */
  readonly plans: readonly [ActionPlan, ActionPlan, ...ActionPlan[]];
}

/** All that one action reads of one dataset. */
export interface Window {
  readonly dataset: ResolvedDataset;
  /** The input that reads most of it. */
  readonly event: ResolvedEvent;
  readonly count: number;
  readonly oldest: Instance;
  readonly newest: Instance;
}

const LENGTHS: Readonly<Record<Period["unit"], number>> = { MINUTE, DAY, WEEK: 7 * DAY, MONTH: 30.44 * DAY };
/** Every field of this time has one digit, so templates that pad differently give different paths. */
const ANY_TIME = Date.UTC(2001, 1, 3, 4, 5);
const LONGEST_LOOK_BACK = 20 * 365 * DAY;

/** A mistake on materializing is reported where the schedule is loaded. */
export function unlessInvalid<T>(compute: () => T): T | undefined {
  try {
    return compute();
  } catch (thrown) {
    if (thrown instanceof InvalidInput) return undefined;
    throw thrown;
  }
}

export function plansFrom(schedule: Schedule, first: Slot | undefined, count: number): ActionPlan[] {
  const plans: ActionPlan[] = [];
  for (let slot = first; slot && plans.length < count; slot = schedule.nextSlot(slot)) {
    const [chosen, facts] = [slot, { actualTime: slot.nominalTime, actionId: `sample@${slot.number}` }];
    const plan = unlessInvalid(() => schedule.plan(chosen, facts));
    if (!plan) break;
    plans.push(plan);
  }
  return plans;
}

const knownSamples = new WeakMap<Schedule, Sample | undefined>();

export function sampleOf(schedule: Schedule): Sample | undefined {
  if (!knownSamples.has(schedule)) knownSamples.set(schedule, takeSample(schedule));
  return knownSamples.get(schedule);
}

function takeSample(schedule: Schedule): Sample | undefined {
  // Months differ in length, and so do the gaps of a cron expression.
  const count = schedule.frequency.unit === "MONTH" || schedule.frequency.unit === "CRON" ? 3 : 2;
  let plans = plansFrom(schedule, schedule.firstSlot(), count);
  const [first] = plans;
  const events = [...schedule.inputs, ...schedule.outputs];
  const begun = Math.max(schedule.start, ...events.map(({ dataset }) => dataset.series.first));
  for (let later = DAY; later < LONGEST_LOOK_BACK && plans.some(dropsInstances); later *= 4) {
    plans = plansFrom(schedule, schedule.firstSlot(begun + later), count);
  }
  const [one, next, ...more] = plans;
  return first && one && next && { schedule, first, plans: [one, next, ...more] };
}

function dropsInstances({ inputs, outputs }: ActionPlan): boolean {
  return [...inputs, ...outputs].some(({ dropped }) => dropped > 0);
}

const knownWindows = new WeakMap<ActionPlan, Map<ResolvedDataset, Window>>();

/** A dataset that is also read through `latest` or `future` has none. */
export function windowsOf(schedule: Schedule, plan: ActionPlan): ReadonlyMap<ResolvedDataset, Window> {
  const known = knownWindows.get(plan);
  if (known) return known;
  const windows = new Map<ResolvedDataset, Window>();
  const reads = schedule.inputs.flatMap((event, index) => {
    const planned = plan.inputs[index];
    return planned ? { event, planned } : [];
  });
  for (const [dataset, own] of groupBy(reads, ({ event }) => event.dataset)) {
    if (own.some(({ planned }) => planned.unresolved !== undefined || planned.dropped > 0)) continue;
    const instances = ([] as Instance[]).concat(...own.map(({ planned }) => planned.instances));
    if (instances.length === 0) continue;
    windows.set(dataset, {
      dataset,
      event: own.reduce((a, b) => (b.planned.instances.length > a.planned.instances.length ? b : a)).event,
      count: own.length === 1 ? instances.length : new Set(instances.map(({ time }) => time)).size,
      oldest: instances.reduce((a, b) => (b.time < a.time ? b : a)),
      newest: instances.reduce((a, b) => (b.time > a.time ? b : a)),
    });
  }
  knownWindows.set(plan, windows);
  return windows;
}

export function groupBy<T, K>(items: Iterable<T>, keyOf: (item: T) => K): Map<K, T[]> {
  const groups = new Map<K, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

/** Each window, with how many instances it moves on by for the next action. */
export function strides(schedule: Schedule, plans: readonly ActionPlan[]): Stride[] {
  return plans.flatMap((plan, index) => {
    const next = plans[index + 1];
    if (!next) return [];
    return [...windowsOf(schedule, plan).values()].flatMap((window) => {
      const following = windowsOf(schedule, next).get(window.dataset);
      return following
        ? { plan, window, steps: periodsBetween(window.oldest.time, following.oldest.time, window.dataset) }
        : [];
    });
  });
}

export interface Stride {
  readonly plan: ActionPlan;
  readonly window: Window;
  readonly steps: number;
}

export function periodsBetween(from: Instant, to: Instant, { frequency }: ResolvedDataset): number {
  return Math.round((to - from) / lengthOf(frequency));
}

/** Equal for datasets of the same folders, however their templates are written. */
export const placeOf: (dataset: ResolvedDataset) => string = memoizeWeakly(
  (dataset) => parseUri(dataset.instanceAt(ANY_TIME).uri).path,
);

/** On average. */
export function lengthOf({ amount, unit }: Period): number {
  return amount * LENGTHS[unit];
}

/** The expression that chooses the event's instances. */
export function instanceSpan({ range, instances, dataset }: DataEvent, side: "start" | "end"): Span {
  return (range?.[side] ?? instances[0] ?? dataset).span;
}

export function timeIn({ processingZone }: Schedule, time: Instant): string {
  return formatInstant(time, processingZone);
}

/** Such as "90 minutes", "30 hours" or "32 days". */
export function describeMinutes(minutes: number): string {
  const [size, unit] =
    minutes % 1440 === 0 && minutes > 1440
      ? [1440, "day"]
      : minutes % 60 === 0 && minutes > 0
        ? [60, "hour"]
        : [1, "minute"];
  return `${minutes / size} ${unit}${minutes === size ? "" : "s"}`;
}
