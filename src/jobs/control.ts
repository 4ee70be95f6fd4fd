// kill, suspend, resume, start and ignore.
import { Refusal } from "../diagnostics/failures.ts";
import { startBundle } from "../engine/bundle.ts";
import { actionItem, type Changes, jobItem } from "../engine/changes.ts";
import { killAction } from "../engine/coordinator/ending.ts";
import { endWorkflow, resumeWorkflow, suspendWorkflow } from "../engine/workflow/lifecycle.ts";
import type { ActionRow } from "../store/actions.ts";
import type { BundleJob, CoordinatorJob, Job, WorkflowJob } from "../store/jobs.ts";
import {
  ACTIVE_ACTION_STATUSES,
  actionHasEnded,
  FAILED_ACTION_STATUSES,
  isOneOf,
  jobHasEnded,
} from "../store/statuses.ts";
import { requireStatuses } from "./selection.ts";

const BY_REQUEST = "killed on request";

function requireActive(job: Job, verb: string, oozieCode?: string): void {
  if (!jobHasEnded(job.status)) return;
  throw new Refusal(`cannot ${verb} ${job.id}: it has ended as ${job.status}`, {
    hint: "`oozie rerun` runs it again.",
    oozieCode,
  });
}

function activeCoordinators({ store }: Changes, bundle: BundleJob): CoordinatorJob[] {
  return store.jobs.coordinatorsOf(bundle).filter(({ status }) => !jobHasEnded(status));
}

function activeActions({ store }: Changes, job: CoordinatorJob): ActionRow[] {
  return ACTIVE_ACTION_STATUSES.flatMap((status) => store.actions.withStatus(job.key, status));
}

/** Has the engine look again at the job and at each action that does not just follow its workflow. */
export function wakeCoordinator(changes: Changes, job: CoordinatorJob): void {
  changes.wake(jobItem(job.key));
  const skips = isOneOf(job.detail.execution, ["LAST_ONLY", "NONE"]);
  const statuses = [
    "WAITING",
    "SUBMITTED",
    ...(skips ? (["READY"] as const) : []),
    ...(job.detail.replayLate ? (["TIMEDOUT"] as const) : []),
  ] as const;
  for (const number of statuses.flatMap((status) => changes.store.actions.numbersWithStatus(job.key, status))) {
    changes.wake(actionItem(job.key, number));
  }
}

export function kill(changes: Changes, job: Job): void {
  requireActive(job, "kill", job.kind === "workflow" ? "E0725" : job.kind === "bundle" ? "E1323" : "E1020");
  if (job.kind === "workflow") {
    endWorkflow(changes, job, "KILLED", BY_REQUEST);
  } else if (job.kind === "coordinator") {
    changes.note(job, { verdict: "KILLED", stopped: true, suspended: false });
    wakeCoordinator(changes, job);
    killEach(changes, activeActions(changes, job));
  } else {
    changes.note(job, { verdict: "KILLED", suspended: false });
    for (const coordinator of activeCoordinators(changes, job)) kill(changes, coordinator);
    changes.wake(jobItem(job.key));
  }
}

export function killActions(changes: Changes, job: CoordinatorJob, actions: readonly ActionRow[]): ActionRow[] {
  const active = actions.filter(({ status }) => !actionHasEnded(status));
  // As in Oozie, those in the range that have ended are passed over.
  if (active.length === 0) {
    requireStatuses(job, actions, () => false, {
      verb: "kill",
      hint: "Only an action that has not ended can be killed.",
      oozieCode: "E1020",
    });
  }
  killEach(changes, active);
  return active;
}

export function killEach(changes: Changes, actions: readonly ActionRow[]): void {
  for (const { job, number } of actions) {
    // Killing one action of an in-order rerun ends those after it too.
    const action = changes.store.actions.get(job, number) as ActionRow;
    if (!actionHasEnded(action.status)) killAction(changes, action, BY_REQUEST);
  }
}

function forEachWorkflow(
  changes: Changes,
  job: CoordinatorJob,
  act: (changes: Changes, workflow: WorkflowJob) => void,
): void {
  const { store } = changes;
  const actions = (["RUNNING", "SUSPENDED"] as const).flatMap((status) => store.actions.withStatus(job.key, status));
  for (const { workflow } of actions) act(changes, store.jobs.get(workflow as number));
}

export function suspend(changes: Changes, job: Job): void {
  requireActive(job, "suspend");
  if (job.kind === "workflow") suspendWorkflow(changes, job);
  else setSuspended(changes, job, true);
}

/** On a job that is not suspended it changes nothing. */
export function resume(changes: Changes, job: Job): void {
  requireActive(job, "resume");
  if (job.kind === "workflow") resumeWorkflow(changes, job);
  else setSuspended(changes, job, false);
}

function setSuspended(changes: Changes, job: CoordinatorJob | BundleJob, suspended: boolean): void {
  changes.note(job, { suspended });
  if (job.kind === "bundle") {
    for (const coordinator of activeCoordinators(changes, job)) setSuspended(changes, coordinator, suspended);
    changes.wake(jobItem(job.key));
  } else {
    forEachWorkflow(changes, job, suspended ? suspendWorkflow : resumeWorkflow);
    wakeCoordinator(changes, job);
  }
}

/** Starts a bundle now, ahead of its kick-off time. */
export function start(changes: Changes, job: BundleJob): void {
  if (job.status !== "PREP") {
    const hint =
      job.status === "PREPSUSPENDED"
        ? `Resume it first: oozie resume ${job.id}`
        : "Only a bundle in PREP can be started.";
    throw new Refusal(`cannot start ${job.id}: it is ${job.status}`, { hint });
  }
  startBundle(changes, job);
  changes.wake(jobItem(job.key));
}

export function ignoreActions(changes: Changes, job: CoordinatorJob, actions: ActionRow[]): ActionRow[] {
  const hint = "Only FAILED, KILLED and TIMEDOUT actions can be ignored. Kill one that has not ended first.";
  requireStatuses(job, actions, (status) => isOneOf(status, FAILED_ACTION_STATUSES), {
    verb: "ignore",
    hint,
    oozieCode: "E1024",
  });
  for (const action of actions) {
    changes.moveAction(action, "IGNORED");
    changes.log(job.key, action.number, "IGNORED");
    changes.store.holds.removeOfAction(job.key, action.number);
    // It may be watched for late data, or be what the rest of a rerun waits for.
    if (job.detail.replayLate || action.run > 0) changes.wake(actionItem(job.key, action.number));
  }
  return actions;
}
