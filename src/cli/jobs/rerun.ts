import { UsageError } from "../../diagnostics/failures.ts";
import { printable } from "../../diagnostics/render.ts";
import { Desk } from "../../jobs/desk.ts";
import { findTarget, type Target } from "../../jobs/lookup.ts";
import {
  type ActionsRerun,
  type ActionsRerunOptions,
  applyActionsRerun,
  killRerun,
  type PlannedAction,
  planActionsRerun,
} from "../../jobs/rerun-actions.ts";
import { applyWorkflowRerun, planWorkflowRerun } from "../../jobs/rerun-workflow.ts";
import { selectsActions } from "../../jobs/selection.ts";
import { zoneOf } from "../../jobs/times.ts";
import type { BundleJob, CoordinatorJob, Job, WorkflowJob } from "../../store/jobs.ts";
import { type ActionStatus, actionHasEnded } from "../../store/statuses.ts";
import { formatInstant } from "../../time/format.ts";
import type { PropertyOptions } from "../options.ts";
import { note, print, printJson } from "../terminal.ts";
import { type AttendOptions, attend, wholeJob } from "./attend.ts";
import { selectionIn } from "./control.ts";
import { givenProperties } from "./properties.ts";
import { openState } from "./state.ts";
import { paintDiff } from "./update.ts";

export interface RerunOptions extends AttendOptions, PropertyOptions, Omit<ActionsRerunOptions, "properties"> {
  readonly skip?: readonly string[];
  readonly dryRun?: boolean;
}

const NOT_FOR: Readonly<Record<Job["kind"], readonly (keyof RerunOptions)[]>> = {
  workflow: ["action", "date", "status", "coordinator", "nocleanup", "refresh", "force", "inOrder", "downstream"],
  coordinator: ["skip", "coordinator"],
  bundle: ["skip", "action"],
};

/** Gives the exit status. */
export async function rerun(reference: string, options: RerunOptions): Promise<number> {
  const desk = new Desk(openState(options));
  const target = findTarget(desk.store, reference);
  const { job } = target;
  const misplaced = NOT_FOR[job.kind].find((name) => options[name] !== undefined);
  if (misplaced) {
    const flag = misplaced.replace(/[A-Z]/, (letter) => `-${letter.toLowerCase()}`);
    throw new UsageError(`--${flag} does not apply to ${job.id}, which is a ${job.kind}`);
  }
  return job.kind === "workflow" ? rerunWorkflow(desk, target, job, options) : rerunActions(desk, target, job, options);
}

async function rerunWorkflow(desk: Desk, target: Target, job: WorkflowJob, options: RerunOptions): Promise<number> {
  selectionIn(target, {});
  const properties = givenProperties(options, desk.library.application(job).properties);
  const planned = await planWorkflowRerun(desk, job, { ...options, properties });
  if (options.dryRun) {
    const skipped = planned.skip === "done" ? "the nodes that were OK" : planned.skip.join(", ") || "no node";
    if (options.format === "json") printJson({ id: job.id, run: job.revision + 1, skip: planned.skip });
    else print(`Would run ${job.id} again as run ${job.revision + 1}, skipping ${skipped}.`);
    return 0;
  }
  const since = desk.store.log.lastKey();
  desk.request((changes) => applyWorkflowRerun(changes, planned));
  return attend(desk, wholeJob(desk, job, since), options);
}

async function rerunActions(
  desk: Desk,
  target: Target,
  job: CoordinatorJob | BundleJob,
  options: RerunOptions,
): Promise<number> {
  const { store } = desk;
  const selection = selectionIn(target, options);
  if (!selectsActions(selection) && !options.coordinator) {
    const flags = job.kind === "bundle" ? "--coordinator NAME" : "--action 1,3-5";
    throw new UsageError("say which actions to rerun", {
      hint: `Give ${flags}, --date FROM::TO or --status TIMEDOUT.`,
    });
  }
  const properties = givenProperties(options, desk.library.application(job).properties);
  const planned = await planActionsRerun(desk, job, { ...options, ...selection, properties });
  if (options.dryRun) {
    if (options.format === "json") printJson(planJson(planned));
    else print(planText(desk, planned, "would"));
    return 0;
  }
  const since = store.log.lastKey();
  desk.request((changes) => applyActionsRerun(changes, planned));
  note(planText(desk, planned, "will"));

  const statusOf = (index: number): ActionStatus => {
    const {
      job: { key },
      action,
    } = planned.actions[index] as PlannedAction;
    return store.actions.get(key, action.number)?.status ?? "KILLED";
  };
  let ended = 0;
  const others = new Set(
    planned.actions.map((each) => each.job).filter(({ key, parent }) => key !== job.key && parent !== job.key),
  );
  return attend(
    desk,
    {
      jobs: [job, ...others],
      since,
      isDone() {
        while (ended < planned.actions.length && actionHasEnded(statusOf(ended))) ended++;
        return ended === planned.actions.length;
      },
      kill: (changes) => killRerun(changes, job, planned),
      succeeded: () => planned.actions.every((_, index) => statusOf(index) === "SUCCEEDED"),
    },
    options,
  );
}

function deletedBy({ outputs }: PlannedAction): string[] {
  return outputs.flatMap(({ uri, cleanup }) => (cleanup ? uri : []));
}

function planText({ store }: Desk, { actions, updates }: ActionsRerun, mood: "would" | "will"): string {
  const lines = actions.flatMap((planned) => {
    const { job, action, asked } = planned;
    const facts = `${formatInstant(action.nominalTime, zoneOf(store, job))}, ${action.status}${asked ? "" : ", downstream"}`;
    const deletions = deletedBy(planned).map((uri) => `  ${mood} delete ${printable(uri)}`);
    return [`${mood} rerun ${job.id}@${action.number} (${facts})`, ...deletions];
  });
  return [...updates.flatMap(({ diff }) => (diff ? paintDiff(diff) : [])), ...lines].join("\n");
}

function planJson({ actions, updates }: ActionsRerun): unknown {
  return {
    diff: updates.map(({ diff }) => diff).join(""),
    actions: actions.map((planned) => ({
      id: `${planned.job.id}@${planned.action.number}`,
      status: planned.action.status,
      downstream: !planned.asked,
      deletes: deletedBy(planned),
    })),
  };
}
