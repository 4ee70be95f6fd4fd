// How control moves through the graph.
import type { WorkflowNode } from "../../definition/model.ts";
import type { WorkflowJob } from "../../store/jobs.ts";
import type { NodeRow } from "../../store/nodes.ts";
import { type Changes, nodeItem } from "../changes.ts";
import { endWorkflow, suspendWorkflow } from "./lifecycle.ts";

export function definitionOf({ library }: Changes, job: WorkflowJob, name: string): WorkflowNode {
  return library.workflow(job).nodesByName.get(name) as WorkflowNode;
}

function typeOf(node: WorkflowNode): string {
  if (node.kind === "action") return node.body.name;
  return node.kind === "decision" ? "switch" : `:${node.kind.toUpperCase()}:`;
}

/** A path of the run arrives at a node. */
export function reach(changes: Changes, job: WorkflowJob, name: string, branch: string): void {
  const definition = definitionOf(changes, job, name);
  if (definition.kind === "join" && branch === "") {
    endWorkflow(changes, job, "FAILED", `E0720: join "${name}" was reached with no fork open`);
  } else if (definition.kind === "join" && !closePath(changes, job, branch)) {
    failIfStuck(changes, job);
  } else if (changes.store.nodes.get(job.key, job.revision, name)) {
    // Two branches that fail often share one alert. It runs once, and the first path carries on from it.
    changes.note(job, { reachedTwice: name });
    failIfStuck(changes, job);
  } else {
    const within = definition.kind === "join" ? branch.slice(0, branch.lastIndexOf("/")) : branch;
    addNode(changes, job, definition, within);
  }
}

/** Goes on from a node that has ended. */
export function leave(changes: Changes, job: WorkflowJob, node: NodeRow): void {
  reach(changes, job, node.transition as string, node.branch);
}

export function openFork(changes: Changes, job: WorkflowJob, fork: NodeRow, paths: readonly string[]): void {
  const branch = `${fork.branch}/${fork.position}`;
  const distinct = [...new Set(paths)];
  changes.note(job, { openPaths: { ...job.detail.openPaths, [branch]: distinct.length } });
  for (const name of distinct) if (job.endedAt === null) reach(changes, job, name, branch);
}

/** Whether this was the last path of its fork. */
function closePath(changes: Changes, job: WorkflowJob, branch: string): boolean {
  const { [branch]: open = 1, ...others } = job.detail.openPaths ?? {};
  changes.note(job, { openPaths: open > 1 ? { ...others, [branch]: open - 1 } : others });
  return open === 1;
}

/** A join never fires once one of its paths has merged into another. */
function failIfStuck(changes: Changes, job: WorkflowJob): void {
  const { reachedTwice } = job.detail;
  if (reachedTwice === undefined || changes.store.nodes.unfinished(job.key, job.revision).length > 0) return;
  endWorkflow(changes, job, "FAILED", `E0709: node "${reachedTwice}" was reached twice`);
}

function addNode(changes: Changes, job: WorkflowJob, definition: WorkflowNode, branch: string): void {
  const { name, kind } = definition;
  const suspends = isSuspendPoint(changes, job, definition);
  // These two have nothing to do, and so need no step of their own.
  const isPassed = (kind === "start" || kind === "end") && job.status === "RUNNING" && !suspends;
  const transition = isPassed ? (definition.transitions[0]?.value ?? null) : null;
  changes.note(job, { reached: job.detail.reached + 1 });
  changes.store.nodes.insert({
    job: job.key,
    run: job.revision,
    name,
    position: job.detail.reached,
    type: typeOf(definition),
    status: isPassed ? "OK" : "PREP",
    branch,
    transition,
    attempt: null,
    child: null,
    retries: 0,
    userRetries: 0,
    retryAt: null,
    errorCode: null,
    errorMessage: null,
    startedAt: isPassed ? changes.now : null,
    endedAt: isPassed ? changes.now : null,
    detail: {},
  });
  if (transition !== null) reach(changes, job, transition, branch);
  else if (isPassed) endWorkflow(changes, job, "SUCCEEDED");
  else changes.wake(nodeItem(job.key, name));
  if (suspends) suspendWorkflow(changes, job, `oozie.suspend.on.nodes names "${name}"`);
}

function isSuspendPoint({ library }: Changes, job: WorkflowJob, { name, kind }: WorkflowNode): boolean {
  const names = library.application(job).properties.get("oozie.suspend.on.nodes");
  if (names === undefined || kind === "start" || job.detail.skip?.includes(name)) return false;
  return names === "*" || names.split(/\s*,\s*/).includes(name);
}
