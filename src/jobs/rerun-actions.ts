// A rerun of coordinator actions, for a coordinator or a bundle. It is planned in full before anything changes.

import { randomUUID } from "node:crypto";
import type { Properties } from "../config/properties.ts";
import { Refusal } from "../diagnostics/failures.ts";
import { didYouMean } from "../diagnostics/near-names.ts";
import type { Changes } from "../engine/changes.ts";
import { recordOutputs } from "../engine/coordinator/coordinator.ts";
import { reopenAction } from "../engine/coordinator/ending.ts";
import type { ActionPlan } from "../schedule/schedule.ts";
import type { ActionRow } from "../store/actions.ts";
import type { BundleJob, CoordinatorJob } from "../store/jobs.ts";
import { actionHasEnded } from "../store/statuses.ts";
import { killEach, resume } from "./control.ts";
import type { Desk } from "./desk.ts";
import { findDownstream } from "./downstream.ts";
import { type Output, outputsOf, refuseUnsafeCleanup } from "./rerun-outputs.ts";
import { requireStatuses, type Selection, selectActions } from "./selection.ts";
import { applyUpdate, planUpdate, type Update } from "./update.ts";

export interface ActionsRerunOptions extends Selection {
  /** For a bundle: the names of the coordinators. */
  readonly coordinator?: readonly string[];
  readonly nocleanup?: boolean;
  readonly refresh?: boolean;
  readonly failed?: boolean;
  readonly force?: boolean;
  readonly inOrder?: boolean;
  readonly downstream?: boolean;
  /** From `-c` and `-D`. They go to the workflows of this rerun. */
  readonly properties: Properties;
}

export interface Chosen {
  readonly job: CoordinatorJob;
  readonly action: ActionRow;
}

export interface PlannedAction extends Chosen {
  readonly plan: ActionPlan;
  readonly outputs: readonly Output[];
  /** False for one that is rerun only because it reads the outputs of another. */
  readonly asked: boolean;
}

export interface ActionsRerun {
  readonly actions: readonly PlannedAction[];
  readonly updates: readonly Update[];
  readonly options: ActionsRerunOptions;
}

export async function planActionsRerun(
  desk: Desk,
  target: CoordinatorJob | BundleJob,
  options: ActionsRerunOptions,
): Promise<ActionsRerun> {
  const { library, clock } = desk;
  const chosen = choose(desk, target, options);
  const updates: Update[] = [];
  if (options.refresh)
    for (const job of new Set(chosen.map((each) => each.job))) updates.push(await planUpdate(desk, job));

  const planOne = ({ job, action }: Chosen, asked: boolean): PlannedAction => {
    const refreshed = updates.find((update) => update.job.key === job.key)?.app.schedule;
    const plan =
      refreshed?.plan(action, { actualTime: clock.now(), actionId: `${job.id}@${action.number}` }) ??
      library.plan(job, action);
    // Carrying on from the failed nodes needs what the others wrote. Downstream actions have new inputs, so they start afresh.
    const deletes = !options.nocleanup && !(asked && options.failed);
    return { job, action, plan, asked, outputs: outputsOf(plan, library.runtime(job).storage, deletes) };
  };
  const actions = chosen.map((each) => planOne(each, true));
  if (options.downstream) actions.push(...findDownstream(desk, actions, (each) => planOne(each, false)));
  await refuseUnsafeCleanup(desk, actions, options.force ?? false);
  return { actions, updates, options };
}

function choose({ store }: Desk, target: CoordinatorJob | BundleJob, options: ActionsRerunOptions): Chosen[] {
  const jobs =
    target.kind === "bundle" ? coordinatorsNamed(store.jobs.coordinatorsOf(target), options.coordinator) : [target];
  const chosen = jobs.flatMap((job) => {
    if (job.status === "IGNORED") {
      const hint = `Revive it first: oozie change ${job.id} status=RUNNING`;
      throw new Refusal(`cannot rerun in ${job.id}: it is IGNORED`, { hint, oozieCode: "E1018" });
    }
    const actions = selectActions(store, job, options, target.kind === "bundle");
    requireEnded(job, actions);
    return actions.map((action) => ({ job, action }));
  });
  if (chosen.length > 0) return chosen;
  throw new Refusal(`no action of ${target.id} matches`, {
    hint: "`oozie info` on each of its coordinators lists their actions.",
    oozieCode: "E1018",
  });
}

function coordinatorsNamed(
  jobs: readonly CoordinatorJob[],
  names: readonly string[] | undefined,
): readonly CoordinatorJob[] {
  const known = jobs.map((job) => job.name);
  const isCalled = (job: CoordinatorJob, name: string): boolean => [job.name, job.id].includes(name);
  const unknown = names?.find((name) => !jobs.some((job) => isCalled(job, name)));
  if (unknown !== undefined) {
    throw new Refusal(`the bundle has no coordinator "${unknown}"`, {
      hint: didYouMean(unknown, known) ?? `It has ${known.join(", ")}.`,
    });
  }
  return jobs.filter((job) => names?.some((name) => isCalled(job, name)) ?? job.status !== "IGNORED");
}

export function requireEnded(job: CoordinatorJob, actions: readonly ActionRow[]): void {
  const hint =
    "Only an action that has ended can be rerun. Wait for it, leave it out, or kill it with `oozie kill --action`.";
  requireStatuses(job, actions, actionHasEnded, { verb: "rerun", hint, oozieCode: "E1018" });
}

export function applyActionsRerun(changes: Changes, { actions, updates, options }: ActionsRerun): void {
  const { store, now } = changes;
  const request = randomUUID();
  for (const update of updates) applyUpdate(changes, update);
  const ordered = options.inOrder
    ? actions.toSorted((a, b) => a.job.key - b.job.key || a.action.number - b.action.number)
    : actions;

  ordered.forEach(({ job: planned, action: { number, run, status }, plan, outputs, asked }, index) => {
    const job = store.jobs.get<CoordinatorJob>(planned.key);
    const action = store.actions.get(job.key, number);
    if (action?.run !== run || action.status !== status) {
      throw new Refusal(`${job.id}@${number} has just changed`, {
        hint: "Give the command again.",
        oozieCode: "E1018",
      });
    }
    const neighbour = (offset: number): number | undefined =>
      options.inOrder && ordered[index + offset]?.job.key === job.key
        ? ordered[index + offset]?.action.number
        : undefined;
    const properties = asked && options.properties.size > 0 ? [...options.properties] : undefined;
    const refreshed = updates.some((update) => update.job.key === job.key);
    const { actualTime, chosen } = refreshed ? { actualTime: now, chosen: undefined } : action.detail;
    const rerun = { request, after: neighbour(-1), follower: neighbour(1), properties, keepsChoice: chosen && true };
    const patch = {
      revision: refreshed ? job.revision : action.revision,
      workflow: asked && options.failed ? action.workflow : null,
      detail: { actualTime, chosen, rerun },
    };
    const why = job.detail.suspended ? `rerun, once the coordinator is resumed: oozie resume ${job.id}` : "rerun";
    reopenAction(changes, action, "WAITING", patch, why);

    store.outputs.removeOfAction(job.key, number);
    recordOutputs(changes, job, plan);
    store.holds.removeOfAction(job.key, number);
    for (const { place, cleanup } of outputs)
      store.holds.insert({ job: job.key, number, place, request, status: "HELD", cleanup });
  });
}

/** Kills just the actions of a rerun, and lets the rest of `target` go on as it did before the rerun was interrupted. */
export function killRerun(changes: Changes, target: CoordinatorJob | BundleJob, { actions }: ActionsRerun): void {
  killEach(
    changes,
    actions.map(({ action }) => action),
  );
  if (!target.detail.suspended) resume(changes, changes.store.jobs.get(target.key));
}
