import { loadBundle, loadCoordinator, loadWorkflow, orRefuse } from "../../app/load.ts";
import { findOrRefuse } from "../../app/missing.ts";
import { Refusal } from "../../diagnostics/failures.ts";
import { Comparer } from "./facts.ts";
import { type DiffSelection, JobComparison } from "./jobs.ts";
import type { Load, Opened } from "./loading.ts";
import type { JobDiff } from "./model.ts";
import type { Snapshot } from "./snapshot.ts";
import { type Invocation, oldVersion, type Version } from "./version.ts";

/** An error in the old version is a finding. One in the working tree is thrown. */
export async function compareVersions(
  name: string,
  current: Version,
  snapshot: Snapshot,
  invocation: Invocation & DiffSelection,
): Promise<JobDiff> {
  const { kind, properties } = current.entry;
  let comparer = new Comparer(snapshot.unplace, [...properties]);
  const bare = { kind, name: comparer.mask(name), status: "added", changes: [] } as const;
  const broken = (refusal: Refusal): JobDiff => ({ ...bare, status: "broken", why: comparer.reason(refusal) });

  const old = await orRefusal(async () => oldVersion(snapshot, invocation, current));
  if (!old) return bare;
  if (old instanceof Refusal) return broken(old);
  if (old.entry.kind !== kind) {
    return { ...bare, status: "changed", changes: [{ what: "kind of job", was: old.entry.kind, now: kind }] };
  }
  comparer = comparer.knowing(old.entry.properties);
  const jobs = new JobComparison([old, current], invocation);
  const compare = async <App>(
    load: Load<App>,
    work: (opened: readonly [Opened<App>, Opened<App>], comparer: Comparer) => Promise<JobDiff>,
  ): Promise<JobDiff> => {
    const before = await orRefusal(() => openEntry(old, load));
    return before instanceof Refusal
      ? broken(before)
      : work.call(jobs, [before, await openEntry(current, load)], comparer);
  };
  if (kind === "bundle") return compare(loadBundle, jobs.bundle);
  return kind === "coordinator" ? compare(loadCoordinator, jobs.coordinator) : compare(loadWorkflow, jobs.workflow);
}

async function openEntry<App>(version: Version, load: Load<App>): Promise<Opened<App>> {
  const { kind, appPath, appPathText, properties } = version.entry;
  const file = await findOrRefuse(appPath, kind, version.files, appPathText);
  return { file, app: orRefuse(await load(file, properties, version)) };
}

async function orRefusal<T>(work: () => Promise<T>): Promise<T | Refusal> {
  try {
    return await work();
  } catch (thrown) {
    if (thrown instanceof Refusal) return thrown;
    throw thrown;
  }
}
