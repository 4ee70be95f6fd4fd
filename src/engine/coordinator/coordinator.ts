// A coordinator job: it makes actions as their time comes, and starts the ready ones in order.
import { InvalidInput } from "../../diagnostics/failures.ts";
import { nextChosen } from "../../schedule/choice.ts";
import type { ActionPlan, Slot } from "../../schedule/schedule.ts";
import type { ActionRow } from "../../store/actions.ts";
import type { CoordinatorJob } from "../../store/jobs.ts";
import { countOf, jobHasEnded } from "../../store/statuses.ts";
import type { Instant } from "../../time/instant.ts";
import { actionItem, type Changes } from "../changes.ts";
import { maskerOf } from "../masking.ts";
import { comingPause, hasMoreToMake, refreshCoordinator } from "../status.ts";
import { earliest, type Next, type Step } from "../step.ts";
import { skipIfLate } from "./ending.ts";
import { HOLDING_A_SLOT, rankOf } from "./limits.ts";
import { skipTime } from "./skipping.ts";

/** A long backlog is made in pieces, so that its first actions start at once. */
const MADE_PER_STEP = 100;

export function stepCoordinator(step: Step, job: CoordinatorJob): Next {
  if (jobHasEnded(job.status)) return "settled";
  let makeAt: Instant | undefined;
  if (!job.detail.held && !job.detail.suspended) {
    makeAt = makeActions(step, job);
    // Under LIFO the one to start first may be among those still to be made.
    if (job.detail.execution !== "LIFO" || makeAt === undefined || makeAt > step.now) submitReady(step, job);
  }
  refreshCoordinator(step, job);
  return jobHasEnded(job.status) ? "settled" : earliest([makeAt, comingPause(job.detail, step.now)], "settled");
}

/** Gives the time at which there will be more to make, unless that depends on something other than time. */
function makeActions(step: Step, job: CoordinatorJob): Instant | undefined {
  const { pauseTime = Number.POSITIVE_INFINITY, throttle, end, only } = job.detail;
  const isWanted = (slot: Slot | undefined): slot is Slot =>
    slot !== undefined && slot.nominalTime < Math.min(end, pauseTime);
  let { next } = job.detail;
  if (!hasMoreToMake(job) || !isWanted(next)) return undefined;
  if (next.nominalTime > step.now) return next.nominalTime;

  const schedule = step.library.schedule(job);
  let room = throttle - (step.store.actions.tally(job.key).WAITING ?? 0);
  for (let made = 0; made < MADE_PER_STEP && room > 0 && isWanted(next) && next.nominalTime <= step.now; made++) {
    const status = makeAction(step, job, next);
    if (status === undefined) break;
    if (status === "WAITING") room--;
    next = nextChosen(schedule, only, next);
  }
  if (next !== job.detail.next) step.note(job, { next });
  if (job.startedAt === null) step.store.jobs.update(job, { startedAt: step.now });
  return room > 0 && !job.detail.stopped && isWanted(next) ? next.nominalTime : undefined;
}

/** Gives the status in which it begins, or undefined when it cannot be made, which ends the making. */
function makeAction(step: Step, job: CoordinatorJob, { number, nominalTime }: Slot): ActionRow["status"] | undefined {
  const { store, library, now } = step;
  const skipAt = skipTime(library, job, { number, nominalTime });
  const skipped = skipAt !== undefined && skipAt <= now;
  const action: ActionRow = {
    job: job.key,
    number,
    nominalTime,
    status: skipped ? "SKIPPED" : library.schedule(job).inputs.length > 0 ? "WAITING" : "READY",
    revision: job.revision,
    run: 0,
    workflow: null,
    errorCode: null,
    errorMessage: null,
    createdAt: now,
    waitingSince: now,
    checkedAt: null,
    modifiedAt: now,
    detail: {},
    earlierRuns: [],
  };
  try {
    recordOutputs(step, job, library.plan(job, action));
  } catch (thrown) {
    if (!(thrown instanceof InvalidInput)) throw thrown;
    const failure = maskerOf(store, job).text(`action ${number} cannot be made: ${thrown.message}`);
    step.note(job, { stopped: true, verdict: "FAILED", failure });
    return undefined;
  }
  store.actions.insert(action);
  if (action.status === "WAITING" || (skipAt !== undefined && !skipped)) step.wake(actionItem(job.key, number));
  return action.status;
}

export function recordOutputs({ store, library }: Changes, job: CoordinatorJob, { number, outputs }: ActionPlan): void {
  const { storage } = library.runtime(job);
  for (const { uri } of outputs.flatMap((output) => output.instances)) {
    store.outputs.insert({ job: job.key, number, place: storage.identify(uri) });
  }
}

function submitReady(step: Step, job: CoordinatorJob): void {
  const { store, services } = step;
  const tally = store.actions.tally(job.key);
  const { concurrency } = job.detail;
  const free = concurrency < 0 ? MADE_PER_STEP : concurrency - countOf(tally, HOLDING_A_SLOT);
  if (!tally.READY || free <= 0) return;

  const waiting = tally.WAITING ? store.actions.numbersWithStatus(job.key, "WAITING") : [];
  const undecided = waiting.filter((number) => !services.watcher.isParked(actionItem(job.key, number)));
  const firstUndecided = undecided.reduce(
    (first, number) => Math.min(first, rankOf(job, number)),
    Number.POSITIVE_INFINITY,
  );
  for (const action of store.actions.withStatus(job.key, "READY", free, job.detail.execution === "LIFO")) {
    // One that comes before it is being checked, and may turn out to be ready too.
    if (rankOf(job, action.number) > firstUndecided) return;
    if (skipIfLate(step, job, action) === "skipped") continue;
    step.moveAction(action, "SUBMITTED");
    step.wake(actionItem(job.key, action.number));
  }
}
