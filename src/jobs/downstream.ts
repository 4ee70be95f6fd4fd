// `rerun --downstream`: the actions of other coordinators that read what a rerun replaces, and theirs in turn.

import { Groups } from "../engine/collections.ts";
import { inputPlaces } from "../engine/coordinator/readers.ts";
import type { ActionRow } from "../store/actions.ts";
import type { CoordinatorJob } from "../store/jobs.ts";
import { placesAbove } from "../store/outputs.ts";
import { isOneOf } from "../store/statuses.ts";
import type { Instant } from "../time/instant.ts";
import type { Desk } from "./desk.ts";
import { type Chosen, type PlannedAction, requireEnded } from "./rerun-actions.ts";
import { resubmits } from "./same-application.ts";

/** The first have not read anything yet, and will wait. The others were passed over on purpose. */
const LEFT_ALONE = ["WAITING", "READY", "SUBMITTED", "SKIPPED", "IGNORED"] as const;

export function findDownstream(
  desk: Desk,
  asked: readonly PlannedAction[],
  planOne: (chosen: Chosen) => PlannedAction,
): PlannedAction[] {
  const replaced = new Replaced();
  for (const planned of asked) replaced.add(planned);
  const candidates = desk.store.jobs
    .coordinators()
    .filter(({ detail }) => !isOneOf(detail.verdict ?? "", ["KILLED", "IGNORED"]));
  const taken = new Groups<Instant, CoordinatorJob>();
  for (const { job, action } of asked) taken.add(action.nominalTime, job);
  // Candidates come newest first, so of several submissions of one application the newest stands for each slot.
  const isTaken = (job: CoordinatorJob, { nominalTime }: ActionRow): boolean =>
    taken.get(nominalTime).some((other) => other.key === job.key || resubmits(desk.library, other, job));
  const origins = new Set(asked.map(({ job }) => job.key));

  const found: PlannedAction[] = [];
  for (let before = -1; before < found.length; ) {
    before = found.length;
    for (const job of candidates) {
      if ((origins.size === 1 && origins.has(job.key)) || !mayRead(desk, job, replaced)) continue;
      const { storage } = desk.library.runtime(job);
      for (const action of desk.store.actions.numbered(job.key)) {
        if (isTaken(job, action)) continue;
        if (!inputPlaces(desk.library.plan(job, action), action, storage).some((place) => replaced.touches(place)))
          continue;
        taken.add(action.nominalTime, job);
        if (isOneOf(action.status, LEFT_ALONE)) continue;
        requireEnded(job, [action]);
        const planned = planOne({ job, action });
        found.push(planned);
        replaced.add(planned);
      }
    }
  }
  return found;
}

/** By the fixed beginning of each input's template, which spares planning every action of every coordinator. */
function mayRead({ library }: Desk, job: CoordinatorJob, replaced: Replaced): boolean {
  const { storage } = library.runtime(job);
  const revisions = Array.from({ length: job.revision + 1 }, (_, number) => library.schedule(job, number));
  return revisions
    .flatMap((schedule) => schedule.inputs)
    .some(({ dataset }) => replaced.touches(storage.identify(dataset.uriTemplate.replace(/\/[^/]*\$\{.*/s, "/"))));
}

class Replaced {
  private readonly places = new Set<string>();
  private readonly foldersAbove = new Set<string>();

  add({ outputs }: PlannedAction): void {
    for (const { place } of outputs) {
      this.places.add(place);
      for (const folder of placesAbove(place)) this.foldersAbove.add(folder);
    }
  }

  /** Whether the place is, holds or lies in an output that is being replaced. */
  touches(place: string): boolean {
    return this.foldersAbove.has(place) || placesAbove(place).some((folder) => this.places.has(folder));
  }
}
