// Which status may follow which. Every change of status passes through here.
import type { ActionStatus, JobStatus, NodeStatus, WorkflowStatus } from "../store/statuses.ts";

type Table<Status extends string> = Readonly<Record<Status, readonly Status[]>>;

const WORKFLOW: Table<WorkflowStatus> = {
  PREP: ["RUNNING"],
  RUNNING: ["SUSPENDED", "SUCCEEDED", "KILLED", "FAILED"],
  SUSPENDED: ["RUNNING", "KILLED", "FAILED"],
  // A rerun.
  SUCCEEDED: ["PREP"],
  KILLED: ["PREP"],
  FAILED: ["PREP"],
};

const NOT_RUNNING: readonly NodeStatus[] = [
  "RUNNING",
  "USER_RETRY",
  "START_RETRY",
  "START_MANUAL",
  "OK",
  "ERROR",
  "KILLED",
  "FAILED",
];
const NODE: Table<NodeStatus> = {
  PREP: NOT_RUNNING,
  USER_RETRY: NOT_RUNNING,
  START_RETRY: NOT_RUNNING,
  START_MANUAL: ["START_RETRY", "KILLED"],
  RUNNING: ["USER_RETRY", "START_RETRY", "START_MANUAL", "OK", "ERROR", "KILLED", "FAILED"],
  OK: [],
  ERROR: [],
  KILLED: [],
  FAILED: [],
};

const ACTION: Table<ActionStatus> = {
  WAITING: ["READY", "TIMEDOUT", "SKIPPED", "KILLED", "FAILED"],
  READY: ["SUBMITTED", "SKIPPED", "KILLED"],
  // Back to WAITING when an input has gone, and to READY when the coordinator is suspended.
  SUBMITTED: ["RUNNING", "WAITING", "READY", "KILLED", "FAILED"],
  RUNNING: ["SUSPENDED", "SUCCEEDED", "KILLED", "FAILED"],
  SUSPENDED: ["RUNNING", "KILLED", "FAILED"],
  // WAITING is a rerun of the action, and RUNNING one of its workflow.
  SUCCEEDED: ["WAITING", "RUNNING"],
  KILLED: ["WAITING", "RUNNING", "IGNORED"],
  FAILED: ["WAITING", "RUNNING", "IGNORED"],
  TIMEDOUT: ["WAITING", "RUNNING", "IGNORED"],
  SKIPPED: ["WAITING"],
  IGNORED: ["WAITING", "RUNNING"],
};

// The status of a coordinator or a bundle is worked out from its parts, so most steps are legal.
const BEFORE_START: readonly JobStatus[] = ["PREP", "PREPSUSPENDED", "PREPPAUSED"];
const STARTED: readonly JobStatus[] = [
  ...(["RUNNING", "RUNNINGWITHERROR", "SUSPENDED", "SUSPENDEDWITHERROR", "PAUSED", "PAUSEDWITHERROR"] as const),
  ...(["SUCCEEDED", "DONEWITHERROR", "KILLED", "FAILED"] as const),
];
const ANY: readonly JobStatus[] = [...BEFORE_START, ...STARTED];
const SCHEDULER: Table<JobStatus> = {
  PREP: ANY,
  PREPSUSPENDED: ANY,
  PREPPAUSED: ANY,
  RUNNING: STARTED,
  RUNNINGWITHERROR: STARTED,
  SUSPENDED: STARTED,
  SUSPENDEDWITHERROR: STARTED,
  PAUSED: STARTED,
  PAUSEDWITHERROR: STARTED,
  SUCCEEDED: ANY,
  DONEWITHERROR: ANY,
  KILLED: [...ANY, "IGNORED"],
  FAILED: [...ANY, "IGNORED"],
  IGNORED: ANY,
};

const TABLES: Readonly<Record<Machine, Readonly<Record<string, readonly string[]>>>> = {
  workflow: WORKFLOW,
  node: NODE,
  action: ACTION,
  coordinator: SCHEDULER,
  bundle: SCHEDULER,
};

export type Machine = "workflow" | "node" | "action" | "coordinator" | "bundle";

export function requireLegal(machine: Machine, from: string, to: string): void {
  if (!TABLES[machine][from]?.includes(to)) throw new Error(`a ${machine} cannot go from ${from} to ${to}`);
}
