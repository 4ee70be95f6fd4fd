// Every text of a workflow that Oozie evaluates, with what may be used there.
import { ACTION_TYPES } from "../definition/action-types.ts";
import { configurationWithGlobal, fieldsWithGlobal } from "../definition/global.ts";
import type { ActionNode, Workflow, WorkflowNode } from "../definition/model.ts";
import type { Text } from "../diagnostics/text.ts";
import { memoizeWeakly } from "../el/memoize.ts";
import { UNCLASSIFIED } from "../schedule/findings.ts";
import { child, textsIn } from "../xml/element.ts";
import { type Place, placesIn, textsOfEntries } from "./places.ts";

const IN_A_RUN = { scope: "workflow", oozieCode: "EL_ERROR" } as const;

/** Those that are evaluated at submission, and so in nodes that never run too. */
export const submissionPlaces: (workflow: Workflow) => Place[] = memoizeWeakly(findSubmissionPlaces);

function findSubmissionPlaces({ name, element, nodes }: Workflow): Place[] {
  const actions = nodes.filter((node) => node.kind === "action");
  const retries = actions.flatMap(({ retryMax, retryInterval, retryPolicy }) => [retryMax, retryInterval, retryPolicy]);
  const slas = [element, ...actions.map((action) => action.element)].flatMap((owner) => child(owner, "info") ?? []);
  return [
    ...placesIn([name], { scope: "workflow-submit", oozieCode: UNCLASSIFIED }),
    ...placesIn(retries, { scope: "workflow-submit", oozieCode: "E0703" }),
    ...slas.flatMap((sla) => placesIn(textsIn(sla), { scope: "workflow-sla", oozieCode: UNCLASSIFIED })),
  ];
}

/** A shared sub-workflow is visited from every application. */
const finderFor = memoizeWeakly((workflow: Workflow) =>
  memoizeWeakly((node: WorkflowNode) => findPlaces(node, workflow)),
);

/** Those that are evaluated when a run gets to the node. */
export function nodePlaces(node: WorkflowNode, workflow: Workflow): Place[] {
  return finderFor(workflow)(node);
}

function findPlaces(node: WorkflowNode, workflow: Workflow): Place[] {
  if (node.kind === "action") return actionPlaces(node, workflow);
  if (node.kind === "kill") return placesIn([node.message], { scope: "workflow" });
  return placesIn(node.kind === "decision" ? node.cases.map(({ predicate }) => predicate) : [], IN_A_RUN);
}

function actionPlaces(action: ActionNode, workflow: Workflow): Place[] {
  const { body } = action;
  const globals = workflow.global ? [workflow.global] : [];
  const fields = fieldsWithGlobal(body, globals);
  const configuration = textsOfEntries(configurationWithGlobal(body, globals));
  return [
    ...fields.flatMap((field) => placesIn(textsIn(field), IN_A_RUN)),
    ...placesIn(configuration, { ...IN_A_RUN, expandsLater: body.name === "sub-workflow" }),
    ...placesIn(credentialTexts(action, workflow), { scope: "workflow-submit" }),
  ];
}

/** Only an action with a launcher reads its credentials. */
function credentialTexts({ cred, body }: ActionNode, { credentials }: Workflow): Text[] {
  if (!cred || ACTION_TYPES.get(body.name)?.resourceManager !== "required") return [];
  const names = cred.value.toLowerCase().split(",");
  const used = credentials.filter(({ name }) => names.includes(name.value.toLowerCase()));
  return used.flatMap(({ properties }) => textsOfEntries(properties));
}
