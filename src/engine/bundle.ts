import type { LoadedBundle } from "../app/load.ts";
import type { BundleJob } from "../store/jobs.ts";
import { jobHasEnded } from "../store/statuses.ts";
import { type Changes, jobItem } from "./changes.ts";
import { addJob, type Origin } from "./new-job.ts";
import { comingPause, refreshBundle } from "./status.ts";
import { earliest, type Next, type Step } from "./step.ts";

/** Its coordinators are stored with it, and held until it starts. */
export function createBundle(
  changes: Changes,
  { bundle, uri, properties, resolved }: LoadedBundle,
  origin: Origin,
): BundleJob {
  const basics = { kind: "bundle", name: resolved.name, detail: { kickOffTime: resolved.kickOffTime } } as const;
  const job = addJob<BundleJob>(changes, basics, { uri, definitions: [bundle], properties }, origin);
  changes.wake(jobItem(job.key));
  return job;
}

export function startBundle(changes: Changes, job: BundleJob): void {
  changes.store.jobs.update(job, { startedAt: changes.now });
  for (const coordinator of changes.store.jobs.coordinatorsOf(job)) {
    changes.note(coordinator, { held: false });
    changes.wake(jobItem(coordinator.key));
  }
}

export function stepBundle(step: Step, job: BundleJob): Next {
  refreshBundle(step, job);
  const { kickOffTime = step.now } = job.detail;
  if (job.status === "PREP" && kickOffTime <= step.now) {
    startBundle(step, job);
    refreshBundle(step, job);
  }
  if (jobHasEnded(job.status)) return "settled";
  return earliest([job.status === "PREP" ? kickOffTime : undefined, comingPause(job.detail, step.now)], "settled");
}
