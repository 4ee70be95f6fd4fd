import { propertyEntries } from "../config/configuration-file.ts";
import type { Source } from "../diagnostics/source.ts";
import type { Text } from "../diagnostics/text.ts";
import { attribute, child, children, type XmlElement } from "../xml/element.ts";
import { type ActionNode, type Credential, START_NODE, type Workflow, type WorkflowNode } from "./model.ts";
import { absent, readApplication, requiredAttribute, requiredText } from "./read-application.ts";

export function readWorkflow(source: Source, element: XmlElement): Workflow {
  const nodes: WorkflowNode[] = [
    {
      kind: "start",
      name: START_NODE,
      element: child(element, "start") ?? element,
      transitions: [transition(element, "start")],
    },
    ...element.children.flatMap((inner) => readNode(inner) ?? []),
  ];
  const nodesByName = new Map<string, WorkflowNode>();
  for (const node of nodes) if (!nodesByName.has(node.name)) nodesByName.set(node.name, node);
  return {
    kind: "workflow",
    ...readApplication(source, element),
    global: child(element, "global"),
    credentials: children(child(element, "credentials"), "credential").map(readCredential),
    nodes,
    nodesByName,
  };
}

function readCredential(element: XmlElement): Credential {
  return {
    name: requiredAttribute(element, "name"),
    type: requiredAttribute(element, "type"),
    properties: propertyEntries(element),
  };
}

function transition(parent: XmlElement, name: string): Text {
  return attribute(child(parent, name), "to") ?? absent(parent);
}

type Named = Pick<WorkflowNode, "name" | "nameText" | "element">;

function readNode(element: XmlElement): WorkflowNode | undefined {
  const nameText = attribute(element, "name");
  if (!nameText) return undefined;
  const named: Named = { name: nameText.value, nameText, element };
  switch (element.name) {
    case "action":
      return readAction(named);
    case "decision": {
      const choice = child(element, "switch") ?? element;
      const cases = children(choice, "case").map((one) => ({
        predicate: one.text.trim(),
        to: requiredAttribute(one, "to"),
      }));
      const otherwise = transition(choice, "default");
      const transitions = [...cases.map(({ to }) => to), otherwise];
      return { kind: "decision", cases, default: otherwise, transitions, ...named };
    }
    case "fork": {
      const transitions = children(element, "path").map((path) => requiredAttribute(path, "start"));
      return { kind: "fork", transitions, ...named };
    }
    case "join":
      return { kind: "join", transitions: [requiredAttribute(element, "to")], ...named };
    case "kill":
      return { kind: "kill", message: requiredText(element, "message"), transitions: [], ...named };
    case "end":
      return { kind: "end", transitions: [], ...named };
    default:
      return undefined;
  }
}

function readAction(named: Named): ActionNode {
  const { element } = named;
  const [ok, error] = [transition(element, "ok"), transition(element, "error")];
  return {
    kind: "action",
    body: element.children.find(isBody) ?? emptyBody(element),
    ok,
    error,
    transitions: [ok, error],
    cred: attribute(element, "cred"),
    retryMax: attribute(element, "retry-max"),
    retryInterval: attribute(element, "retry-interval"),
    retryPolicy: attribute(element, "retry-policy"),
    ...named,
  };
}

function isBody({ name }: XmlElement, index: number): boolean {
  return name !== "ok" && name !== "error" && (name !== "info" || index === 0);
}

/** An action with no body stays in the graph, so that transitions to it are not reported as well. */
function emptyBody(action: XmlElement): XmlElement {
  return { ...action, name: "", attributes: [], children: [], text: absent(action) };
}
