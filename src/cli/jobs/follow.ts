// Staying in the foreground until a job has ended. This process is the engine whenever no other is.

import { Refusal } from "../../diagnostics/failures.ts";
import type { Changes } from "../../engine/changes.ts";
import { suspend } from "../../jobs/control.ts";
import type { Desk } from "../../jobs/desk.ts";
import { becomeOwner, type Owner, summonEngine } from "../../jobs/owner.ts";
import type { Job } from "../../store/jobs.ts";
import { wakeOwner } from "../../store/ownership.ts";
import { note } from "../terminal.ts";
import { ProgressView } from "../views/progress.ts";

const REFRESH_MS = 100;
const SECOND_INTERRUPT_MS = 3000;

export interface Following {
  /** The jobs to show. Ctrl-C suspends the first. */
  readonly jobs: readonly [Job, ...Job[]];
  /** The last log line from before the request. */
  readonly since: number;
  isDone(): boolean;
  /** What a second Ctrl-C does. */
  kill(changes: Changes): void;
  /** What a first one does. */
  readonly interrupt: "suspend" | "stop-watching";
  /** The options with which a later command finds this state, for hints. */
  readonly stateFlag: string;
}

type Ending = "done" | "interrupted" | "terminated";

export async function follow(desk: Desk, following: Following): Promise<void> {
  const { store, clock } = desk;
  const view = new ProgressView(store, following.jobs, following.since);
  const say = (message: string): void => {
    view.refresh(clock.now(), true);
    note(message);
  };

  let owner: Owner | undefined;
  const cleanups: (() => void)[] = [];
  const ending = await new Promise<Ending>((finish) => {
    // A killed job is not done with while its programs still run.
    const look = (): void =>
      void (store.read(() => following.isDone() && !store.attempts.anyEnding()) && finish("done"));
    const refresh = (): void => {
      owner ??= becomeOwner(desk, 0, look);
      view.refresh(clock.now());
      look();
    };
    // These stay to the end, so that no signal cuts the handing over short.
    process.on("SIGINT", interruptHandler(desk, following, say, finish, cleanups));
    process.on("SIGTERM", () => finish("terminated"));
    // A closed terminal or pipe is no request to stop this job or the others that this engine runs.
    process.on("SIGHUP", () => finish("interrupted"));
    const timer = setInterval(refresh, REFRESH_MS);
    cleanups.push(() => clearInterval(timer));
    wakeOwner(store.folder);
    refresh();
  });

  for (const cleanup of cleanups) cleanup();
  await owner?.leave();
  view.refresh(clock.now(), true);
  if (ending !== "terminated") summonEngine(store);
  else if (owner)
    note(`Stopped. The next engine carries on: oozie resume ${following.jobs[0].id}${following.stateFlag}`);
}

function interruptHandler(
  desk: Desk,
  { jobs: [{ key, id }], interrupt, stateFlag, kill }: Following,
  say: (message: string) => void,
  finish: (ending: Ending) => void,
  cleanups: (() => void)[],
): () => void {
  const order = (act: (changes: Changes) => void): void => {
    try {
      desk.request(act);
    } catch (thrown) {
      // It has ended in the meantime.
      if (!(thrown instanceof Refusal)) throw thrown;
    }
    wakeOwner(desk.store.folder);
  };
  let presses = 0;
  let timer: NodeJS.Timeout | undefined;
  cleanups.push(() => {
    clearTimeout(timer);
    presses = Number.POSITIVE_INFINITY;
  });
  return () => {
    clearTimeout(timer);
    if (interrupt === "stop-watching" || ++presses > 2) {
      finish("interrupted");
    } else if (presses === 1) {
      order((changes) => suspend(changes, changes.store.jobs.get(key)));
      say(
        `Suspended. To carry on: oozie resume ${id}${stateFlag}\nPress Ctrl-C again within 3 seconds to kill what this command started.`,
      );
      timer = setTimeout(() => finish("interrupted"), SECOND_INTERRUPT_MS);
    } else {
      order(kill);
    }
  };
}
