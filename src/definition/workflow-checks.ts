import type { Properties } from "../config/properties.ts";
import type { Site } from "../config/site.ts";
import { type Diagnostic, error, warning } from "../diagnostics/diagnostic.ts";
import { memoizeWeakly } from "../el/memoize.ts";
import { attribute } from "../xml/element.ts";
import { checkActionType, findMissingAddresses, type MissingAddress } from "./action-checks.ts";
import { checkForksAndJoins } from "./fork-join.ts";
import type { ActionNode, Workflow, WorkflowNode } from "./model.ts";
import { retryPolicy } from "./retry.ts";
import { checkTransitions } from "./transition-checks.ts";

const VALIDATE_FORK_JOIN = "oozie.wf.validate.ForkJoin";
const MAX_LENGTH = "oozie.service.WorkflowAppService.WorkflowDefinitionMaxLength";

/** All that can be worked out without properties or settings. */
interface Analysis {
  readonly faults: readonly Diagnostic[];
  readonly forkJoinFaults: readonly Diagnostic[];
  readonly missingAddresses: readonly MissingAddress[];
  readonly retrying: readonly ActionNode[];
  readonly bytes: number;
}

// A backlog submits one workflow a thousand times a second.
const analysisOf = memoizeWeakly(analyse);

/**
 * Oozie's submission checks beyond the schema, in its order. `properties` hold the defaults of `<parameters>`, and are
 * undefined when they are not known.
 */
export function checkWorkflow(workflow: Workflow, properties: Properties | undefined, site: Site): Diagnostic[] {
  const analysis = analysisOf(workflow);
  const retries = properties
    ? analysis.retrying.flatMap((node) => retryPolicy(node, properties, site).problem ?? [])
    : [];
  // A sub-workflow may take its addresses from its parent's <global>.
  const mayInherit = properties?.has("oozie.wf.parent.id");
  return [
    ...retries.filter(({ oozieCode }) => oozieCode === "E0703"),
    ...analysis.faults,
    ...(validatesForks(workflow, properties, site) ? analysis.forkJoinFaults : []),
    ...analysis.missingAddresses.flatMap(({ diagnostic, isSetBy }) => (mayInherit || isSetBy(site) ? [] : diagnostic)),
    ...checkLength(workflow, analysis.bytes, site.integer(MAX_LENGTH)),
  ];
}

function analyse(workflow: Workflow): Analysis {
  const actions = workflow.nodes.filter((node) => node.kind === "action");
  const transitions = checkTransitions(workflow);
  const hasDuplicates = workflow.nodesByName.size < workflow.nodes.length;
  return {
    faults: [
      ...checkName(workflow),
      ...workflow.nodes.flatMap((node) => checkNode(node, workflow)),
      ...transitions.diagnostics,
    ],
    // With a cycle or two nodes of one name, the shape that was meant is anyone's guess.
    forkJoinFaults: transitions.hasCycle || hasDuplicates ? [] : checkForksAndJoins(workflow, transitions),
    missingAddresses: findMissingAddresses(actions, workflow),
    retrying: actions.filter((node) => node.retryMax ?? node.retryInterval ?? node.retryPolicy),
    bytes: Buffer.byteLength(workflow.source.text),
  };
}

function checkName({ element, name }: Workflow): Diagnostic[] {
  if (attribute(element, "name")?.value !== "") return [];
  return [error("empty-name", name.span, "the workflow's name is empty", { hint: "Give it a name." })];
}

/** These apply to nodes that cannot be reached, too. */
function checkNode(node: WorkflowNode, workflow: Workflow): Diagnostic[] {
  const { name, nameText } = node;
  if (!nameText) return [];
  const unsupported = node.kind === "action" && checkActionType(node, workflow);
  const diagnostics = unsupported ? [unsupported] : [];
  const first = workflow.nodesByName.get(name) as WorkflowNode;
  if (first !== node) {
    const { line } = workflow.source.position(first.element.span.start);
    const advice = { hint: `The first is on line ${line}. Rename one of them.`, oozieCode: "E0705" };
    diagnostics.push(error("duplicate-node", nameText.span, `two nodes are named "${name}"`, advice));
  }
  const toItself = name !== "" && node.transitions.find(({ value }) => value === name);
  if (toItself) {
    const advice = { hint: "Go to another node. To try an action again, give it retry-max.", oozieCode: "E0706" };
    diagnostics.push(error("cycle", toItself.span, `"${name}" goes to itself`, advice));
  }
  return diagnostics;
}

function validatesForks({ parameters }: Workflow, properties: Properties | undefined, site: Site): boolean {
  const setting = properties
    ? properties.get(VALIDATE_FORK_JOIN)
    : parameters.find(({ name }) => name.value === VALIDATE_FORK_JOIN)?.value?.value;
  return setting?.trim().toLowerCase() !== "false" && site.flag("oozie.validate.ForkJoin");
}

function checkLength({ element }: Workflow, bytes: number, limit: number): Diagnostic[] {
  if (bytes <= limit) return [];
  const message = `the workflow has ${bytes} bytes, and Apache Oozie refuses more than ${limit}`;
  const hint = `Split it into sub-workflows, or raise ${MAX_LENGTH} on the server and under "site" in the settings.`;
  return [warning("definition-length", element.span, message, { hint, oozieCode: "E0736" })];
}
