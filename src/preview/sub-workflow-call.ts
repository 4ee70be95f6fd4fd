import { fieldOf, fieldsOf } from "../actions/fields.ts";
import { configurationOf } from "../app/action-element.ts";
import { subWorkflowProperties } from "../app/children.ts";
import type { LoadedWorkflow } from "../app/load.ts";
import type { Located } from "../app/missing.ts";
import type { XmlElement } from "../xml/element.ts";
import { globalsOf, type PreviewedNode } from "./workflow-nodes.ts";

export interface SubWorkflowCall {
  readonly appPath: string;
  readonly properties: Map<string, string>;
  /** Those that the caller passes on. */
  readonly globals: readonly XmlElement[];
  readonly at: Located;
}

/** Undefined for any other node, and for a call that only a run can evaluate. */
export function subWorkflowCall(
  { node, action }: PreviewedNode,
  caller: LoadedWorkflow,
  inherited: readonly XmlElement[],
): SubWorkflowCall | undefined {
  if (node.kind !== "action" || action?.name !== "sub-workflow") return undefined;
  const appPath = fieldOf(action, "app-path");
  const propagates = fieldsOf(action, "propagate-configuration").length > 0;
  return {
    appPath,
    properties: subWorkflowProperties(caller.properties, propagates, configurationOf(action), appPath),
    globals: propagates ? globalsOf(caller, inherited) : [],
    at: node.body,
  };
}
