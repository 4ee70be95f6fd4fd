import { APP_PATH_PROPERTY } from "../app/kinds.ts";
import type { LoadedWorkflow } from "../app/load.ts";
import { isRelative } from "../app/references.ts";
import type { Properties } from "../config/properties.ts";
import { Refusal } from "../diagnostics/failures.ts";
import { didYouMean } from "../diagnostics/near-names.ts";
import type { Changes } from "../engine/changes.ts";
import { rerunWorkflow } from "../engine/workflow/lifecycle.ts";
import { readWorkflow } from "../engine/workflow/read.ts";
import type { WorkflowJob } from "../store/jobs.ts";
import { actionHasEnded, isOneOf, jobHasEnded } from "../store/statuses.ts";
import type { Store } from "../store/store.ts";
import type { Desk } from "./desk.ts";

const FAIL_NODES = "oozie.wf.rerun.failnodes";
const SKIP_NODES = "oozie.wf.rerun.skip.nodes";

export interface WorkflowRerunOptions {
  readonly failed?: boolean;
  readonly skip?: readonly string[];
  /** From `-c` and `-D`. They go on top of the job's own. */
  readonly properties: Properties;
}

export interface WorkflowRerun {
  readonly job: WorkflowJob;
  readonly app: LoadedWorkflow;
  readonly skip: readonly string[] | "done";
}

/** Reads and checks, and changes nothing. */
export async function planWorkflowRerun(
  { store, library }: Desk,
  job: WorkflowJob,
  options: WorkflowRerunOptions,
): Promise<WorkflowRerun> {
  const failed = options.failed || options.properties.get(FAIL_NODES)?.toLowerCase() === "true";
  const skip =
    options.skip ??
    options.properties
      .get(SKIP_NODES)
      ?.split(/\s*,\s*/)
      .filter(Boolean);
  if (failed && skip) {
    const hint = `Give --failed (${FAIL_NODES}) or --skip (${SKIP_NODES}).`;
    throw new Refusal("a rerun starts from the failed nodes or skips named ones, not both", {
      hint,
      oozieCode: "E0404",
    });
  }
  requireRerunnable(store, job);
  requireSkippable(store, job, skip ?? []);

  const before = library.application(job);
  const properties = new Map([...before.properties, ...options.properties, ["user.name", job.user]]);
  // The options last for this rerun only.
  for (const name of [FAIL_NODES, SKIP_NODES]) properties.delete(name);
  const named = options.properties.get(APP_PATH_PROPERTY.workflow);
  const moved = named !== undefined && named !== job.appPath && !isRelative(named);
  properties.set(APP_PATH_PROPERTY.workflow, moved ? named : job.appPath);
  const app = await readWorkflow(library.runtime(job), moved ? named : before.uri, properties, undefined);
  return { job, app, skip: failed ? "done" : (skip ?? []) };
}

export function applyWorkflowRerun(changes: Changes, { job: planned, app, skip }: WorkflowRerun): void {
  const job = changes.store.jobs.get<WorkflowJob>(planned.key);
  requireRerunnable(changes.store, job);
  if (job.revision !== planned.revision) throw new Refusal(`${job.id} has just been rerun by another command`);
  rerunWorkflow(changes, job, app, skip);
}

function requireRerunnable(store: Store, job: WorkflowJob): void {
  if (!jobHasEnded(job.status)) {
    const hint = `Wait until it has ended, or kill it: oozie kill ${job.id}`;
    throw new Refusal(`cannot rerun ${job.id}: it is ${job.status}`, { hint, oozieCode: "E0805" });
  }
  const parent = job.parent === null ? undefined : store.jobs.get(job.parent);
  const action = parent?.kind === "coordinator" ? store.actions.get(parent.key, Number(job.parentPart)) : undefined;
  if (action && (action.workflow !== job.key || !actionHasEnded(action.status))) {
    const id = `${parent?.id}@${action.number}`;
    const hint = actionHasEnded(action.status)
      ? `Rerun the action: oozie rerun ${id}`
      : `That action is ${action.status}.`;
    throw new Refusal(`cannot rerun ${job.id}: its action ${id} has been rerun since`, { hint, oozieCode: "E0805" });
  }
}

function requireSkippable(store: Store, job: WorkflowJob, names: readonly string[]): void {
  const nodes = store.nodes.ofRun(job.key, job.revision);
  const done = nodes
    .filter(({ status, type }) => isOneOf(status, ["OK", "ERROR"]) && !type.startsWith(":"))
    .map(({ name }) => name);
  const choices = done.length > 0 ? `These can be skipped: ${done.join(", ")}.` : "No node of this run can be skipped.";
  for (const name of names) {
    const status = nodes.find((node) => node.name === name)?.status;
    if (status === undefined) {
      throw new Refusal(`cannot skip "${name}": it did not run`, {
        hint: didYouMean(name, done) ?? choices,
        oozieCode: "E0807",
      });
    }
    if (!isOneOf(status, ["OK", "ERROR"]))
      throw new Refusal(`cannot skip "${name}": it is ${status}`, { hint: choices, oozieCode: "E0806" });
  }
}
