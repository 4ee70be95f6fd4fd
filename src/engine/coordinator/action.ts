import type { CoordinatorJob } from "../../store/jobs.ts";
import { actionHasEnded } from "../../store/statuses.ts";
import type { Next, Step } from "../step.ts";
import { skipIfLate } from "./ending.ts";
import { startAction } from "./start.ts";
import { awaitInputs, awaitLateInputs } from "./waiting.ts";

export function stepAction(step: Step, job: CoordinatorJob, number: number): Next {
  const { store, services, item } = step;
  const action = store.actions.get(job.key, number);
  services.watcher.unpark(item);
  if (action?.status !== "WAITING") services.watcher.forgetSeen(item);
  if (!action) return "settled";

  if (actionHasEnded(action.status)) {
    for (const { place } of store.outputs.ofAction(job.key, number)) services.watcher.announce(place);
    const { replayLate, verdict, suspended } = job.detail;
    const isWatched = action.status === "TIMEDOUT" && replayLate && !verdict && !suspended;
    return isWatched ? awaitLateInputs(step, job, action) : "settled";
  }
  if (action.status === "RUNNING" || action.status === "SUSPENDED") return "settled";
  if (job.detail.suspended) {
    if (action.status === "SUBMITTED") step.moveAction(action, "READY");
    return "settled";
  }
  if (action.status === "SUBMITTED") return startAction(step, job, action);

  const skipAt = skipIfLate(step, job, action);
  if (skipAt === "skipped") return "settled";
  return action.status === "READY" ? (skipAt ?? "settled") : awaitInputs(step, job, action, skipAt);
}
