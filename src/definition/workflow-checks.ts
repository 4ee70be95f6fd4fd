// What Oozie checks when a workflow is submitted, beyond its schema.
import type { Properties } from "../config/properties.ts";
import type { Site } from "../config/site.ts";
import { type Diagnostic, error, warning } from "../diagnostics/diagnostic.ts";
import { didYouMean } from "../diagnostics/near-names.ts";
import { ACTION_TYPES } from "./action-types.ts";
import { checkForksAndJoins } from "./fork-join.ts";
import { fieldsWithGlobal } from "./global.ts";
import { type ActionNode, START_NODE, type Workflow, type WorkflowNode } from "./model.ts";
import { pathText } from "./paths.ts";
import { retryPolicy } from "./retry.ts";

const MAX_NAME_LENGTH = 128;

interface Structure {
  readonly mistakes: readonly Diagnostic[];
  readonly forkMistakes: readonly Diagnostic[];
  /** For each element that Oozie requires, the first action that lacks it. */
  readonly lacking: ReadonlyMap<"name-node" | "resource-manager", ActionNode>;
  readonly retrying: readonly ActionNode[];
  readonly bytes: number;
}

// What does not depend on properties is worked out once: a backlog submits one workflow a thousand times a second.
const structures = new WeakMap<Workflow, Structure>();

/** `properties` is undefined when they are not known. */
export function checkWorkflow(workflow: Workflow, properties: Properties | undefined, site: Site): Diagnostic[] {
  const structure = structures.get(workflow) ?? structureOf(workflow);
  structures.set(workflow, structure);
  const checksForks =
    site.flag("oozie.validate.ForkJoin") && properties?.get("oozie.wf.validate.ForkJoin")?.toLowerCase() !== "false";
  const retries = properties
    ? structure.retrying.flatMap((node) => retryPolicy(node, properties, site).problem ?? [])
    : [];
  return [
    ...structure.mistakes,
    ...(checksForks ? structure.forkMistakes : []),
    ...retries.filter(({ oozieCode }) => oozieCode === "E0703"),
    ...dependingOnTheServer(workflow, structure, properties, site),
  ];
}

function structureOf(workflow: Workflow): Structure {
  const { reachable, mistakes: onTheWay } = walk(workflow);
  const ofNodes = workflow.nodes.flatMap((node) => checkNode(node, workflow));
  const tooLong = reachable.filter(({ name }) => name.length > MAX_NAME_LENGTH).map(nameTooLong);
  // With a part missing, which the schema check reports, the graph is not the one that was meant.
  const isWhole =
    reachable.length > 0 &&
    reachable.every(({ transitions }) => transitions.every(({ value }) => workflow.nodesByName.has(value)));
  const isSound = isWhole && onTheWay.length === 0 && !ofNodes.some(({ rule }) => rule !== "unknown-action-type");
  const actions = workflow.nodes.filter((node) => node.kind === "action");
  return {
    mistakes: [...ofNodes, ...tooLong, ...onTheWay],
    forkMistakes: isSound ? checkForksAndJoins(workflow, reachable) : [],
    lacking: lackingIn(workflow, actions),
    retrying: actions.filter((node) => node.retryMax ?? node.retryInterval ?? node.retryPolicy),
    bytes: Buffer.byteLength(workflow.source.text),
  };
}

/** These hold for nodes that are never reached too. */
function checkNode(node: WorkflowNode, { nodesByName }: Workflow): Diagnostic[] {
  const mistakes = node.transitions
    .filter(({ value }) => value === node.name && value !== "")
    .map((to) =>
      error("cycle", to.span, `"${node.name}" leads to itself`, {
        oozieCode: "E0706",
        hint: "A workflow cannot loop. To try an action again, give it retry-max.",
      }),
    );
  const first = nodesByName.get(node.name);
  if (first && first !== node && node.nameText?.value) {
    const { line } = first.element.span.source.position(first.element.span.start);
    const advice = { oozieCode: "E0705", hint: "Rename one of them." };
    mistakes.push(
      error("duplicate-node", node.nameText.span, `there is already a node "${node.name}", on line ${line}`, advice),
    );
  }
  if (node.kind === "action" && node.body !== node.element && !ACTION_TYPES.has(node.body.name)) {
    const hint =
      didYouMean(node.body.name, ACTION_TYPES.keys()) ?? `The types are ${[...ACTION_TYPES.keys()].sort().join(", ")}.`;
    mistakes.push(
      error("unknown-action-type", node.body.span, `<${node.body.name}> is not a type of action`, {
        oozieCode: "E0723",
        hint,
      }),
    );
  }
  return mistakes;
}

function nameTooLong({ name, nameText, element }: WorkflowNode): Diagnostic {
  const message = `a node's name may have ${MAX_NAME_LENGTH} characters, and this has ${name.length}`;
  return error("node-name", (nameText ?? element).span, message, { oozieCode: "E0724", hint: "Shorten it." });
}

/** Depth first from the start, on a stack of its own, finding cycles and transitions to nowhere. */
function walk({ nodesByName }: Workflow): { reachable: WorkflowNode[]; mistakes: Diagnostic[] } {
  const start = nodesByName.get(START_NODE);
  const path = start ? [{ node: start, next: 0 }] : [];
  const depths = new Map(path.map(({ node }): [WorkflowNode, number | undefined] => [node, 0]));
  const mistakes: Diagnostic[] = [];
  for (let top = path.at(-1); top; top = path.at(-1)) {
    const to = top.node.transitions[top.next++];
    const target = to && nodesByName.get(to.value);
    if (!to) {
      depths.set(top.node, undefined);
      path.pop();
    } else if (!target) {
      const hint = didYouMean(to.value, nodesByName.keys()) ?? "Name a node of this workflow, or add that one.";
      if (to.value !== "")
        mistakes.push(
          error("unknown-transition", to.span, `there is no node "${to.value}"`, { oozieCode: "E0708", hint }),
        );
    } else if (!depths.has(target)) {
      depths.set(target, path.length);
      path.push({ node: target, next: 0 });
    } else if (depths.get(target) !== undefined && target !== top.node) {
      const circle = pathText([...path.slice(depths.get(target)).map(({ node }) => node.name), target.name]);
      const hint = "A workflow cannot loop. Lead this somewhere else, or repeat the work with a sub-workflow.";
      mistakes.push(error("cycle", to.span, `this closes a cycle: ${circle}`, { oozieCode: "E0707", hint }));
    }
  }
  return { reachable: [...depths.keys()], mistakes };
}

function lackingIn({ global }: Workflow, actions: readonly ActionNode[]): Structure["lacking"] {
  const lacking = new Map<"name-node" | "resource-manager", ActionNode>();
  for (const node of actions.filter(({ body }) => ACTION_TYPES.get(body.name)?.nameNode === "required").reverse()) {
    const names = fieldsWithGlobal(node.body, global ? [global] : []).map(({ name }) => name);
    if (!names.includes("name-node")) lacking.set("name-node", node);
    if (!names.includes("resource-manager") && !names.includes("job-tracker")) lacking.set("resource-manager", node);
  }
  return lacking;
}

/** Apache Oozie refuses these unless its server is set up for them. Here they run. */
function dependingOnTheServer(
  workflow: Workflow,
  { lacking, bytes }: Structure,
  properties: Properties | undefined,
  site: Site,
): Diagnostic[] {
  const defaults = {
    "name-node": site.text("oozie.actions.default.name-node"),
    "resource-manager":
      site.text("oozie.actions.default.resource-manager") || site.text("oozie.actions.default.job-tracker"),
  };
  // A sub-workflow may take them from its parent's <global>.
  const mayInherit = properties?.has("oozie.wf.parent.id");
  const found = [...lacking].flatMap(([name, node]) => {
    if (defaults[name] || mayInherit) return [];
    const element = name === "resource-manager" && workflow.version !== "1.0" ? "job-tracker" : name;
    const hint = `Add <${element}> to the action or to <global>. If your server has a default, set oozie.actions.default.${element} in the site settings.`;
    return warning(
      "no-cluster-address",
      node.body.span,
      `"${node.name}" has no <${element}>, without which Apache Oozie refuses the workflow`,
      { hint },
    );
  });
  const limit = site.integer("oozie.service.WorkflowAppService.WorkflowDefinitionMaxLength");
  if (bytes <= limit) return found;
  const hint =
    "Split it into sub-workflows. If your server allows more, set oozie.service.WorkflowAppService.WorkflowDefinitionMaxLength in the site settings.";
  return [
    ...found,
    warning(
      "definition-length",
      workflow.element.span,
      `this workflow has ${bytes} bytes, and Apache Oozie refuses more than ${limit}`,
      { hint },
    ),
  ];
}
