// What a rerun deletes, and when it must not.
import { Refusal } from "../diagnostics/failures.ts";
import type { ActionPlan } from "../schedule/schedule.ts";
import { DeleteGuard } from "../storage/delete-guard.ts";
import type { Storage } from "../storage/file-system.ts";
import { isWithin } from "../storage/uri.ts";
import { jobHasEnded } from "../store/statuses.ts";
import type { Desk } from "./desk.ts";
import type { PlannedAction } from "./rerun-actions.ts";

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

/** The places that the action reads, with those that `latest` or `future` found when it ran. */
export function inputPlaces({ plan, action }: Pick<PlannedAction, "plan" | "action">, storage: Storage): string[] {
  const uris = [
    ...plan.inputs.flatMap(({ instances }) => instances.map(({ uri }) => uri)),
    ...Object.values(action.detail.chosen?.inputs ?? {}).flat(),
  ];
  return uris.map((uri) => storage.identify(uri));
}

function overlap(one: string, other: string): boolean {
  return isWithin(one, other) || isWithin(other, one);
}

/** `force` overrides the checks on sharing. Nothing overrides the delete guard. */
export async function refuseUnsafeCleanup(
  desk: Desk,
  actions: readonly PlannedAction[],
  force: boolean,
): Promise<void> {
  const { library, store } = desk;
  const rerun = new Set(
    actions.flatMap(({ job, action }) => [`${job.key}@${action.number}`, `${job.name} ${action.nominalTime}`]),
  );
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
  if (inputPlaces(planned, library.runtime(planned.job).storage).some((input) => overlap(input, place))) {
    return "the action also reads it";
  }
  for (const { job, number } of [...store.outputs.covering(place), ...store.outputs.below(place)]) {
    if (rerun.has(`${job}@${number}`)) continue;
    const other = store.jobs.get(job);
    // An earlier submission of the same application ran the same slot, and has no claim on its output now.
    const slot = `${other.name} ${store.actions.get(job, number)?.nominalTime}`;
    const superseded = job !== planned.job.key && jobHasEnded(other.status) && rerun.has(slot);
    if (!superseded) return `${other.id}@${number}, which is not being rerun, writes there too`;
  }
  return undefined;
}
