// wf:actionData gives an empty value, and no error, when there is nothing to give.
import { startNode, successors } from "../../definition/graph.ts";
import type { Workflow, WorkflowNode } from "../../definition/model.ts";
import { type Diagnostic, warning } from "../../diagnostics/diagnostic.ts";
import { quote } from "../../el/error.ts";
import { child } from "../../xml/element.ts";
import { callsIn, literalArgument, type PlacedCall } from "./expression-uses.ts";
import { isBroken, reachableNodes, suggestNode } from "./reachability.ts";

const CAN_CAPTURE = new Set(["java", "shell", "ssh"]);
const HAS_NO_DATA = new Set(["email", "fs", "sub-workflow"]);

type Problem = readonly [why: string, hint: string];

export function lintActionData(workflow: Workflow): Diagnostic[] {
  if (!workflow.source.text.includes("wf:actionData")) return [];
  const precedes = isBroken(workflow) ? () => true : precedence(workflow);
  const findings: Diagnostic[] = [];
  for (const reader of reachableNodes(workflow)) {
    for (const call of reader.kind === "start" ? [] : callsIn(reader.element, "wf:actionData")) {
      const name = literalArgument(call, 0);
      if (!name) continue;
      const target = workflow.nodesByName.get(name.value);
      const problem: Problem | undefined = !target
        ? [
            "there is no such node",
            suggestNode(name.value, workflow, findings.length) ?? "Name an action that runs earlier.",
          ]
        : precedes(target, reader)
          ? withoutData(target, call)
          : [
              `it does not run before ${quote(reader.name)}`,
              "Name an action that runs earlier, and not in another path of a fork.",
            ];
      if (!problem) continue;
      findings.push(
        warning("empty-action-data", name.span, `the data of ${quote(name.value)} is always empty: ${problem[0]}`, {
          hint: problem[1],
        }),
      );
    }
  }
  return findings;
}

function withoutData(node: WorkflowNode, { text, end }: PlacedCall): Problem | undefined {
  const type = node.kind === "action" ? node.body.name : node.kind;
  if (node.kind !== "action" || HAS_NO_DATA.has(type)) {
    return [`<${type}> has no output`, "Only shell, java and ssh actions can capture output."];
  }
  // Oozie fills in this one key by itself.
  if (!CAN_CAPTURE.has(type) || child(node.body, "capture-output") || /^\W*hadoopJobs/.test(text.value.slice(end)))
    return undefined;
  return ["it captures no output", `Add <capture-output/> at the end of its <${type}>.`];
}

/** Whether some path leads from one node to another. With a bit for each node, one pass answers every question. */
function precedence(workflow: Workflow): (earlier: WorkflowNode, later: WorkflowNode) => boolean {
  const live = [...reachableNodes(workflow)];
  const bits = new Map(live.map((node, index) => [node, 1n << BigInt(index)]));
  const unseen = new Map<WorkflowNode, number>();
  for (const target of live.flatMap((node) => successors(workflow, node)))
    unseen.set(target, (unseen.get(target) ?? 0) + 1);
  const ancestors = new Map<WorkflowNode, bigint>();
  const ordered = new Set([startNode(workflow)]);
  for (const node of ordered) {
    const passed = (ancestors.get(node) ?? 0n) | (bits.get(node) ?? 0n);
    for (const target of successors(workflow, node)) {
      ancestors.set(target, (ancestors.get(target) ?? 0n) | passed);
      unseen.set(target, (unseen.get(target) ?? 0) - 1);
      if (unseen.get(target) === 0) ordered.add(target);
    }
  }
  // What lies in or behind a cycle has no order.
  return (earlier, later) => !ordered.has(later) || ((ancestors.get(later) ?? 0n) & (bits.get(earlier) ?? 0n)) !== 0n;
}
