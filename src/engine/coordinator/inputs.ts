// Whether an action's inputs are there. "Could not check" and "being rerun" are answers of their own.
import type { ActionPlan, Exists, Readiness } from "../../schedule/schedule.ts";
import type { ActionRow, ChosenInputs } from "../../store/actions.ts";
import type { CoordinatorJob } from "../../store/jobs.ts";
import { actionHasEnded } from "../../store/statuses.ts";
import type { Instant } from "../../time/instant.ts";
import { faultOf } from "../failure.ts";
import type { Step } from "../step.ts";
import { folderOf, holdsOn } from "./holds.ts";

export type Check =
  | { readonly answer: "known"; readonly startedAt: Instant; readonly readiness: Readiness }
  | { readonly answer: "held"; readonly flag: string }
  | { readonly answer: "failed"; readonly flag: string; readonly problem: string };

/** Ends a check at a flag. Going on would have `latest` or input logic settle for other data. */
class Stop extends Error {
  constructor(readonly check: Check) {
    super(check.answer);
  }
}

/** The flags that are known without a look at the data. */
export function flagsOf(plan: ActionPlan): string[] {
  return plan.inputs.flatMap(({ instances }) => instances.map(({ flag }) => flag));
}

export async function checkInputs(step: Step, job: CoordinatorJob, action: ActionRow): Promise<Check> {
  const { library, services, now } = step;
  const { storage, setup } = library.runtime(job);
  const { chosen } = action.detail;
  const plan = library.plan(job, action);
  const seen = services.watcher.seen(step.item);

  const exists = async (flag: string): Promise<boolean> => {
    const { hold, isOwn } = holdsOn(step, job, action, flag);
    // A search waits for a rerun only if that can end first. It never takes what this action is about to replace.
    const isLater = hold?.job === job.key && hold.number > action.number;
    const passesOver = hold ? isLater || hold.status === "STALE" : isOwn;
    if (passesOver && !(chosen?.confirmed ?? flagsOf(plan)).includes(flag)) return false;
    if (hold) throw new Stop({ answer: "held", flag });
    if (seen.has(flag)) return true;
    try {
      const present =
        (await services.watcher.exists(storage, flag)) ||
        (setup.createInputs && (await create(step, job, action, flag)));
      if (present) seen.add(flag);
      return present;
    } catch (thrown) {
      throw new Stop({ answer: "failed", flag, problem: faultOf(thrown, "").message });
    }
  };
  try {
    const readiness = chosen
      ? checkAgain(chosen, exists)
      : plan.checkInputs(exists, { now, waitingSince: action.waitingSince });
    return { answer: "known", startedAt: now, readiness: await readiness };
  } catch (thrown) {
    if (thrown instanceof Stop) return thrown.check;
    throw thrown;
  }
}

/** As in Oozie, a rerun reads the instances that the run before it chose, unless it is refreshed. */
async function checkAgain(chosen: ChosenInputs, exists: Exists): Promise<Readiness> {
  for (const [index, flag] of chosen.confirmed.entries()) {
    if (!(await exists(flag))) return { ready: false, missing: chosen.confirmed.slice(index), watch: [flag] };
  }
  return { ready: true, ...chosen };
}

/** `--create-inputs`. It leaves alone what another action of the same run is still to write. */
async function create(step: Step, job: CoordinatorJob, action: ActionRow, flag: string): Promise<boolean> {
  const { store, library } = step;
  const { storage } = library.runtime(job);
  const awaited = store.outputs.covering(storage.identify(flag)).some((output) => {
    const writer = store.actions.get(output.job, output.number) as ActionRow;
    const comesFirst =
      output.job === job.key ? output.number < action.number : store.jobs.get(output.job).setup === job.setup;
    return comesFirst && !actionHasEnded(writer.status);
  });
  if (awaited) return false;
  await (folderOf(step, job, action, flag) === flag ? storage.mkdirs(flag) : storage.write(flag, ""));
  return true;
}
