// A workflow job as a whole: its start, its reruns and its end.
import type { LoadedWorkflow } from "../../app/load.ts";
import { START_NODE } from "../../definition/model.ts";
import type { CoordinatorJob, WorkflowJob } from "../../store/jobs.ts";
import { jobHasEnded, type WorkflowStatus } from "../../store/statuses.ts";
import { attemptItem, type Changes, nodeItem } from "../changes.ts";
import { followWorkflow } from "../coordinator/ending.ts";
import type { Application } from "../library.ts";
import { addJob, appPathOf, type Origin } from "../new-job.ts";
import { reach } from "./flow.ts";

function applicationOf({ workflow, uri, properties, defaults }: LoadedWorkflow): Application {
  return { uri, definitions: [workflow], properties, defaults };
}

/** `adopt` is called before it starts, since it may end at once. */
export function createWorkflow(
  changes: Changes,
  app: LoadedWorkflow,
  origin: Origin,
  adopt?: (job: WorkflowJob) => void,
): WorkflowJob {
  const basics = { kind: "workflow", name: app.name, detail: { reached: 0 } } as const;
  const job = addJob<WorkflowJob>(changes, basics, applicationOf(app), origin);
  changes.moveJob(job, "RUNNING");
  adopt?.(job);
  reach(changes, job, START_NODE, "");
  return job;
}

/** Runs an ended workflow again under its id. `skip` names the nodes whose results stand, or is "done" for all that were OK. */
export function rerunWorkflow(
  changes: Changes,
  job: WorkflowJob,
  app: LoadedWorkflow,
  skip: readonly string[] | "done",
): void {
  const { store, library, now } = changes;
  const fromFailed = skip === "done";
  const names = fromFailed
    ? store.nodes.ofRun(job.key, job.revision).flatMap((node) => (node.status === "OK" ? node.name : []))
    : skip;
  const { status, endedAt } = job;
  store.revisions.update(store.revisions.get(job.key, job.revision), { ending: { status, endedAt } });
  const application = applicationOf(app);
  library.addRevision(job.key, job.revision + 1, application, now);
  store.jobs.update(job, {
    revision: job.revision + 1,
    name: app.name,
    appPath: appPathOf("workflow", application),
    startedAt: now,
    detail: { reached: 0, skip: names, fromFailed },
  });
  changes.moveJob(job, "PREP", `run ${job.revision}`);
  moveWorkflow(changes, job, "RUNNING");
  reach(changes, job, START_NODE, "");
}

/** Changes the status, and tells whatever started the job. */
function moveWorkflow(changes: Changes, job: WorkflowJob, status: WorkflowStatus, why?: string): void {
  changes.moveJob(job, status, why);
  if (job.parent === null) return;
  const parent = changes.store.jobs.get<WorkflowJob | CoordinatorJob>(job.parent);
  if (parent.kind === "coordinator") followWorkflow(changes, job);
  else if (jobHasEnded(status)) changes.wake(nodeItem(parent.key, job.parentPart as string));
}

/** Ends the job, and with it every branch that is still under way. */
export function endWorkflow(
  changes: Changes,
  job: WorkflowJob,
  status: "SUCCEEDED" | "KILLED" | "FAILED",
  why?: string,
): void {
  const { store } = changes;
  for (const node of store.nodes.unfinished(job.key, job.revision)) {
    changes.moveNode(node, "KILLED");
    changes.log(job.key, node.name, "KILLED");
    changes.wake(nodeItem(job.key, node.name));
    if (node.attempt !== null) endAttempt(changes, node.attempt);
    const child = node.child === null ? undefined : store.jobs.get<WorkflowJob>(node.child);
    if (child && !jobHasEnded(child.status)) endWorkflow(changes, child, "KILLED", `its parent is ${status}`);
  }
  if (why) changes.note(job, { reason: why });
  moveWorkflow(changes, job, status, why);
  changes.library.release(job);
}

/** Has the engine make sure that nothing of the attempt still runs. */
export function endAttempt(changes: Changes, key: number): void {
  const attempt = changes.store.attempts.get(key);
  if (attempt.status !== "OPEN") return;
  changes.store.attempts.update(attempt, { status: "ENDING" });
  changes.wake(attemptItem(attempt.job, key));
}

/** Programs that are running go on, and their results are recorded. Nothing new starts. */
export function suspendWorkflow(changes: Changes, job: WorkflowJob, why?: string): void {
  if (job.status !== "RUNNING") return;
  moveWorkflow(changes, job, "SUSPENDED", why);
  for (const node of changes.store.nodes.unfinished(job.key, job.revision)) {
    changes.wake(nodeItem(job.key, node.name));
    if (node.child !== null) suspendWorkflow(changes, changes.store.jobs.get(node.child));
  }
}

/** Also resumes the sub-workflows, which may have been suspended on their own. */
export function resumeWorkflow(changes: Changes, job: WorkflowJob): void {
  if (job.status === "SUSPENDED") moveWorkflow(changes, job, "RUNNING", "resumed");
  for (const node of changes.store.nodes.unfinished(job.key, job.revision)) {
    if (node.status === "START_MANUAL") changes.moveNode(node, "START_RETRY", { retries: 0, retryAt: null });
    changes.wake(nodeItem(job.key, node.name));
    if (node.child !== null) resumeWorkflow(changes, changes.store.jobs.get(node.child));
  }
}
