import type { DecisionNode, Workflow, WorkflowNode } from "../definition/model.ts";
import { javaTrim, type Text } from "../diagnostics/text.ts";
import { evaluateOffline, type Values } from "./values.ts";

/** The nodes that a run with these values may get to, in the order written. A decision that they settle goes one way. */
export function liveNodes(workflow: Workflow, values: Values): WorkflowNode[] {
  const live = new Set(workflow.nodes.slice(0, 1));
  for (const node of live) {
    for (const to of node.kind === "decision" ? possibleWays(node, values) : node.transitions) {
      const next = workflow.nodesByName.get(to.value);
      if (next) live.add(next);
    }
  }
  return workflow.nodes.filter((node) => live.has(node));
}

function possibleWays(decision: DecisionNode, values: Values): readonly Text[] {
  if (values.open) return decision.transitions;
  const ways: Text[] = [];
  for (const { predicate, to } of decision.cases) {
    const { value, varies } = evaluateOffline(predicate.value, "workflow", values);
    if (value === undefined || varies) ways.push(to);
    else if (javaTrim(value) === "true") return [...ways, to];
  }
  return [...ways, decision.default];
}
