import type { CoordinatorJob } from "../../store/jobs.ts";
import { actionHasEnded } from "../../store/statuses.ts";
import { watchesLateData } from "../status.ts";
import { earliest, type Next, type Step } from "../step.ts";
import { skipIfLate } from "./ending.ts";
import { startAction } from "./start.ts";
import { awaitInputs } from "./waiting.ts";

export function stepAction(step: Step, job: CoordinatorJob, number: number): Next {
  const { store, services, item } = step;
  const action = store.actions.get(job.key, number);
  services.watcher.unpark(item);
  if (action?.status !== "WAITING") services.watcher.forgetSeen(item);
  if (!action) return "settled";

  if (actionHasEnded(action.status)) {
    for (const { place } of store.outputs.ofAction(job.key, number)) services.watcher.announce(place);
    const isWatched = action.status === "TIMEDOUT" && watchesLateData(job) && !job.detail.suspended;
    return isWatched ? awaitInputs(step, job, action) : "settled";
  }
  if (action.status === "RUNNING" || action.status === "SUSPENDED") return "settled";
  if (job.detail.suspended) {
    if (action.status === "SUBMITTED") step.moveAction(action, "READY");
    return "settled";
  }
  if (action.status === "SUBMITTED") return startAction(step, job, action);

  const skipAt = skipIfLate(step, job, action);
  if (skipAt === "skipped") return "settled";
  const next = action.status === "WAITING" ? awaitInputs(step, job, action) : "settled";
  return earliest([skipAt, next], next);
}
