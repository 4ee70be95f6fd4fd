import { Masker } from "../diagnostics/secrets.ts";
import type { Job } from "../store/jobs.ts";
import type { Pairs } from "../store/revisions.ts";
import type { Store } from "../store/store.ts";

/** A secret may reach a job under another name, so those of the jobs above it count too, and those of earlier runs. */
export function maskerOf(store: Store, job: Job, more: Pairs = []): Masker {
  const properties = store.jobs
    .lineage(job)
    .flatMap(({ key }) => store.revisions.ofJob(key).flatMap((revision) => revision.properties));
  return new Masker([...properties, ...Object.entries(store.setups.get(job.setup).site), ...more]);
}
