/** What a simulation came to. Times are milliseconds since the epoch. */
export interface Simulation {
  /** The name of the coordinator or bundle. */
  readonly name: string;
  /** When the job was submitted, and when the last thing happened. */
  readonly startTime: number;
  readonly endTime: number;
  readonly coordinators: readonly SimulatedCoordinator[];
  /** What the scenario did, in order of time. */
  readonly incidents: readonly Incident[];
  readonly expectations: readonly Verdict[];
  /** What the reader must know to trust it, as that a workflow was not in the checkout. */
  readonly notes?: readonly string[];
}

export interface SimulatedCoordinator {
  readonly name: string;
  /** In order of number. */
  readonly actions: readonly SimulatedAction[];
}

export interface SimulatedAction {
  readonly number: number;
  readonly nominalTime: number;
  readonly status: string;
  /** A rerun adds one. Never empty. */
  readonly runs: readonly SimulatedRun[];
  readonly slaMisses: readonly SlaMiss[];
}

export interface SimulatedRun {
  readonly status: string;
  /** When it could first have started: its nominal time, the submission or the rerun, whichever is last. */
  readonly dueTime: number;
  /** When its inputs were all there. From then to `startTime` it waited for its turn. */
  readonly readyTime?: number;
  /** When its workflow started. */
  readonly startTime?: number;
  /** When it took its last status. Absent if the simulation ended first. */
  readonly endTime?: number;
  /** The input that it waited for last, or why it failed. */
  readonly reason?: string;
}

export interface SlaMiss {
  readonly kind: "start" | "end" | "duration";
  /** The workflow or node whose SLA it is. Absent for the coordinator action's own. */
  readonly of?: string;
  /** Milliseconds past the limit. Absent if it never started or ended. */
  readonly by?: number;
}

export interface Incident {
  readonly kind: "arrival" | "outage" | "command";
  readonly time: number;
  /** The end of an outage. */
  readonly until?: number;
  /** As in `36 instances of clicks arrive` or `rerun --status TIMEDOUT: 2 actions`. */
  readonly text: string;
}

export interface Verdict {
  /** The expectation in words. */
  readonly text: string;
  readonly met: boolean;
  /** What happened instead. */
  readonly instead?: string;
}
