// `rerun --downstream`: the actions of other coordinators that read what a rerun replaces, and theirs in turn.
import type { ActionRow } from "../store/actions.ts";
import type { CoordinatorJob } from "../store/jobs.ts";
import { placesAbove } from "../store/outputs.ts";
import { isOneOf } from "../store/statuses.ts";
import type { Desk } from "./desk.ts";
import { type Chosen, type PlannedAction, requireEnded } from "./rerun-actions.ts";
import { inputPlaces } from "./rerun-outputs.ts";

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
  // Of several submissions of one application, the newest that has an action at a time stands for it.
  const slotName = (job: CoordinatorJob, { nominalTime }: ActionRow): string =>
    `${job.name} ${job.detail.outputPatterns} ${nominalTime}`;
  const taken = new Set(asked.map(({ job, action }) => slotName(job, action)));
  const origins = new Set(asked.map(({ job }) => job.key));

  const found: PlannedAction[] = [];
  for (let before = -1; before < found.length; ) {
    before = found.length;
    for (const job of candidates) {
      if ((origins.size === 1 && origins.has(job.key)) || !mayRead(desk, job, replaced)) continue;
      const { storage } = desk.library.runtime(job);
      for (const action of desk.store.actions.numbered(job.key)) {
        if (taken.has(slotName(job, action))) continue;
        if (
          !inputPlaces({ action, plan: desk.library.plan(job, action) }, storage).some((place) =>
            replaced.touches(place),
          )
        )
          continue;
        taken.add(slotName(job, action));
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
