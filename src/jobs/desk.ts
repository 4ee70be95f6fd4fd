import { Changes } from "../engine/changes.ts";
import { Library } from "../engine/library.ts";
import { refreshBundle, refreshCoordinator } from "../engine/status.ts";
import { jobHasEnded } from "../store/statuses.ts";
import type { Store } from "../store/store.ts";
import { type Clock, systemClock } from "../time/clock.ts";

/** Where commands make their requests. They commit to the state directly, whether or not an engine is running. */
export class Desk {
  constructor(
    readonly store: Store,
    readonly clock: Clock = systemClock,
    readonly library: Library = new Library(store),
  ) {}

  /** One transaction: if it throws, nothing has changed. The work that it calls for goes on the agenda. */
  request<T>(make: (changes: Changes) => T): T {
    try {
      return this.store.write(() => {
        const changes = new Changes(this.library, this.clock.now());
        const result = make(changes);
        refreshStatuses(changes);
        changes.putOnAgenda();
        return result;
      });
    } catch (thrown) {
      this.library.forget();
      throw thrown;
    }
  }
}

/** So that `info` is right at once, with no engine. */
function refreshStatuses(changes: Changes): void {
  // Coordinators first, since a bundle's status follows from theirs.
  for (const kind of ["coordinator", "bundle"]) {
    for (const [name, item] of changes.woken) {
      const job = changes.store.jobs.get(item.job);
      if (item.kind !== "job" || job.kind !== kind) continue;
      if (job.kind === "coordinator") refreshCoordinator(changes, job);
      if (job.kind === "bundle") refreshBundle(changes, job);
      if (!jobHasEnded(job.status)) continue;
      changes.woken.delete(name);
      changes.store.agenda.remove(item);
    }
  }
}
