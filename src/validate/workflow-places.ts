// Every text of a workflow that Oozie evaluates, with what may be used there.
import { propertyEntries } from "../config/configuration-file.ts";
import type { PropertyEntry } from "../config/properties.ts";
import { ACTION_TYPES } from "../definition/action-types.ts";
import type { ActionNode, Workflow, WorkflowNode } from "../definition/model.ts";
import type { Text } from "../diagnostics/text.ts";
import { UNCLASSIFIED } from "../schedule/findings.ts";
import { child, textsIn, type XmlElement } from "../xml/element.ts";
import { type Place, placesIn, textsOfEntries } from "./places.ts";

const IN_A_RUN = { scope: "workflow", oozieCode: "EL_ERROR" } as const;
const RESOURCE_MANAGER = ["resource-manager", "job-tracker"];

const placesByNode = new WeakMap<WorkflowNode, Place[]>();

/** Those that are evaluated at submission, and so in nodes that never run too. */
export function submissionPlaces({ name, element, nodes }: Workflow): Place[] {
  const actions = nodes.filter((node) => node.kind === "action");
  const retries = actions.flatMap(({ retryMax, retryInterval, retryPolicy }) => [retryMax, retryInterval, retryPolicy]);
  const slas = [element, ...actions.map((action) => action.element)].flatMap((owner) => child(owner, "info") ?? []);
  return [
    ...placesIn([name], { scope: "workflow-submit", oozieCode: UNCLASSIFIED }),
    ...placesIn(retries, { scope: "workflow-submit", oozieCode: "E0703" }),
    ...slas.flatMap((sla) => placesIn(textsIn(sla), { scope: "workflow-sla", oozieCode: UNCLASSIFIED })),
  ];
}

/** Those that are evaluated when a run gets to the node. */
export function nodePlaces(node: WorkflowNode, workflow: Workflow): Place[] {
  const places = placesByNode.get(node) ?? findPlaces(node, workflow);
  placesByNode.set(node, places);
  return places;
}

/** An action's `<configuration>`, after the part of the global one that it takes and does not replace. */
export function configurationEntries({ body }: ActionNode, { global }: Workflow): PropertyEntry[] {
  const own = propertyEntries(child(body, "configuration"));
  const shared = ACTION_TYPES.get(body.name)?.configuration ? propertyEntries(child(global, "configuration")) : [];
  return [...shared.filter(({ name }) => !own.some((entry) => entry.name.value === name.value)), ...own];
}

function findPlaces(node: WorkflowNode, workflow: Workflow): Place[] {
  if (node.kind === "action") return actionPlaces(node, workflow);
  if (node.kind === "kill") return placesIn([node.message], { scope: "workflow" });
  return placesIn(node.kind === "decision" ? node.cases.map(({ predicate }) => predicate) : [], IN_A_RUN);
}

function actionPlaces(action: ActionNode, workflow: Workflow): Place[] {
  const { body } = action;
  const fields = [...body.children.filter(({ name }) => name !== "configuration"), ...inheritedFields(body, workflow)];
  const configuration = textsOfEntries(configurationEntries(action, workflow));
  return [
    ...fields.flatMap((field) => placesIn(textsIn(field), IN_A_RUN)),
    ...placesIn(configuration, { ...IN_A_RUN, expandsLater: body.name === "sub-workflow" }),
    ...placesIn(credentialTexts(action, workflow), { scope: "workflow-submit" }),
  ];
}

function inheritedFields(body: XmlElement, { global }: Workflow): XmlElement[] {
  const type = ACTION_TYPES.get(body.name);
  const lacks = (names: readonly string[]): boolean => !body.children.some(({ name }) => names.includes(name));
  return (global?.children ?? []).filter(({ name }) => {
    if (!type || name === "configuration") return false;
    if (name === "name-node") return type.nameNode !== "unused" && lacks([name]);
    if (RESOURCE_MANAGER.includes(name)) return type.resourceManager !== "unused" && lacks(RESOURCE_MANAGER);
    return type.configuration;
  });
}

/** Only an action with a launcher reads its credentials. */
function credentialTexts({ cred, body }: ActionNode, { credentials }: Workflow): Text[] {
  if (!cred || ACTION_TYPES.get(body.name)?.resourceManager !== "required") return [];
  const names = cred.value.toLowerCase().split(",");
  const used = credentials.filter(({ name }) => names.includes(name.value.toLowerCase()));
  return used.flatMap(({ properties }) => textsOfEntries(properties));
}
