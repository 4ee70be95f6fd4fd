import { type Diagnostic, error } from "../diagnostics/diagnostic.ts";
import { didYouMean } from "../diagnostics/near-names.ts";
import type { Text } from "../diagnostics/text.ts";
import { attribute } from "../xml/element.ts";
import { describePath, runWalk, type Step, startNode, type Walk } from "./graph.ts";
import type { Workflow, WorkflowNode } from "./model.ts";
import { excerpt, NODE_NAME } from "./schema/values.ts";

const MAX_NAME_LENGTH = 128;
/** Each search for a near name looks at every node. */
const MAX_NEAR_NAME_SEARCHES = 100;

export interface TransitionCheck {
  readonly diagnostics: Diagnostic[];
  readonly reached: ReadonlySet<WorkflowNode>;
  readonly hasCycle: boolean;
  /** Whether some transition leads to no other node, so that the shape of the graph is only partly known. */
  readonly hasLooseEnds: boolean;
}

/** Depth first from the start, like Oozie, so that the first finding is the one that it reports. */
export function checkTransitions(workflow: Workflow): TransitionCheck {
  const diagnostics: Diagnostic[] = [];
  const reached = new Set<WorkflowNode>();
  const onPath = new Set<WorkflowNode>();
  let [hasCycle, hasLooseEnds] = [false, false];
  let written: Set<string | undefined> | undefined;

  function unknownTarget(node: WorkflowNode, to: Text): void {
    // A malformed name, or a node whose element is misspelt, is the schema's to report.
    written ??= new Set(workflow.element.children.map((element) => attribute(element, "name")?.value));
    if (!NODE_NAME.test(to.value) || written.has(to.value)) return;
    const near = diagnostics.length < MAX_NEAR_NAME_SEARCHES ? nearNode(workflow, node, to) : undefined;
    const from = node.kind === "start" ? "<start>" : `"${node.name}"`;
    const hint = near ?? "Add a node of that name, or go to one that exists.";
    const message = `${from} goes to "${to.value}", but no node has that name`;
    diagnostics.push(error("unknown-transition", to.span, message, { hint, oozieCode: "E0708" }));
  }

  function* visit(step: Step): Walk<void> {
    const { node } = step;
    reached.add(node);
    onPath.add(node);
    if (node.nameText && node.name.length > MAX_NAME_LENGTH) diagnostics.push(longName(node.nameText));
    for (const via of node.transitions) {
      const target = workflow.nodesByName.get(via.value);
      if (!target || target === node) {
        hasLooseEnds = true;
        if (!target) unknownTarget(node, via);
      } else if (onPath.has(target)) {
        hasCycle = true;
        diagnostics.push(cycle(via, { node: target, via, previous: step }));
      } else if (!reached.has(target)) yield visit({ node: target, via, previous: step });
    }
    onPath.delete(node);
  }

  runWalk(visit({ node: startNode(workflow) }));
  return { diagnostics, reached, hasCycle, hasLooseEnds };
}

/** A hint that names the node which `from` probably meant by `to`. */
function nearNode(workflow: Workflow, from: WorkflowNode, to: Text): string | undefined {
  const others = workflow.nodes.filter((node) => node !== from && node.kind !== "start");
  return didYouMean(
    to.value,
    others.map(({ name }) => name),
  );
}

function longName(name: Text): Diagnostic {
  const message = `the node name ${excerpt(name.value)} has ${name.value.length} characters`;
  return error("node-name", name.span, message, { hint: `Use at most ${MAX_NAME_LENGTH}.`, oozieCode: "E0724" });
}

function cycle(via: Text, step: Step): Diagnostic {
  return error("cycle", via.span, `the workflow loops: ${describePath(step, step.node)}`, {
    hint: "No node may be reached twice. To try an action again, give it retry-max; to repeat, call a sub-workflow.",
    oozieCode: "E0707",
  });
}
