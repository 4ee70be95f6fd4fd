// Failures that nobody hears of.
import { startNode, successors } from "../../definition/graph.ts";
import type { ActionNode, Workflow, WorkflowNode } from "../../definition/model.ts";
import { type Diagnostic, warning } from "../../diagnostics/diagnostic.ts";
import { quote } from "../../el/error.ts";
import { childText } from "../../xml/element.ts";
import { isBroken, reachableActions, reachableNodes } from "./reachability.ts";
import { groupBy } from "./sample.ts";

const TELLS_SOMEONE = /mail|alert|alarm|notif|slack|pager/i;

export function lintErrorPaths(workflow: Workflow): Diagnostic[] {
  if (isBroken(workflow)) return [];
  const actions = reachableActions(workflow);
  const swallowing = actions.filter(
    (action) => workflow.nodesByName.get(action.error.value)?.kind === "end" && !isOptional(action),
  );
  return [...swallowing.map(errorToEnd), ...bypassedAlerts(workflow, actions)];
}

function errorToEnd({ name, error }: ActionNode): Diagnostic {
  return warning("error-to-end", error.span, `when ${quote(name)} fails, the workflow ends as SUCCEEDED`, {
    hint: "Lead the error to a <kill> node, so that the job fails and can be rerun.",
  });
}

function isAlert(node: WorkflowNode): boolean {
  if (node.kind !== "action") return false;
  const { body, name } = node;
  const program = childText(body, "app-path") ?? childText(body, "exec");
  return body.name === "email" || TELLS_SOMEONE.test(`${name} ${program?.value.split("/").slice(-2) ?? ""}`);
}

/** A last notification or tidying up, whose failure need not undo the work. */
function isOptional(action: ActionNode): boolean {
  const { body, ok, error, name } = action;
  const tidies =
    /clean/i.test(name) || (body.name === "fs" && body.children.every((command) => command.name === "delete"));
  return ok.value === error.value && (tidies || isAlert(action));
}

/** A comment beside the transition that speaks of the alert shows that it was thought of. */
function isExplained({ body, element }: ActionNode): boolean {
  const comments = element.extent.source.text.slice(body.extent.end, element.extent.end).match(/<!--[^<]*-->/g) ?? [];
  return comments.some((comment) => TELLS_SOMEONE.test(comment));
}

/** `from`, and all that `next` leads to from there. */
function closure(from: Iterable<WorkflowNode>, next: (node: WorkflowNode) => WorkflowNode[]): Set<WorkflowNode> {
  const found = new Set(from);
  for (const node of found) for (const target of next(node)) found.add(target);
  return found;
}

function bypassedAlerts(workflow: Workflow, actions: readonly ActionNode[]): Diagnostic[] {
  const main = closure([startNode(workflow)], (node) =>
    successors(workflow, node).slice(0, node.kind === "action" ? 1 : undefined),
  );
  const handlers = [...reachableNodes(workflow)].filter((node) => !main.has(node));
  const edges = handlers.flatMap((from) => successors(workflow, from).map((to) => ({ from, to })));
  const edgesInto = groupBy(edges, ({ to }) => to);
  const before = (node: WorkflowNode): WorkflowNode[] => edgesInto.get(node)?.map(({ from }) => from) ?? [];
  const alerting = closure(handlers.filter(isAlert), before);
  // An error that leads back to the main path has been dealt with.
  const recovering = closure(
    [...main].filter(({ kind }) => kind !== "kill"),
    before,
  );

  const steps = actions.filter((action) => main.has(action));
  const leadsInto = (nodes: ReadonlySet<WorkflowNode>, { error }: ActionNode): boolean =>
    nodes.has(workflow.nodesByName.get(error.value) as WorkflowNode);
  const heard = steps.filter((action) => leadsInto(alerting, action));
  const silent = steps.filter(
    (action) =>
      !leadsInto(alerting, action) && !leadsInto(recovering, action) && !isAlert(action) && !isExplained(action),
  );
  const [usual] = [...groupBy(heard, ({ error }) => error.value)].sort(([, a], [, b]) => b.length - a.length)[0] ?? [];
  if (usual === undefined || heard.length < silent.length) return [];
  return silent.map(({ name, error }) =>
    warning(
      "bypassed-alert",
      error.span,
      `when ${quote(name)} fails, nobody is told: other actions go to ${quote(usual)}`,
      {
        hint: `Write <error to="${usual}"/>.`,
      },
    ),
  );
}
