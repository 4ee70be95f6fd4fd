// From SUBMITTED to RUNNING: a last look at the inputs, the workflow as it is now, and a rerun's clean-up.

import type { LoadedWorkflow } from "../../app/load.ts";
import { Refusal } from "../../diagnostics/failures.ts";
import { DeleteGuard } from "../../storage/delete-guard.ts";
import type { ActionRow } from "../../store/actions.ts";
import type { CoordinatorJob, WorkflowJob } from "../../store/jobs.ts";
import type { HoldRow } from "../../store/outputs.ts";
import { jobHasEnded } from "../../store/statuses.ts";
import { SECOND } from "../../time/instant.ts";
import { entry } from "../collections.ts";
import { faultOf, isTransient } from "../failure.ts";
import { foldersOf } from "../library.ts";
import { maskerOf } from "../masking.ts";
import { childOf } from "../new-job.ts";
import type { Next, Step } from "../step.ts";
import { UNTIL_KILLED_MS } from "../workflow/action.ts";
import { createWorkflow, rerunWorkflow } from "../workflow/lifecycle.ts";
import { readWorkflow } from "../workflow/read.ts";
import { endAction, lasting } from "./ending.ts";
import { holdsOn } from "./holds.ts";
import { flagsOf } from "./inputs.ts";
import { rankOf } from "./limits.ts";
import { runningReader } from "./readers.ts";

const UNTIL_NEXT_TRY_MS = 2 * SECOND;

interface Prepared {
  readonly flags: readonly string[];
  /** Absent when an input could not be confirmed. */
  readonly app?: LoadedWorkflow;
}

export function startAction(step: Step, job: CoordinatorJob, action: ActionRow): Next {
  const { store, now } = step;
  // Nothing is deleted while a program of the run before may still write.
  if (action.run > 0 && store.attempts.anyEnding()) return now + UNTIL_KILLED_MS;
  const doomed = action.run > 0 ? store.holds.ofAction(job.key, action.number).filter(({ cleanup }) => cleanup) : [];
  const reader = runningReader(
    step,
    doomed.map(({ place }) => place),
  );
  if (reader) return startLater(step, action, `${reader} is still reading an output that it will delete`);
  const result = step.perform(`start ${action.run}`, (signal) => prepare(step, job, action, signal));
  if (!result) return "in-hand";
  if ("thrown" in result) return couldNotStart(step, job, action, result.thrown);

  const { flags, app } = result.value;
  if (!app || flags.some((flag) => holdsOn(step, job, action, flag).hold)) {
    const chosen = action.detail.rerun?.keepsChoice ? action.detail.chosen : undefined;
    step.moveAction(action, "WAITING", { detail: { ...lasting(action), chosen } });
    step.log(job.key, action.number, "WAITING: its inputs could not be confirmed just before the start");
    return now;
  }
  const rank = rankOf(job, action.number);
  if (store.actions.numbersWithStatus(job.key, "SUBMITTED").some((number) => rankOf(job, number) < rank)) {
    step.wantsTask = true;
    return "in-hand";
  }
  launch(step, job, action, app);
  return "settled";
}

function launch(step: Step, job: CoordinatorJob, action: ActionRow, app: LoadedWorkflow): void {
  const { store } = step;
  if (action.run > 0) for (const hold of store.holds.ofAction(job.key, action.number)) store.holds.markCleaned(hold);
  const earlier = action.workflow === null ? undefined : store.jobs.get<WorkflowJob>(action.workflow);
  const adopt = ({ key, id }: WorkflowJob): void => {
    step.moveAction(action, "RUNNING", { workflow: key, detail: lasting(action) });
    step.log(job.key, action.number, `RUNNING ${id}`);
  };
  if (earlier && jobHasEnded(earlier.status)) {
    adopt(earlier);
    rerunWorkflow(step, earlier, app, "done");
  } else {
    createWorkflow(step, app, childOf(job, action.number), adopt);
  }
}

function couldNotStart(step: Step, job: CoordinatorJob, action: ActionRow, thrown: unknown): Next {
  const fault = faultOf(thrown, "E1005");
  const message = maskerOf(step.store, job).text(fault.message);
  if (isTransient(thrown)) return startLater(step, action, message);
  endAction(step, action, "FAILED", { ...fault, message });
  return "settled";
}

/** It keeps its place in the order. */
function startLater(step: Step, action: ActionRow, problem: string): Next {
  if (problem !== action.detail.problem) {
    step.log(action.job, action.number, `SUBMITTED: cannot start yet: ${problem}`);
    step.store.actions.update(action, { detail: { ...action.detail, problem } });
  }
  return step.now + UNTIL_NEXT_TRY_MS;
}

async function prepare(step: Step, job: CoordinatorJob, action: ActionRow, signal: AbortSignal): Promise<Prepared> {
  const { library, services } = step;
  const runtime = library.runtime(job);
  const plan = library.plan(job, action);
  const flags = action.detail.chosen?.confirmed ?? flagsOf(plan);
  const isThere = async (flag: string): Promise<boolean> =>
    !holdsOn(step, job, action, flag).hold && services.watcher.exists(runtime.storage, flag).catch(() => false);
  if ((await Promise.all(flags.map(isThere))).includes(false)) return { flags };

  const { appPath, properties } = plan.workflow(action.detail.chosen?.inputs);
  for (const [name, value] of action.detail.rerun?.properties ?? []) properties.set(name, value);
  properties.set("oozie.coord.action.nominal_time", `${action.nominalTime}`);
  const app = await readWorkflow(runtime, appPath, properties, library.file(job, action.revision));
  if (action.run > 0) await cleanUp(step, job, action, app, signal);
  return { flags, app };
}

/** Last of all, so that a rerun which cannot start deletes nothing. */
async function cleanUp(
  step: Step,
  job: CoordinatorJob,
  action: ActionRow,
  app: LoadedWorkflow,
  signal: AbortSignal,
): Promise<void> {
  const { library, store, services } = step;
  const { storage } = library.runtime(job);
  const folders = [...library.protectedFolders(job), ...foldersOf({ uri: app.uri, source: app.workflow.source })];
  const guard = new DeleteGuard(storage, folders, store.folder);
  const remove = async ({ cleanup }: HoldRow): Promise<void> => {
    const output = cleanup?.at(-1) as string;
    const objection = await guard.objection(output);
    if (objection) throw new Refusal(`the rerun does not delete ${output}: ${objection}`, { oozieCode: "E1018" });
    for (const uri of cleanup ?? []) await storage.remove(uri);
    services.commit((changes) => changes.log(job.key, action.number, `deleted ${output}`));
  };
  for (const hold of store.holds.ofAction(job.key, action.number)) {
    signal.throwIfAborted();
    if (!hold.cleanup) continue;
    // Actions that share an output share its one deletion, or the second would delete what the first has written.
    const name = `${hold.request} ${hold.place}`;
    await entry(services.cleanups, name, () => remove(hold), 10_000).catch((thrown: unknown) => {
      services.cleanups.delete(name);
      throw thrown;
    });
  }
}
