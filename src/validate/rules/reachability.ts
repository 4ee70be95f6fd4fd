// Oozie checks and runs only what can be reached from <start>, so none of this is an error.
import { reachable } from "../../definition/graph.ts";
import type { ActionNode, Workflow, WorkflowNode } from "../../definition/model.ts";
import { type Diagnostic, warning } from "../../diagnostics/diagnostic.ts";
import { didYouMean } from "../../diagnostics/near-names.ts";
import { quote } from "../../el/error.ts";

/** Each suggestion looks at every name, so only the first few findings get one. */
const MOST_SUGGESTIONS = 20;

export function suggestNode(name: string, workflow: Workflow, earlierFindings: number): string | undefined {
  return earlierFindings < MOST_SUGGESTIONS ? didYouMean(name, workflow.nodesByName.keys()) : undefined;
}

const known = new WeakMap<Workflow, ReadonlySet<WorkflowNode>>();

export function reachableNodes(workflow: Workflow): ReadonlySet<WorkflowNode> {
  const nodes = known.get(workflow) ?? reachable(workflow);
  known.set(workflow, nodes);
  return nodes;
}

export function reachableActions(workflow: Workflow): ActionNode[] {
  return [...reachableNodes(workflow)].filter((node) => node.kind === "action");
}

/** A wrong transition or a repeated name is an error already, and cuts off nodes that are not to blame. */
export function isBroken(workflow: Workflow): boolean {
  const { nodes, nodesByName } = workflow;
  const leadsNowhere = ({ transitions }: WorkflowNode): boolean =>
    transitions.some(({ value }) => !nodesByName.has(value));
  return nodes.length > nodesByName.size || [...reachableNodes(workflow)].some(leadsNowhere);
}

export function lintReachability(workflow: Workflow): Diagnostic[] {
  const live = reachableNodes(workflow);
  const dead = workflow.nodes.filter((node) => !live.has(node));
  if (dead.length === 0 || isBroken(workflow)) return [];
  const transitions = dead.flatMap((node) => node.transitions);
  const named = new Set(transitions.map(({ value }) => value));
  const dangling = transitions.filter(({ value }) => value !== "" && !workflow.nodesByName.has(value));
  return [
    ...dead.map(({ name, nameText, element, kind }) => {
      const why = named.has(name) ? "only unreachable nodes lead to it" : "no transition leads to it";
      const hint =
        kind === "end"
          ? "The workflow can never succeed. Lead its last step here."
          : "Lead a transition to it, or remove it.";
      return warning("unreachable-node", (nameText ?? element).span, `${quote(name)} never runs: ${why}`, { hint });
    }),
    ...dangling.map(({ value, span }, index) =>
      warning("dangling-transition", span, `there is no node named ${quote(value)}`, {
        hint:
          suggestNode(value, workflow, index) ??
          "Oozie accepts this only while nothing leads here. Correct it, or remove the node.",
      }),
    ),
  ];
}
