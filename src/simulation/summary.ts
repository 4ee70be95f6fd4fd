import type { Instant } from "../time/instant.ts";
import type { SimulatedAction, SimulatedCoordinator, SimulatedRun, Simulation } from "./result.ts";

/** Lengths are in milliseconds. */
export interface Summary {
  readonly actions: number;
  /** By last status. */
  readonly statuses: Readonly<Record<string, number>>;
  /** These two count runs, so one that a rerun made good still shows. */
  readonly timeouts: number;
  readonly skips: number;
  readonly reruns: number;
  readonly slaMisses: number;
  readonly waitsForData?: Waits;
  readonly waitsForTurn?: Waits;
  readonly backlogs: readonly Backlog[];
}

export interface Waits {
  readonly count: number;
  readonly median: number;
  readonly longest: number;
  readonly longestOf: { readonly coordinator: string; readonly number: number };
}

/** Two or more runs of one coordinator that were overdue at once, and all ran. */
export interface Backlog {
  readonly coordinator: string;
  readonly actions: number;
  /** When the first became overdue. */
  readonly since: Instant;
  /** From the start of the first to the end of the last. */
  readonly timeToClear: number;
  readonly clearedTime: Instant;
}

/** A stretch of a run. One that the simulation cut short lasts to its end. */
export interface Phase {
  readonly kind: "data" | "turn" | "running";
  readonly from: Instant;
  readonly to: Instant;
}

export function phasesOf({ dueTime, readyTime, startTime, endTime }: SimulatedRun, last: Instant): Phase[] {
  const end = endTime ?? last;
  const start = startTime ?? end;
  const ready = readyTime ?? start;
  const phases: Phase[] = [
    { kind: "data", from: dueTime, to: ready },
    { kind: "turn", from: ready, to: start },
    { kind: "running", from: start, to: end },
  ];
  return phases.filter(({ from, to }) => to > from);
}

export function summarize(simulation: Simulation): Summary {
  const actions = simulation.coordinators.flatMap((coordinator) => coordinator.actions);
  const runs = actions.flatMap((action) => action.runs);
  const statuses: Record<string, number> = {};
  for (const { status } of actions) statuses[status] = (statuses[status] ?? 0) + 1;
  return {
    actions: actions.length,
    statuses,
    timeouts: runs.filter(({ status }) => status === "TIMEDOUT").length,
    skips: runs.filter(({ status }) => status === "SKIPPED").length,
    reruns: runs.length - actions.length,
    slaMisses: actions.reduce((sum, { slaMisses }) => sum + slaMisses.length, 0),
    waitsForData: waits(simulation, "data"),
    waitsForTurn: waits(simulation, "turn"),
    backlogs: simulation.coordinators.flatMap((coordinator) => backlogsOf(coordinator, simulation.endTime)),
  };
}

function waits({ coordinators, endTime }: Simulation, kind: Phase["kind"]): Waits | undefined {
  const all = coordinators
    .flatMap(({ name, actions }) =>
      actions.flatMap(({ number, runs }) =>
        runs
          .flatMap((run) => phasesOf(run, endTime).filter((phase) => phase.kind === kind))
          .map(({ from, to }) => ({ length: to - from, coordinator: name, number })),
      ),
    )
    .sort((a, b) => b.length - a.length);
  const [longest, median] = [all[0], all[all.length >> 1]];
  if (!longest || !median) return undefined;
  const { length, ...longestOf } = longest;
  return { count: all.length, median: median.length, longest: length, longestOf };
}

/** The wait that even the luckiest action has, as when it reads the hour that begins at its nominal time. */
export function usualWait(actions: readonly SimulatedAction[]): number {
  const lengths = actions.flatMap(({ nominalTime, runs: [first] }) =>
    first?.dueTime === nominalTime && first.readyTime !== undefined ? first.readyTime - nominalTime : [],
  );
  return lengths.length > 0 ? lengths.reduce((least, length) => Math.min(least, length)) : 0;
}

function backlogsOf({ name, actions }: SimulatedCoordinator, last: Instant): Backlog[] {
  const usual = usualWait(actions);
  const overdue = actions
    .flatMap(({ nominalTime, runs }) =>
      runs.flatMap(({ dueTime, startTime, endTime = last }) =>
        startTime === undefined ? [] : { since: Math.max(dueTime, nominalTime + usual), startTime, endTime },
      ),
    )
    .sort((a, b) => a.since - b.since || b.startTime - a.startTime);
  const groups: { count: number; since: Instant; firstStart: Instant; lastStart: Instant; lastEnd: Instant }[] = [];
  for (const { since, startTime, endTime } of overdue) {
    const open = groups.at(-1);
    if (open && since < open.lastStart) {
      open.count += 1;
      open.firstStart = Math.min(open.firstStart, startTime);
      open.lastStart = Math.max(open.lastStart, startTime);
      open.lastEnd = Math.max(open.lastEnd, endTime);
    } else groups.push({ count: 1, since, firstStart: startTime, lastStart: startTime, lastEnd: endTime });
  }
  return groups
    .filter(({ count }) => count > 1)
    .map(({ count, since, firstStart, lastEnd }) => ({
      coordinator: name,
      actions: count,
      since,
      timeToClear: lastEnd - firstStart,
      clearedTime: lastEnd,
    }));
}
