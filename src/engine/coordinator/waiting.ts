// An action that waits for its inputs: one that is WAITING, or with `--replay-late` one that has timed out.
// It is checked when something may have changed, and parked in between.
import type { Readiness } from "../../schedule/schedule.ts";
import type { ActionDetail, ActionRow } from "../../store/actions.ts";
import type { CoordinatorJob } from "../../store/jobs.ts";
import { type Instant, SECOND } from "../../time/instant.ts";
import { jobItem } from "../changes.ts";
import { faultOf } from "../failure.ts";
import type { Wait } from "../input-watcher.ts";
import { maskerOf } from "../masking.ts";
import { earliest, type Next, type Step } from "../step.ts";
import { abandonRerun, endAction, lasting, reopenAction } from "./ending.ts";
import { folderOf, holdsOn, setHolds, waitsForItself } from "./holds.ts";
import { checkInputs, flagsOf } from "./inputs.ts";
import { rankOf, timeoutOf } from "./limits.ts";

const LOOK_FOR_CIRCLES_MS = 30 * SECOND;

/** Gives the time at which it must be looked at again, whatever happens to its inputs. */
export function awaitInputs(step: Step, job: CoordinatorJob, action: ActionRow): Next {
  if (action.detail.rerun?.after !== undefined) return park(step, job, action, {});
  const result = step.look(`${action.status} ${action.run}`, () => checkInputs(step, job, action));
  if (!result) return "in-hand";
  if ("thrown" in result) {
    const { code, message } = faultOf(result.thrown, "E1021");
    reopenIfLate(step, action);
    endAction(step, action, "FAILED", { code, message: maskerOf(step.store, job).text(message) });
    return "settled";
  }

  const check = result.value;
  if (check.answer === "held") return awaitRerun(step, job, action, check.flag);
  if (check.answer === "failed") return awaitAnswer(step, job, action, check.flag, check.problem);
  if (!check.readiness.ready) return awaitArrival(step, job, action, check.readiness, check.startedAt);
  reopenIfLate(step, action);
  markReady(step, job, action, check.readiness);
  return "settled";
}

function reopenIfLate(step: Step, action: ActionRow): void {
  if (action.status !== "TIMEDOUT") return;
  reopenAction(step, action, "WAITING", { detail: lasting(action) }, "its data has arrived late");
  setHolds(step, action, "HELD");
}

function markReady(
  step: Step,
  job: CoordinatorJob,
  action: ActionRow,
  { inputs, confirmed }: Extract<Readiness, { ready: true }>,
): void {
  const { inputLogic } = step.library.schedule(job, action.revision).definition;
  const chose = inputLogic || step.library.plan(job, action).inputs.some((input) => input.unresolved);
  const detail = { ...lasting(action), chosen: chose ? { inputs, confirmed } : undefined };
  step.moveAction(action, "READY", { checkedAt: step.now, detail });
  step.log(job.key, action.number, "READY");
  step.services.watcher.forgetSeen(step.item);
}

function awaitArrival(
  step: Step,
  job: CoordinatorJob,
  action: ActionRow,
  { missing, watch, recheckAt }: Extract<Readiness, { ready: false }>,
  checkBegan: Instant,
): Next {
  const absent = watch.map((flag) => ({ flag, uri: folderOf(step, job, action, flag) }));
  const awaited = watch[0] ?? missing[0] ?? "its inputs";
  record(step, action, { missing, absent }, `WAITING for ${awaited}`);
  const { storage } = step.library.runtime(job);
  const places = absent.map(({ uri }) => storage.identify(uri));
  const next = untilDeadline(step, job, action, checkBegan, { flags: watch, places }, `${awaited} did not arrive`);
  return next === "settled" ? next : earliest([recheckAt, next], next);
}

function untilDeadline(
  step: Step,
  job: CoordinatorJob,
  action: ActionRow,
  checkBegan: Instant,
  wait: Partial<Wait>,
  message: string,
): Next {
  const deadline = action.status === "WAITING" ? timeoutOf(job, action) : undefined;
  if (deadline === undefined || checkBegan < deadline) return earliest([deadline], park(step, job, action, wait));
  endAction(step, action, "TIMEDOUT", { message });
  return "settled";
}

/** It neither starts nor times out until storage answers. */
function awaitAnswer(step: Step, job: CoordinatorJob, action: ActionRow, flag: string, cause: string): Next {
  const problem = maskerOf(step.store, job).text(cause);
  const { missing = flagsOf(step.library.plan(job, action)) } = action.detail;
  record(step, action, { missing, problem }, `${action.status}: could not check ${flag}: ${problem}`);
  return park(step, job, action, { flags: [flag], last: "failed" });
}

/** It does not time out while that rerun is under way: no check has found the input missing. */
function awaitRerun(step: Step, job: CoordinatorJob, action: ActionRow, flag: string): Next {
  const { hold } = holdsOn(step, job, action, flag);
  if (!hold) return step.now;
  const writer = `${step.store.jobs.get(hold.job).id}@${hold.number}`;
  const wait = { places: [hold.place] };
  const stale = `it reads the output of ${writer}, whose rerun did not succeed`;
  const found = { missing: [flag], heldBy: { job: hold.job, number: hold.number } };
  record(step, action, found, `WAITING for ${flag}, until ${writer} has been rerun`);
  if (hold.status === "STALE") {
    const isOfThatRerun = action.status === "WAITING" && hold.request === action.detail.rerun?.request;
    return isOfThatRerun ? abandonRerun(step, action, stale) : untilDeadline(step, job, action, step.now, wait, stale);
  }

  // Every circle of waits has one for a later action. Only that one looks, and again later, as the circle may close then.
  const { nominalTime } = step.store.actions.get(hold.job, hold.number) as ActionRow;
  if ((nominalTime - action.nominalTime || hold.job - job.key) < 0) return park(step, job, action, wait);
  if (waitsForItself(step, action))
    return abandonRerun(step, action, `it reads the output of ${writer}, which waits for it`);
  park(step, job, action, wait);
  return step.now + LOOK_FOR_CIRCLES_MS;
}

/** Stores what a check found, and logs it if it is news. */
function record(step: Step, action: ActionRow, found: ActionDetail, message: string): void {
  const gist = ({ missing, absent, problem, heldBy }: ActionDetail): string =>
    `${absent?.[0]?.flag ?? missing?.[0]} ${problem} ${heldBy?.number}`;
  const isNews = gist(found) !== gist(action.detail) && (action.status === "WAITING" || found.problem);
  if (isNews) step.log(action.job, action.number, message);
  step.store.actions.update(action, { checkedAt: step.now, detail: { ...lasting(action), ...found } });
}

function park(
  step: Step,
  job: CoordinatorJob,
  action: ActionRow,
  { flags = [], places = [], last = "absent" }: Partial<Wait>,
): Next {
  const { storage } = step.library.runtime(job);
  step.services.watcher.park(step.item, { storage, flags, places, last, rank: rankOf(job, action.number) });
  // Ready actions behind this one may have been waiting to see how its check came out.
  step.wake(jobItem(job.key));
  return "in-hand";
}
