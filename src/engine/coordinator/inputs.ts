// Whether an action's inputs are there. "Could not check" is an answer of its own.
import type { ActionPlan, Instance, Readiness } from "../../schedule/schedule.ts";
import type { ActionRow } from "../../store/actions.ts";
import type { CoordinatorJob } from "../../store/jobs.ts";
import type { HoldRow } from "../../store/outputs.ts";
import { actionHasEnded } from "../../store/statuses.ts";
import type { Instant } from "../../time/instant.ts";
import { faultOf } from "../failure.ts";
import type { Step } from "../step.ts";

export type Check =
  | { readonly startedAt: Instant; readonly readiness: Readiness; readonly held: ReadonlySet<string> }
  | { readonly flag: string; readonly problem: string };

class Unanswered extends Error {
  constructor(
    readonly flag: string,
    cause: unknown,
  ) {
    super(faultOf(cause, "").message);
  }
}

/** The rerun that makes this flag count as absent for this action, if there is one. */
export function holdOn(
  { store, library }: Step,
  job: CoordinatorJob,
  action: ActionRow,
  flag: string,
): HoldRow | undefined {
  if (!store.holds.any()) return undefined;
  const holds = store.holds.covering(library.runtime(job).storage.identify(flag));
  // An action that reads what it also writes must not wait for itself.
  const own = holds
    .filter((hold) => hold.job === action.job && hold.number === action.number)
    .map(({ place }) => place);
  const applies = ({ status, request }: HoldRow): boolean =>
    status === "HELD" || request === action.detail.rerun?.request;
  return holds.find((hold) => applies(hold) && !own.includes(hold.place));
}

export function instancesOf(plan: ActionPlan): Instance[] {
  return plan.inputs.flatMap((input) => input.instances);
}

export async function checkInputs(step: Step, job: CoordinatorJob, action: ActionRow): Promise<Check> {
  const { library, services, now } = step;
  const { storage, setup } = library.runtime(job);
  const plan = library.plan(job, action);
  const seen = services.watcher.seen(step.item);
  const held = new Set<string>();

  const exists = async (flag: string): Promise<boolean> => {
    if (holdOn(step, job, action, flag)) {
      held.add(flag);
      return false;
    }
    if (seen.has(flag)) return true;
    try {
      const present =
        (await services.watcher.exists(storage, flag)) ||
        (setup.createInputs && (await create(step, job, action, flag)));
      if (present) seen.add(flag);
      return present;
    } catch (thrown) {
      throw new Unanswered(flag, thrown);
    }
  };
  try {
    return {
      startedAt: now,
      held,
      readiness: await plan.checkInputs(exists, { now, waitingSince: action.waitingSince }),
    };
  } catch (thrown) {
    if (thrown instanceof Unanswered) return { flag: thrown.flag, problem: thrown.message };
    throw thrown;
  }
}

/** `--create-inputs`. It leaves alone what another action of the same run is still to write. */
async function create(
  { store, library }: Step,
  job: CoordinatorJob,
  action: ActionRow,
  flag: string,
): Promise<boolean> {
  const { storage } = library.runtime(job);
  const awaited = store.outputs.covering(storage.identify(flag)).some((output) => {
    const writer = store.actions.get(output.job, output.number) as ActionRow;
    const comesFirst =
      output.job === job.key ? output.number < action.number : store.jobs.get(output.job).setup === job.setup;
    return comesFirst && !actionHasEnded(writer.status);
  });
  if (awaited) return false;
  const flags = library.schedule(job, action.revision).inputs.map(({ dataset }) => dataset.doneFlag);
  if (flags.some((name) => name !== "" && flag.endsWith(`/${name}`))) await storage.write(flag, "");
  else await storage.mkdirs(flag);
  return true;
}
