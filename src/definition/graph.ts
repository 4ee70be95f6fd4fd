// Walks over a workflow's transitions. None recurses, since a chain may be thousands of nodes long.
import type { Text } from "../diagnostics/text.ts";
import type { Workflow, WorkflowNode } from "./model.ts";

/** One step of a path: a node, and how it was reached. */
export interface Step {
  readonly node: WorkflowNode;
  /** The transition that was taken. Both are absent at the start of a walk. */
  readonly via?: Text;
  readonly previous?: Step;
}

export function startNode(workflow: Workflow): WorkflowNode {
  return workflow.nodes[0] as WorkflowNode;
}

/** The nodes that this one leads to. Transitions to no node are left out. */
export function successors(workflow: Workflow, node: WorkflowNode): WorkflowNode[] {
  return node.transitions.flatMap(({ value }) => workflow.nodesByName.get(value) ?? []);
}

/** `from` and all that it leads to, nearest first. */
export function reachable(workflow: Workflow, from: WorkflowNode = startNode(workflow)): Set<WorkflowNode> {
  const reached = new Set([from]);
  for (const node of reached) for (const next of successors(workflow, node)) reached.add(next);
  return reached;
}

const PATH_LENGTH = 10;

/** "a -> b -> c", from the latest earlier visit of `from` or else the start. A long path keeps its two ends. */
export function describePath(last: Step, from?: WorkflowNode): string {
  const names = [last.node.name];
  let step = last.previous;
  for (; step && step.node !== from && names.length < PATH_LENGTH; step = step.previous) names.push(step.node.name);
  if (step && step.node !== from) names.push("...");
  if (step && from) names.push(from.name);
  return names.reverse().join(" -> ");
}

/** A walk written as if it recursed: it yields each inner walk, and is sent that walk's result. */
export type Walk<Result> = Generator<Walk<Result>, Result, Result>;

export function runWalk<Result>(walk: Walk<Result>): void {
  const stack = [walk];
  let result: Result | undefined;
  for (let top = stack.at(-1); top; top = stack.at(-1)) {
    const state = top.next(result as Result);
    if (state.done) {
      result = state.value;
      stack.pop();
    } else stack.push(state.value);
  }
}
