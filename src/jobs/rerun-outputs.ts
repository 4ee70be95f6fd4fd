// What a rerun deletes, and when it must not.

import { Refusal } from "../diagnostics/failures.ts";
import { reads } from "../engine/coordinator/readers.ts";
import type { ActionPlan } from "../schedule/schedule.ts";
import { DeleteGuard } from "../storage/delete-guard.ts";
import type { Storage } from "../storage/file-system.ts";
import { isWithin } from "../storage/uri.ts";
import type { CoordinatorJob } from "../store/jobs.ts";
import { jobHasEnded } from "../store/statuses.ts";
import type { Desk } from "./desk.ts";
import type { PlannedAction } from "./rerun-actions.ts";
import { resubmits } from "./same-application.ts";

export interface Output {
  readonly uri: string;
  readonly place: string;
  readonly dataset: string;
  /** The done flag and then the output, so that no reader finds a flag on half the data. Null when it is kept. */
  readonly cleanup: readonly string[] | null;
}

export function outputsOf(plan: ActionPlan, storage: Storage, deletes: boolean): Output[] {
  return plan.outputs.flatMap(({ instances, nocleanup, dataset }) =>
    instances.map(({ uri, flag }) => {
      const place = storage.identify(uri);
      // A flag such as "../_DONE" lies outside the output, and is not the action's to delete.
      const flags = flag !== uri && isWithin(storage.identify(flag), place) ? [flag] : [];
      return { uri, place, dataset, cleanup: deletes && !nocleanup ? [...flags, uri] : null };
    }),
  );
}

/** `force` overrides the checks on sharing. Nothing overrides the delete guard. */
export async function refuseUnsafeCleanup(
  desk: Desk,
  actions: readonly PlannedAction[],
  force: boolean,
): Promise<void> {
  const { library, store } = desk;
  const rerun = new Set(actions.map(({ job, action }) => `${job.key}@${action.number}`));
  for (const planned of actions) {
    const { job, action, outputs } = planned;
    const { storage } = library.runtime(job);
    const guard = new DeleteGuard(storage, library.protectedFolders(job), store.folder);
    for (const output of outputs.filter(({ cleanup }) => cleanup)) {
      const refusal = (why: string, hint: string): Refusal =>
        new Refusal(`the rerun of ${job.id}@${action.number} would delete ${output.uri}, but ${why}`, {
          hint,
          oozieCode: "E1018",
        });

      const objection = await guard.objection(output.uri);
      if (objection) {
        const dataset = library.schedule(job, action.revision).datasets.find(({ name }) => name === output.dataset);
        const origin = dataset
          ? `The path comes from ${dataset.definition.uriTemplate.value} in dataset "${dataset.name}". `
          : "";
        throw refusal(objection, `${origin}Add --nocleanup to rerun without deleting.`);
      }
      const sharing = force ? undefined : sharingOf(desk, planned, output, rerun);
      if (sharing) throw refusal(sharing, "Add --nocleanup to keep it, or --force to delete it all the same.");
    }
  }
}

function sharingOf(
  { library, store }: Desk,
  planned: PlannedAction,
  { place }: Output,
  rerun: ReadonlySet<string>,
): string | undefined {
  if (reads(planned.plan, planned.action, library.runtime(planned.job).storage, place)) {
    return "the action also reads it";
  }
  for (const { job, number } of [...store.outputs.covering(place), ...store.outputs.below(place)]) {
    if (rerun.has(`${job}@${number}`)) continue;
    const other = store.jobs.get<CoordinatorJob>(job);
    const isSameSlot = store.actions.get(job, number)?.nominalTime === planned.action.nominalTime;
    const superseded = isSameSlot && jobHasEnded(other.status) && resubmits(library, planned.job, other);
    if (!superseded) return `${other.id}@${number}, which is not being rerun, writes there too`;
  }
  return undefined;
}
