import type { Site } from "../config/site.ts";
import { type Diagnostic, error, warning } from "../diagnostics/diagnostic.ts";
import { child, type XmlElement } from "../xml/element.ts";
import { ACTION_TYPES, RESOURCE_MANAGER } from "./action-types.ts";
import type { ActionNode, Workflow } from "./model.ts";
import { declaringSchema } from "./schema/check.ts";
import { schemaAt } from "./schema/schema.ts";
import { WORKFLOW_FAMILIES } from "./schema/table.ts";

/** The schemas let a few elements stand as an action that nothing can run. Any other is theirs to report. */
export function checkActionType({ name, body }: ActionNode, { element }: Workflow): Diagnostic | undefined {
  // Oozie has an executor for decisions, and finds it here too.
  if (ACTION_TYPES.has(body.name) || body.name === "switch") return undefined;
  const passesSchema =
    body.namespace === element.namespace
      ? schemaAt(body.namespace)?.rule("action").content.children.has(body.name)
      : declaringSchema(body, WORKFLOW_FAMILIES);
  if (!passesSchema) return undefined;
  return error("unsupported-action", body.span, `"${name}" is a <${body.name}> action, which Oozie cannot run`, {
    hint: `The action types are ${[...ACTION_TYPES.keys()].sort().join(", ")}.`,
    oozieCode: "E0723",
  });
}

const ADDRESSES = [
  { part: "nameNode", what: "name node", elements: ["name-node"] },
  { part: "resourceManager", what: "resource manager", elements: RESOURCE_MANAGER },
] as const;

export interface MissingAddress {
  readonly diagnostic: Diagnostic;
  isSetBy(site: Site): boolean;
}

/** One for each address that neither an action which needs it nor `<global>` gives. */
export function findMissingAddresses(actions: readonly ActionNode[], workflow: Workflow): MissingAddress[] {
  return ADDRESSES.flatMap(({ part, what, elements }) => {
    const gives = (parent: XmlElement | undefined): boolean => elements.some((name) => child(parent, name));
    if (gives(workflow.global)) return [];
    const lacking = actions.filter(
      ({ body }) => ACTION_TYPES.get(body.name)?.[part] === "required" && !gives(body) && mayOmit(body, elements),
    );
    const [first] = lacking;
    if (!first) return [];
    const who = lacking.length === 1 ? `"${first.name}" has` : `"${first.name}" and ${lacking.length - 1} more have`;
    const element = elements.at(workflow.version === "1.0" ? 0 : -1);
    const hint = `Apache Oozie refuses that, unless its server has a default. Add <${element}> to the action or to <global>.`;
    return {
      diagnostic: warning("missing-address", first.body.span, `${who} no ${what}`, { hint, oozieCode: "E0701" }),
      isSetBy: (site) => elements.some((name) => site.text(`oozie.actions.default.${name}`) !== ""),
    };
  });
}

/** Where the schema itself asks for the address, it has said so. */
function mayOmit({ name, namespace }: XmlElement, elements: readonly string[]): boolean {
  const content = schemaAt(namespace)?.rule(name).content;
  const address = content?.states.find(({ child }) => elements.includes(child.name));
  return [...(address?.next.keys() ?? [])].some((next) => content?.start.next.has(next));
}
