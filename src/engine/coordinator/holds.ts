// From the request for a rerun until its action ends, that action's outputs count as absent.
import type { ActionDetail, ActionRow } from "../../store/actions.ts";
import type { CoordinatorJob } from "../../store/jobs.ts";
import type { HoldRow } from "../../store/outputs.ts";
import type { Changes } from "../changes.ts";

/** The instance that a flag marks. With an empty done flag it is the flag itself. */
export function folderOf({ library }: Changes, job: CoordinatorJob, action: ActionRow, flag: string): string {
  const names = library.schedule(job, action.revision).inputs.map(({ dataset }) => dataset.doneFlag);
  const name = names.find((each) => each !== "" && flag.endsWith(`/${each}`));
  return name === undefined ? flag : flag.slice(0, -name.length - 1);
}

export interface Held {
  /** The rerun to wait for. */
  readonly hold?: HoldRow;
  /** The action's own rerun is replacing this instance. */
  readonly isOwn: boolean;
}

/** An instance is held when a rerun replaces it, a folder that it lies in, or a part of it. */
export function holdsOn(changes: Changes, job: CoordinatorJob, action: ActionRow, flag: string): Held {
  const { store, library } = changes;
  if (!store.holds.any()) return { isOwn: false };
  const { storage } = library.runtime(job);
  const folder = storage.identify(folderOf(changes, job, action, flag));
  const holds = [...store.holds.covering(folder), ...store.holds.below(folder)];
  const isOwn = holds.some((hold) => hold.job === job.key && hold.number === action.number);
  const comesFirst = (hold: HoldRow): boolean => hold.job === job.key && hold.number < action.number;
  const applies = (hold: HoldRow): boolean =>
    hold.status === "HELD" || hold.request === action.detail.rerun?.request || comesFirst(hold);
  // Actions that all read what they all write would wait for each other, so each waits only for earlier ones.
  return { isOwn, hold: holds.find((hold) => applies(hold) && (!isOwn || comesFirst(hold))) };
}

export function setHolds({ store }: Changes, { job, number }: ActionRow, status: HoldRow["status"]): void {
  for (const hold of store.holds.ofAction(job, number)) store.holds.update(hold, { status });
}

/** For a rerun that deletes nothing. */
export function holdOutputs({ store }: Changes, { job, number }: ActionRow, request: string): void {
  store.holds.removeOfAction(job, number);
  for (const output of store.outputs.ofAction(job, number)) {
    store.holds.insert({ ...output, request, status: "HELD", cleanup: null });
  }
}

/** Whether following who waits for whom from this action leads back to it. */
export function waitsForItself({ store }: Changes, action: ActionRow): boolean {
  const visited = new Set<string>();
  for (let at: ActionRow | undefined = action; at?.status === "WAITING"; ) {
    const { heldBy, rerun }: ActionDetail = at.detail;
    const next: ActionDetail["heldBy"] = rerun?.after === undefined ? heldBy : { job: at.job, number: rerun.after };
    if (!next || visited.has(`${next.job}@${next.number}`)) return false;
    if (next.job === action.job && next.number === action.number) return true;
    visited.add(`${next.job}@${next.number}`);
    at = store.actions.get(next.job, next.number);
  }
  return false;
}
