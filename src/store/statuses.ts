// Oozie's statuses. engine/transitions.ts says which may follow which.

export const WORKFLOW_STATUSES = ["PREP", "RUNNING", "SUSPENDED", "SUCCEEDED", "KILLED", "FAILED"] as const;
export type WorkflowStatus = (typeof WORKFLOW_STATUSES)[number];

/** Of coordinators and bundles. */
export const JOB_STATUSES = [
  ...WORKFLOW_STATUSES,
  "PREPSUSPENDED",
  "PREPPAUSED",
  "RUNNINGWITHERROR",
  "SUSPENDEDWITHERROR",
  "PAUSED",
  "PAUSEDWITHERROR",
  "DONEWITHERROR",
  "IGNORED",
] as const;
export type JobStatus = (typeof JOB_STATUSES)[number];

export type NodeStatus =
  /** Reached, and not yet begun. */
  | "PREP"
  | "RUNNING"
  /** Failed, and `retry-max` gives it another attempt. */
  | "USER_RETRY"
  /** Storage did not answer, and the same attempt will carry on. */
  | "START_RETRY"
  /** As START_RETRY, once those retries are used up: it carries on when the job is resumed. */
  | "START_MANUAL"
  | "OK"
  | "ERROR"
  | "KILLED"
  | "FAILED";

export const ACTIVE_ACTION_STATUSES = ["WAITING", "READY", "SUBMITTED", "RUNNING", "SUSPENDED"] as const;
export const FAILED_ACTION_STATUSES = ["TIMEDOUT", "KILLED", "FAILED"] as const;
export const ACTION_STATUSES = [
  ...ACTIVE_ACTION_STATUSES,
  "SUCCEEDED",
  ...FAILED_ACTION_STATUSES,
  "SKIPPED",
  "IGNORED",
] as const;
export type ActionStatus = (typeof ACTION_STATUSES)[number];

export type Tally = Readonly<Partial<Record<ActionStatus, number>>>;

export function countOf(tally: Tally, statuses: readonly ActionStatus[] = ACTION_STATUSES): number {
  return statuses.reduce((sum, status) => sum + (tally[status] ?? 0), 0);
}

export function isOneOf<T extends string>(value: string, choices: readonly T[]): value is T {
  return (choices as readonly string[]).includes(value);
}

export function jobHasEnded(status: JobStatus): boolean {
  return isOneOf(status, ["SUCCEEDED", "KILLED", "FAILED", "DONEWITHERROR", "IGNORED"]);
}

export function actionHasEnded(status: ActionStatus): boolean {
  return !isOneOf(status, ACTIVE_ACTION_STATUSES);
}

export function nodeHasEnded(status: NodeStatus): boolean {
  return isOneOf(status, ["OK", "ERROR", "KILLED", "FAILED"]);
}
