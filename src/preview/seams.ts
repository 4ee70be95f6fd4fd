// How the window that an action reads of a dataset meets that of the action before it.
import type { ActionPlan, Instance, ResolvedDataset, Schedule } from "../schedule/schedule.ts";
import type { Instant } from "../time/instant.ts";
import { groupBy, periodsBetween, plansFrom, sampleOf, type Window, windowsOf } from "../validate/rules/sample.ts";

export interface Seam {
  readonly kind: "gap" | "overlap";
  readonly dataset: string;
  /** How many instances neither action reads, or both do, and the oldest and newest of them. */
  readonly instances: number;
  readonly from: Instant;
  readonly to: Instant;
}

/** A seam that nearly every action has, and that is therefore meant. */
export interface UsualSeam {
  readonly kind: Seam["kind"];
  readonly dataset: string;
  /** Absent where it varies. */
  readonly instances?: number;
}

/** Enough for a year of months, and for a weekend or a clock change to be the exception. */
const SEAMS_SAMPLED = 12;
const USUAL_SHARE = 0.75;

export function seamsBetween(schedule: Schedule, before: ActionPlan, plan: ActionPlan): Seam[] {
  const windowsBefore = windowsOf(schedule, before);
  return [...windowsOf(schedule, plan).values()].flatMap((window) => {
    const earlier = windowsBefore.get(window.dataset);
    if (!earlier) return [];
    return (
      (window.oldest.time > earlier.newest.time ? gap(earlier, window) : overlap(window.dataset, before, plan)) ?? []
    );
  });
}

function gap({ newest }: Window, { oldest, dataset }: Window): Seam | undefined {
  const instances = periodsBetween(newest.time, oldest.time, dataset) - 1;
  if (instances < 1) return undefined;
  const [from, to] = [dataset.series.step(newest.time, 1), dataset.series.step(oldest.time, -1)];
  // Instances that share a folder with one that is read are read too.
  if ([from, to].every((time) => [newest.uri, oldest.uri].includes(dataset.instanceAt(time).uri))) return undefined;
  return { kind: "gap", dataset: dataset.name, instances, from, to };
}

function overlap({ name }: ResolvedDataset, before: ActionPlan, plan: ActionPlan): Seam | undefined {
  const read = ({ inputs }: ActionPlan): Instance[] =>
    inputs.flatMap((input) => (input.dataset === name ? input.instances : []));
  const earlier = new Set(read(before).map(({ time }) => time));
  const shared = read(plan)
    .flatMap(({ time }) => (earlier.delete(time) ? time : []))
    .sort((a, b) => a - b);
  const [from, to] = [shared[0], shared.at(-1)];
  if (from === undefined || to === undefined) return undefined;
  return { kind: "overlap", dataset: name, instances: shared.length, from, to };
}

export function usualSeams(schedule: Schedule): UsualSeam[] {
  const plans = plansFrom(schedule, sampleOf(schedule)?.plans[0], SEAMS_SAMPLED + 1);
  const seams = plans.slice(1).flatMap((plan, index) => seamsBetween(schedule, plans[index] as ActionPlan, plan));
  const usual = (all: readonly Seam[], keyOf: (seam: Seam) => unknown): Seam[][] =>
    [...groupBy(all, keyOf).values()].filter(({ length }) => length >= (plans.length - 1) * USUAL_SHARE);
  return usual(seams, ({ kind, dataset }) => `${kind} ${dataset}`).map((alike) => {
    const { kind, dataset } = alike[0] as Seam;
    return { kind, dataset, instances: usual(alike, ({ instances }) => instances)[0]?.[0]?.instances };
  });
}
