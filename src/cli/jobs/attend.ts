// What `run` and `rerun` do once their request is committed, and `watch` does with none.
import { kill } from "../../jobs/control.ts";
import type { Desk } from "../../jobs/desk.ts";
import { summonEngine } from "../../jobs/owner.ts";
import type { Job } from "../../store/jobs.ts";
import { jobHasEnded } from "../../store/statuses.ts";
import { note, print, stdoutColour } from "../terminal.ts";
import { paintStatus, tallyText } from "../views/layout.ts";
import { type Following, follow } from "./follow.ts";
import { printTarget } from "./info.ts";
import type { StateOptions } from "./options.ts";
import { stateFlag } from "./state.ts";

export interface AttendOptions extends StateOptions {
  readonly detach?: boolean;
}

export interface Awaited extends Pick<Following, "jobs" | "since" | "isDone" | "kill"> {
  succeeded(): boolean;
}

export function wholeJob({ store }: Desk, job: Job, since: number): Awaited {
  return {
    jobs: [job],
    since,
    isDone: () => jobHasEnded(store.jobs.get(job.key).status),
    kill: (changes) => kill(changes, store.jobs.get(job.key)),
    succeeded: () => store.jobs.get(job.key).status === "SUCCEEDED",
  };
}

/** Gives the exit status. */
export async function attend(
  desk: Desk,
  awaited: Awaited,
  options: AttendOptions,
  interrupt: Following["interrupt"] = "suspend",
): Promise<number> {
  const { store, library } = desk;
  const [{ key, id }] = awaited.jobs;
  const isJson = options.format === "json";
  (isJson ? note : print)(`job: ${id}`);
  if (options.detach) summonEngine(store);
  else await follow(desk, { ...awaited, interrupt, stateFlag: stateFlag(options) });
  library.close();

  const job = store.jobs.get(key);
  if (isJson) await printTarget(store, { job }, options);
  if (options.detach) return 0;
  const counts = tallyText(store.actions.tally(key));
  if (!isJson) print(`${paintStatus(stdoutColour, job.status)}${counts && ` (${counts})`}`);
  if (awaited.succeeded()) return 0;
  if (awaited.isDone()) note(`To see why: oozie info ${id}${stateFlag(options)}`);
  return 1;
}
