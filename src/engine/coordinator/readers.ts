// Who reads what. A "place" is a URI as `Storage.identify` spells it.
import type { ActionPlan } from "../../schedule/schedule.ts";
import type { Storage } from "../../storage/file-system.ts";
import { overlap } from "../../storage/uri.ts";
import type { ActionRow } from "../../store/actions.ts";
import type { CoordinatorJob } from "../../store/jobs.ts";
import type { Changes } from "../changes.ts";

/** With those that `latest`, `future` or input logic chose. */
export function inputPlaces(plan: ActionPlan, { detail }: ActionRow, storage: Storage): string[] {
  const fixed = plan.inputs.flatMap(({ instances }) => instances.map(({ uri }) => uri));
  return [...fixed, ...Object.values(detail.chosen?.inputs ?? {}).flat()].map((uri) => storage.identify(uri));
}

/** Whether an input is that place, holds it or lies in it. */
export function reads(plan: ActionPlan, action: ActionRow, storage: Storage, place: string): boolean {
  return inputPlaces(plan, action, storage).some((input) => overlap(input, place));
}

/** The id of an action that has started on one of these places, and has not ended. */
export function runningReader({ store, library }: Changes, places: readonly string[]): string | undefined {
  for (const action of places.length > 0 ? store.actions.started() : []) {
    const job = store.jobs.get<CoordinatorJob>(action.job);
    const [plan, { storage }] = [library.plan(job, action), library.runtime(job)];
    if (places.some((place) => reads(plan, action, storage, place))) return `${job.id}@${action.number}`;
  }
  return undefined;
}
