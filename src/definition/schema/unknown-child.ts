import type { Diagnostic } from "../../diagnostics/diagnostic.ts";
import { nearestName } from "../../diagnostics/near-names.ts";
import type { XmlElement } from "../../xml/element.ts";
import { type ElementRule, usualRoot, versionsWhere } from "./schema.ts";
import { ACTION_FAMILIES } from "./table.ts";
import { schemaError } from "./values.ts";
import { listed, tag } from "./wording.ts";

/** The name that `rule` knows `child` by: its own, or that of the slot which takes its namespace. */
export function nameInRule(child: XmlElement, parent: XmlElement, { content }: ElementRule): string | undefined {
  const { name, namespace } = child;
  if (namespace === parent.namespace) return content.children.has(name) ? name : undefined;
  const slots = SLOTS_BY_NAMESPACE.get(namespace) ?? [];
  const slot = slots.find((candidate) => content.children.has(candidate));
  if (!content.children.has("~action") || namespace === "") return slot;
  // The first child of an <action> is its body, even if it is in an SLA namespace.
  return child === parent.children[0] || slots.length === 0 ? "~action" : slot;
}

const SLOTS_BY_NAMESPACE = new Map([
  ["uri:oozie:sla:0.1", ["~sla", "~sla-0.1"]],
  ["uri:oozie:sla:0.2", ["~sla"]],
]);

/** Why `rule` does not know `child`, and the child that was probably meant. */
export function explainUnknownChild(
  child: XmlElement,
  parent: XmlElement,
  rule: ElementRule,
): { diagnostic: Diagnostic; meant?: string } {
  const { name, namespace, span } = child;
  const { content, schema } = rule;
  if (content.children.has(name)) {
    const found = namespace ? `the namespace "${namespace}"` : "no namespace";
    const hint = `It belongs to that of <${parent.name}>, "${parent.namespace}": use the same prefix and no xmlns of its own.`;
    return { diagnostic: schemaError(span, `<${name}> is in ${found}`, hint), meant: name };
  }
  const versions = versionsWhere(rule, (other) => nameInRule(child, parent, other) !== undefined);
  if (versions) {
    const what = namespace === parent.namespace ? `<${name}>` : `<${name}> of "${namespace}"`;
    const instead = name === "resource-manager" ? "write <job-tracker>" : "remove the element";
    const hint = `This is version ${schema.version}. Change the version in the xmlns, or ${instead}.`;
    return { diagnostic: schemaError(span, `${what} needs ${versions}`, hint) };
  }
  const message = `<${name}> is not allowed in <${parent.name}>`;
  const known = [...content.children.values()].filter((inner) => !inner.name.startsWith("~"));
  const home = known.find((inner) => schema.rule(inner.rule).content.children.has(name));
  if (home) return { diagnostic: schemaError(span, message, `Put it inside <${home.name}>.`) };
  if (rule.attributes.some((declared) => declared.name === name)) {
    return { diagnostic: schemaError(span, message, `Write it as an attribute, ${name}="...".`) };
  }
  const extensions = content.children.has("~action") ? ACTION_FAMILIES.map(usualRoot) : [];
  const names = known.map((inner) => inner.name);
  const [longer, ...others] = names.filter((other) => other.startsWith(name));
  const meant =
    SYNONYMS.get(name)?.find((other) => names.includes(other)) ??
    nearestName(name, [...names, ...extensions]) ??
    (others.length === 0 ? longer : undefined);
  const allowed = listed([...new Set([...content.children.keys()].map(tag))], "and");
  const hint = meant ? `Did you mean <${meant}>?` : `Remove it: <${parent.name}> takes ${allowed}.`;
  return { diagnostic: schemaError(span, message, hint), meant };
}

/** The action schemas have several words for the same thing. */
const SYNONYMS = new Map([
  ["arg", ["argument", "args"]],
  ["args", ["arg", "argument"]],
  ["argument", ["arg", "args"]],
  ["env", ["env-var"]],
  ["job-tracker", ["resource-manager"]],
]);
