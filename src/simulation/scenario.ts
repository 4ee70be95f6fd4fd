// What happens to a pipeline in a simulation, and what is expected of it.
import type { ActionsRerunOptions } from "../jobs/rerun-actions.ts";
import type { NumberRange } from "../schedule/choice.ts";
import type { Slot } from "../schedule/schedule.ts";
import type { ActionStatus } from "../store/statuses.ts";
import type { Instant } from "../time/instant.ts";

export interface Scenario {
  readonly submitted?: Instant;
  /** Milliseconds by `node`, `coordinator/node` or `*`. */
  readonly durations: ReadonlyMap<string, number>;
  /** Captured output by `node` or `coordinator/node`. */
  readonly outputs: ReadonlyMap<string, Readonly<Record<string, string>>>;
  /** The node that each goes to. */
  readonly decisions: ReadonlyMap<string, string>;
  readonly late: readonly Lateness[];
  readonly failures: readonly NodeFailure[];
  readonly outages: readonly Period[];
  readonly commands: readonly OperatorCommand[];
  readonly expect: readonly Expectation[];
}

/** An end that is not given is infinite. */
export interface Period {
  readonly from: Instant;
  readonly to: Instant;
}

export interface Lateness extends Period {
  readonly dataset: string;
  /** Infinite for never. */
  readonly arrives?: Instant;
  /** Milliseconds after it would have arrived. */
  readonly by?: number;
  /** Milliseconds after the instance's own time, which may be before its period ends. */
  readonly after?: number;
}

/** The coordinator actions that meet all that is given. */
export interface Scope extends Period {
  readonly coordinator?: string;
  readonly action?: readonly NumberRange[];
}

export interface NodeFailure extends Scope {
  readonly node: string;
  readonly code: string;
  readonly message: string;
  /** How many attempts fail in each coordinator action, reruns included. */
  readonly times: number;
}

export const VERBS = ["rerun", "ignore", "kill", "suspend", "resume", "change"] as const;

export interface OperatorCommand {
  readonly at: Instant;
  readonly verb: (typeof VERBS)[number];
  readonly coordinator?: string;
  readonly options: Omit<ActionsRerunOptions, "properties" | "coordinator">;
  /** For `change`. */
  readonly values: readonly string[];
}

export const COUNTS = ["timeouts", "skips", "failures", "slaMisses"] as const;
export type Count = (typeof COUNTS)[number];

/** A time, or so long after each action's nominal time. */
export type Deadline = { readonly time: Instant } | { readonly after: number };

export interface Expectation extends Scope {
  readonly status?: ActionStatus;
  readonly startsBy?: Deadline;
  readonly endsBy?: Deadline;
  readonly atMost: ReadonlyMap<Count, number>;
}

export const UNEVENTFUL: Scenario = {
  durations: new Map(),
  outputs: new Map(),
  decisions: new Map(),
  late: [],
  failures: [],
  outages: [],
  commands: [],
  expect: [],
};

export function isDuring({ from, to }: Period, time: Instant): boolean {
  return from <= time && time <= to;
}

export function covers(scope: Scope, coordinator: string, { number, nominalTime }: Slot): boolean {
  return (
    (scope.coordinator ?? coordinator) === coordinator &&
    isDuring(scope, nominalTime) &&
    (scope.action?.some(([first, last]) => first <= number && number <= last) ?? true)
  );
}
