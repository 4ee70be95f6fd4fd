import { Desk } from "../../jobs/desk.ts";
import { findJob } from "../../jobs/lookup.ts";
import { becomeOwner, type Owner, summonEngine } from "../../jobs/owner.ts";
import { OUTLAST_A_LOOK_MS } from "../../store/ownership.ts";
import { note } from "../terminal.ts";
import { type AttendOptions, attend, wholeJob } from "./attend.ts";
import { openState } from "./state.ts";

/** Runs whatever the state holds, until nothing is left or a signal says to stop. */
export async function runEngine(options: AttendOptions): Promise<void> {
  const desk = new Desk(openState(options));
  const { store } = desk;
  if (options.detach) return void summonEngine(store);

  let stopped = false;
  let finish = (): void => {};
  for (const signal of ["SIGTERM", "SIGINT"]) {
    process.once(signal, () => {
      stopped = true;
      finish();
    });
  }
  // It looks again after unlocking, because a request may have come while it was leaving.
  while (!stopped && !store.agenda.isEmpty()) {
    const idle = new Promise<void>((resolve) => {
      finish = resolve;
    });
    const owner: Owner | undefined = becomeOwner(desk, OUTLAST_A_LOOK_MS, () => store.agenda.isEmpty() && finish());
    if (!owner) {
      if (process.stderr.isTTY) note(`Another engine is running on ${store.folder}.`);
      break;
    }
    await idle;
    await owner.leave();
  }
  desk.library.close();
}

/** Gives the exit status. */
export function watch(reference: string, options: AttendOptions): Promise<number> {
  const desk = new Desk(openState(options));
  return attend(
    desk,
    wholeJob(desk, findJob(desk.store, reference), desk.store.log.lastKey()),
    options,
    "stop-watching",
  );
}
