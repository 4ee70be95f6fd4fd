import { type ActionElement, configurationOf } from "../../app/action-element.ts";
import type { LoadedWorkflow } from "../../app/load.ts";
import type { ActionNode, WorkflowNode } from "../../definition/model.ts";
import { javaTrim } from "../../diagnostics/text.ts";
import type { XmlElement } from "../../xml/element.ts";
import { commandLine, stepsOf } from "../command-line.ts";
import { shellWord } from "../shell-word.ts";
import type { NodeRecord, PreviewedNode } from "../workflow-nodes.ts";
import { elementFacts, withValues } from "./element-facts.ts";
import { type Fact, plainFacts, propertyFacts } from "./facts.ts";

export function nodeFacts(
  { node, record, action }: PreviewedNode,
  app: LoadedWorkflow,
  globals: readonly XmlElement[],
): Fact[] {
  if (node.kind !== "action") return plainFacts({ type: node.kind, ...routes(node, app) });
  // An action that only a run can evaluate is compared as it is written.
  const body = action
    ? actionFacts(action, record)
    : [...globals, node.body].flatMap((element) => elementFacts("field", element, app.properties));
  return [...outerFacts(node, app), ...body];
}

function routes(node: Exclude<WorkflowNode, ActionNode>, { properties }: LoadedWorkflow): Record<string, string> {
  if (node.kind === "kill") return { message: withValues(node.message.value, properties) };
  if (node.kind !== "decision") return { to: node.transitions.map(({ value }) => value).join(", ") };
  const cases = node.cases.map(({ predicate, to }, at) => [
    `case ${at + 1}`,
    `${withValues(predicate.value, properties)} -> ${to.value}`,
  ]);
  return { ...Object.fromEntries(cases), default: node.default.value };
}

function outerFacts({ body, ok, error, element }: ActionNode, { properties }: LoadedWorkflow): Fact[] {
  const attributes = element.attributes.filter(({ name }) => name !== "name");
  const sla = element.children.filter((inner) => inner !== body && inner.name === "info");
  return [
    ...plainFacts({ type: body.name, "on ok": ok.value, "on error": error.value }),
    ...elementFacts("attribute", { ...element, attributes, children: [] }, properties).filter(({ name }) => name),
    ...sla.flatMap((info) => elementFacts("SLA", info, properties)),
  ];
}

function actionFacts(action: ActionElement, record: NodeRecord): Fact[] {
  const [command, steps] = [commandLine(action), stepsOf(action)];
  // A field that the command line or the steps show is not named a second time.
  const isShown = (field: ActionElement): boolean => {
    const without = { ...action, children: action.children.filter((other) => other !== field) };
    return commandLine(without)?.join("\0") !== command?.join("\0") || stepsOf(without).join("\0") !== steps.join("\0");
  };
  const others = action.children.filter((field) => field.name !== "configuration" && !isShown(field));
  return [
    ...(command
      ? [{ what: "command", value: command.join("\0"), shown: record.command?.map(shellWord).join(" ") }]
      : []),
    ...(steps.length > 0 ? [{ what: "steps", value: steps.join("\0"), shown: record.steps?.join(" ; ") }] : []),
    ...propertyFacts(configurationOf(action)),
    ...others.flatMap((field) => fieldFacts(field, field.name)),
  ];
}

function fieldFacts({ attributes, text, children }: ActionElement, name: string): Fact[] {
  if (children.length > 0) return children.flatMap((inner) => fieldFacts(inner, `${name}/${inner.name}`));
  const settings = Object.entries(attributes).map(([key, value]) => `${key}=${value}`);
  return [{ what: "field", name, value: [javaTrim(text), ...settings].filter(Boolean).join(" ") }];
}
