import { configurationOf } from "../app/action-element.ts";
import { Masker } from "../diagnostics/secrets.ts";
import type { Job } from "../store/jobs.ts";
import type { NodeRow } from "../store/nodes.ts";
import type { Pairs } from "../store/revisions.ts";
import type { Store } from "../store/store.ts";

/** A secret may reach a job under another name, so those of the jobs above it count too, and those of earlier runs. */
export function maskerOf(store: Store, job: Job, more: Pairs = []): Masker {
  const named = store.jobs
    .lineage(job)
    .flatMap(({ key }) => [
      ...store.revisions.ofJob(key).flatMap((revision) => revision.properties),
      ...store.nodes.ofJob(key).flatMap(namedValuesOf),
    ]);
  return new Masker([...named, ...Object.entries(store.setups.get(job.setup).site), ...more]);
}

/** Its configuration, its captured output, and each `NAME=value` that it is given as a variable or an argument. */
function namedValuesOf({ detail: { action, data = {} } }: NodeRow): Pairs {
  const assignments = (action?.children ?? []).flatMap(({ text }): Pairs => {
    const [, name, value] = /^\s*([\w.-]+)=(.*)$/s.exec(text) ?? [];
    return name && value ? [[name, value]] : [];
  });
  return [...(action ? configurationOf(action) : []), ...assignments, ...Object.entries(data)];
}
