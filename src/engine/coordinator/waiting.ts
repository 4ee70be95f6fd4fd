// An action that waits for its inputs. It is checked when something may have changed, and parked in between.
import type { Readiness } from "../../schedule/schedule.ts";
import { parentUri } from "../../storage/uri.ts";
import type { ActionDetail, ActionRow } from "../../store/actions.ts";
import type { CoordinatorJob } from "../../store/jobs.ts";
import type { Instant } from "../../time/instant.ts";
import { jobItem } from "../changes.ts";
import { faultOf } from "../failure.ts";
import type { Wait } from "../input-watcher.ts";
import { maskerOf } from "../masking.ts";
import { earliest, type Next, type Step } from "../step.ts";
import { endAction, reopenAction, setHolds } from "./ending.ts";
import { type Check, checkInputs, holdOn, instancesOf } from "./inputs.ts";
import { rankOf, timeoutOf } from "./limits.ts";

type Ready = Extract<Readiness, { ready: true }>;
type Unready = Extract<Readiness, { ready: false }>;

export function awaitInputs(step: Step, job: CoordinatorJob, action: ActionRow, skipAt: Instant | undefined): Next {
  if (action.detail.rerun?.after !== undefined) {
    park(step, job, action, {});
    return "in-hand";
  }
  const result = step.look(`check ${action.run}`, () => checkInputs(step, job, action));
  if (!result) return "in-hand";
  if ("thrown" in result) {
    const { code, message } = faultOf(result.thrown, "E1021");
    endAction(step, action, "FAILED", { code, message: maskerOf(step.store, job).text(message) });
    return "settled";
  }

  const check = result.value;
  if ("problem" in check) return earliest([skipAt], awaitAnswer(step, job, action, check));
  if (check.readiness.ready) {
    markReady(step, job, action, check.readiness);
    return skipAt ?? "settled";
  }
  const wait = noteMissing(step, job, action, check.readiness, check.held);
  if (!wait) return step.now;
  // A rerun of ours that is still replacing an input is no check that found it missing.
  const deadline = wait.awaitsRerun ? undefined : timeoutOf(job, action);
  if (deadline !== undefined && check.startedAt >= deadline) {
    endAction(step, action, "TIMEDOUT", { message: `${check.readiness.watch[0] ?? "its input"} did not arrive` });
    return "settled";
  }
  park(step, job, action, wait);
  return earliest([deadline, skipAt, check.readiness.recheckAt], "in-hand");
}

/** `--replay-late`: a timed-out action is still watched, and begins again when its data has come. */
export function awaitLateInputs(step: Step, job: CoordinatorJob, action: ActionRow): Next {
  const result = step.look(`late ${action.run}`, () => checkInputs(step, job, action));
  if (!result) return "in-hand";
  if ("value" in result) {
    const check = result.value;
    if ("problem" in check) return awaitAnswer(step, job, action, check);
    if (!check.readiness.ready) {
      const wait = noteMissing(step, job, action, check.readiness, check.held);
      if (wait) park(step, job, action, wait);
      return wait ? earliest([check.readiness.recheckAt], "in-hand") : step.now;
    }
  }
  const { actualTime, rerun } = action.detail;
  reopenAction(step, action, "WAITING", { detail: { actualTime, rerun } }, "its data has arrived late");
  setHolds(step, action, "HELD");
  if ("value" in result && "readiness" in result.value) markReady(step, job, action, result.value.readiness as Ready);
  return "settled";
}

function markReady(step: Step, job: CoordinatorJob, action: ActionRow, { inputs, confirmed }: Ready): void {
  const { actualTime, rerun } = action.detail;
  const { definition } = step.library.schedule(job, action.revision);
  const chose = definition.inputLogic || step.library.plan(job, action).inputs.some((input) => input.unresolved);
  const detail = { actualTime, rerun, ...(chose && { inputs, confirmed }) };
  step.moveAction(action, "READY", { checkedAt: step.now, detail });
  step.log(job.key, action.number, "READY");
  step.services.watcher.forgetSeen(step.item);
}

/** It neither starts nor times out until storage answers. */
function awaitAnswer(
  step: Step,
  job: CoordinatorJob,
  action: ActionRow,
  check: Extract<Check, { problem: string }>,
): Next {
  const problem = maskerOf(step.store, job).text(check.problem);
  if (problem !== action.detail.problem)
    step.log(job.key, action.number, `${action.status}: could not check ${check.flag}: ${problem}`);
  const missing = action.detail.missing ?? instancesOf(step.library.plan(job, action)).map(({ flag }) => flag);
  step.store.actions.update(action, { checkedAt: step.now, detail: { ...action.detail, missing, problem } });
  park(step, job, action, { flags: [check.flag], last: "failed" });
  return "in-hand";
}

/** Records what is missing and gives what to wait on. Undefined when a hold ended during the check. */
function noteMissing(
  step: Step,
  job: CoordinatorJob,
  action: ActionRow,
  { missing, watch }: Unready,
  held: ReadonlySet<string>,
): (Partial<Wait> & { readonly awaitsRerun: boolean }) | undefined {
  const holds = [...held].map((flag) => holdOn(step, job, action, flag));
  if (!holds.every((hold) => hold !== undefined)) return undefined;

  const instances = instancesOf(step.library.plan(job, action));
  const absent = watch.map((flag) => ({
    flag,
    uri: instances.find((each) => each.flag === flag)?.uri ?? parentUri(flag),
  }));
  const heldBy = holds[0] && { job: holds[0].job, number: holds[0].number };
  if (action.status === "WAITING" && (watch[0] !== action.detail.absent?.[0]?.flag || action.detail.problem)) {
    step.log(
      job.key,
      action.number,
      `WAITING for ${watch[0] ?? "its inputs"}${heldBy ? ", which is being rerun" : ""}`,
    );
  }
  const detail: ActionDetail = { ...action.detail, missing, absent, heldBy, problem: undefined };
  step.store.actions.update(action, { checkedAt: step.now, detail });

  const { storage } = step.library.runtime(job);
  return {
    flags: watch.filter((flag) => !held.has(flag)),
    places: [...absent.map(({ uri }) => storage.identify(uri)), ...holds.map(({ place }) => place)],
    awaitsRerun: holds.some(({ status }) => status === "HELD"),
  };
}

function park(
  step: Step,
  job: CoordinatorJob,
  action: ActionRow,
  { flags = [], places = [], last = "absent" }: Partial<Wait>,
): void {
  const { storage } = step.library.runtime(job);
  step.services.watcher.park(step.item, { storage, flags, places, last, rank: rankOf(job, action.number) });
  // Ready actions behind this one may have been waiting to see how its check came out.
  step.wake(jobItem(job.key));
}
