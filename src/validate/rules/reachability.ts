// Oozie checks and runs only what can be reached from <start>, so none of this is an error.
import { reachable } from "../../definition/graph.ts";
import type { ActionNode, Workflow, WorkflowNode } from "../../definition/model.ts";
import { type Diagnostic, warning } from "../../diagnostics/diagnostic.ts";
import { didYouMean } from "../../diagnostics/near-names.ts";
import { quote } from "../../el/error.ts";
import { memoizeWeakly } from "../../el/memoize.ts";

/** Each suggestion looks at every name, so only the first few findings get one. */
const MOST_SUGGESTIONS = 20;
const MOST_NAMED = 5;

export function suggestNode(name: string, workflow: Workflow, earlierFindings: number): string | undefined {
  return earlierFindings < MOST_SUGGESTIONS ? didYouMean(name, workflow.nodesByName.keys()) : undefined;
}

export const reachableNodes: (workflow: Workflow) => ReadonlySet<WorkflowNode> = memoizeWeakly(reachable);

export const reachableActions: (workflow: Workflow) => readonly ActionNode[] = memoizeWeakly((workflow) =>
  [...reachableNodes(workflow)].filter((node) => node.kind === "action"),
);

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
    ...Array.from(deadBranches(dead, named, workflow), ([{ name, nameText, element, kind }, behind]) => {
      const why = named.has(name) ? "only unreachable nodes lead to it" : "no transition leads to it";
      const hint =
        kind === "end"
          ? "The workflow can never succeed. Lead its last step here."
          : `Lead a transition to it, or remove it.${describeBehind(behind)}`;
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

/** The first node of each dead branch, with those that only it leads to. A dead <end> is news of its own. */
function deadBranches(
  dead: readonly WorkflowNode[],
  named: ReadonlySet<string>,
  { nodesByName }: Workflow,
): Map<WorkflowNode, WorkflowNode[]> {
  const left = new Set(dead);
  const branches = new Map<WorkflowNode, WorkflowNode[]>();
  // What remains after the nodes that nothing names are loops.
  for (const head of [...dead.filter(({ name }) => !named.has(name)), ...dead]) {
    if (!left.delete(head)) continue;
    const branch = [head];
    for (const { transitions } of branch) {
      for (const { value } of transitions) {
        const next = nodesByName.get(value);
        if (next && next.kind !== "end" && left.delete(next)) branch.push(next);
      }
    }
    branches.set(head, branch.slice(1));
  }
  return branches;
}

function describeBehind(nodes: readonly WorkflowNode[]): string {
  if (nodes.length === 0) return "";
  const names = nodes.slice(0, MOST_NAMED).map(({ name }) => quote(name));
  const more = nodes.length > names.length ? ` and ${nodes.length - names.length} more` : "";
  return ` Cut off with it: ${names.join(", ")}${more}.`;
}
