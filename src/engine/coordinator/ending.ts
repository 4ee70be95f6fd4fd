// How a coordinator action ends, and how it begins again.

import type { ActionDetail, ActionRow } from "../../store/actions.ts";
import type { CoordinatorJob, WorkflowJob } from "../../store/jobs.ts";
import { type ActionStatus, actionHasEnded, jobHasEnded } from "../../store/statuses.ts";
import type { Instant } from "../../time/instant.ts";
import { actionItem, type Changes, explained } from "../changes.ts";
import { hasSlotsLeft, liftVerdict } from "../status.ts";
import { endWorkflow } from "../workflow/lifecycle.ts";
import { holdOutputs, setHolds } from "./holds.ts";
import { skipTime } from "./skipping.ts";

interface Why {
  readonly code?: string;
  readonly message?: string;
}

export function endAction(changes: Changes, action: ActionRow, status: ActionStatus, why: Why = {}): void {
  close(changes, action, status, why);
  // A loop, since a chain of `--in-order` actions may be thousands long.
  for (let leader = action, follower = followerOf(changes, leader); follower; follower = followerOf(changes, leader)) {
    if (leader.status === "SUCCEEDED") {
      const rerun = follower.detail.rerun && { ...follower.detail.rerun, after: undefined };
      changes.store.actions.update(follower, { waitingSince: changes.now, detail: { ...follower.detail, rerun } });
      changes.wake(actionItem(follower.job, follower.number));
      return;
    }
    close(changes, follower, "KILLED", notRerun(`action ${action.number} before it is ${status}`));
    leader = follower;
  }
}

function notRerun(reason: string): Why {
  return { message: `not rerun, because ${reason}. It deleted nothing.` };
}

/** It ends as KILLED rather than as it was, since what it once wrote is now known to be out of date. */
export function abandonRerun(changes: Changes, action: ActionRow, reason: string): "settled" {
  endAction(changes, action, "KILLED", notRerun(reason));
  return "settled";
}

/** The part of an action's detail that does not depend on its status. */
export function lasting({ detail: { actualTime, rerun, chosen } }: ActionRow): ActionDetail {
  return { actualTime, rerun, chosen };
}

function close(changes: Changes, action: ActionRow, status: ActionStatus, { code, message }: Why): void {
  const { store } = changes;
  const detail = status === "TIMEDOUT" ? action.detail : lasting(action);
  changes.moveAction(action, status, { errorCode: code ?? null, errorMessage: message ?? null, detail });
  changes.log(action.job, action.number, explained(status, message));
  if (status === "SUCCEEDED" && action.run > 0) store.holds.removeOfAction(action.job, action.number);
  else if (action.run > 0) setHolds(changes, action, "STALE");
  changes.wake(actionItem(action.job, action.number));
}

function followerOf({ store }: Changes, { job, number, detail }: ActionRow): ActionRow | undefined {
  const follower = detail.rerun?.follower === undefined ? undefined : store.actions.get(job, detail.rerun.follower);
  return follower?.status === "WAITING" && follower.detail.rerun?.after === number ? follower : undefined;
}

export function killAction(changes: Changes, action: ActionRow, why: string): void {
  const workflow = action.workflow === null ? undefined : changes.store.jobs.get<WorkflowJob>(action.workflow);
  if (workflow && !jobHasEnded(workflow.status)) endWorkflow(changes, workflow, "KILLED", why);
  else endAction(changes, action, "KILLED", { message: why });
}

/** "skipped", or else the time at which it will be. An action that was asked for by a rerun is never skipped. */
export function skipIfLate(changes: Changes, job: CoordinatorJob, action: ActionRow): "skipped" | Instant | undefined {
  const time = action.run === 0 ? skipTime(changes.library, job, action) : undefined;
  if (time === undefined || time > changes.now) return time;
  endAction(changes, action, "SKIPPED");
  return "skipped";
}

/** Puts an ended action's run into its history, and starts the next. */
export function reopenAction(
  changes: Changes,
  action: ActionRow,
  to: "WAITING" | "RUNNING",
  patch: Partial<ActionRow>,
  why: string,
): void {
  const { status, revision, workflow, errorCode, errorMessage, modifiedAt } = action;
  changes.moveAction(action, to, {
    run: action.run + 1,
    earlierRuns: [...action.earlierRuns, { status, revision, workflow, errorCode, errorMessage, modifiedAt }],
    errorCode: null,
    errorMessage: null,
    waitingSince: changes.now,
    ...patch,
  });
  changes.log(action.job, action.number, explained(to, why));
  changes.wake(actionItem(action.job, action.number));
  // A job that was stopped short stays so. Otherwise how it ends depends on its actions again.
  const job = changes.store.jobs.get<CoordinatorJob>(action.job);
  if (job.detail.verdict && !hasSlotsLeft(job)) liftVerdict(changes, job);
}

/** An action has the status of its workflow. */
export function followWorkflow(changes: Changes, workflow: WorkflowJob): void {
  const action = changes.store.actions.get(workflow.parent as number, Number(workflow.parentPart));
  const { status } = workflow;
  if (action?.workflow !== workflow.key || action.status === status || status === "PREP") return;
  if (actionHasEnded(action.status)) {
    reopenAction(changes, action, "RUNNING", {}, `${workflow.id} is rerun`);
    holdOutputs(changes, action, `${workflow.id} ${workflow.revision}`);
  } else if (jobHasEnded(status)) {
    endAction(changes, action, status, { message: workflow.detail.reason });
  } else {
    changes.moveAction(action, status);
    changes.log(action.job, action.number, `${status} ${workflow.id}`);
  }
}
