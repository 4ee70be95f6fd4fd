import type { Diagnostic } from "../../diagnostics/diagnostic.ts";
import { nearestName } from "../../diagnostics/near-names.ts";
import type { XmlElement } from "../../xml/element.ts";
import { checkAttributes, type Findings } from "./attributes.ts";
import { checkOrder } from "./order.ts";
import { type ElementRule, type Schema, schemaAt, usualRoot, versionsOf } from "./schema.ts";
import {
  ACTION_FAMILIES,
  APPLICATION_FAMILIES,
  FAMILIES,
  type Family,
  SLA_FAMILY,
  WORKFLOW_FAMILIES,
} from "./table.ts";
import { explainUnknownChild, nameInRule } from "./unknown-child.ts";
import { checkValue, excerpt, schemaError } from "./values.ts";
import { listed } from "./wording.ts";

/** Where an element starts a schema of its own: the families that the XSDs accept there, and those worth suggesting. */
interface Place {
  readonly declared: readonly Family[];
  readonly usual: readonly Family[];
}

const DOCUMENT: Place = { declared: FAMILIES, usual: APPLICATION_FAMILIES };
const ACTION_SLOT: Place = { declared: WORKFLOW_FAMILIES, usual: ACTION_FAMILIES };
const SLA_SLOT: Place = { declared: [SLA_FAMILY], usual: [SLA_FAMILY] };

/** All that Oozie's XSDs reject in a document. */
export function checkSchema(root: XmlElement): Diagnostic[] {
  return collect((findings) => checkTopElement(root, DOCUMENT, findings));
}

function collect(check: (findings: Findings) => void): Diagnostic[] {
  const diagnostics: Diagnostic[] = [];
  const add = (diagnostic: Diagnostic): void => void diagnostics.push(diagnostic);
  check({ wrong: add, missing: add });
  return diagnostics.sort((a, b) => a.span.start - b.span.start);
}

/** The schema, among those of `families`, in which the element may stand on its own. */
export function declaringSchema({ name, namespace }: XmlElement, families: readonly Family[]): Schema | undefined {
  const schema = schemaAt(namespace);
  return schema?.declares(name) && families.includes(schema.family) ? schema : undefined;
}

function checkTopElement(element: XmlElement, { declared, usual }: Place, findings: Findings): void {
  const schema = declaringSchema(element, declared);
  const family = usual.find((candidate) => usualRoot(candidate) === element.name);
  if (schema) checkElement(element, schema.rule(element.name), findings);
  else if (family) checkInWrongNamespace(element, family, false, findings);
  else findings.wrong(undeclared(element, usual));
}

function undeclared({ name, namespace, span }: XmlElement, usual: readonly Family[]): Diagnostic {
  const roots = usual.map(usualRoot);
  const near = nearestName(name, roots);
  const message = `Oozie has no schema for <${name}>${namespace && ` in "${namespace}"`}`;
  const known = listed(
    roots.map((root) => `<${root}>`),
    "or",
  );
  return schemaError(span, message, near ? `Did you mean <${near}>?` : `Write ${known}.`);
}

/** The version that fits the content best is the one to suggest, and the one to go on with. */
function checkInWrongNamespace(element: XmlElement, family: Family, inherited: boolean, findings: Findings): void {
  const { name, namespace, span } = element;
  const best = versionsOf(family)
    .map((schema) => ({ schema, faults: collect((inner) => checkElement(element, schema.rule(name), inner)) }))
    .reduce((older, newer) => (newer.faults.length <= older.faults.length ? newer : older));
  const xmlns = `xmlns="${best.schema.namespace}"`;
  if (inherited || namespace === "") {
    findings.wrong(schemaError(span, `<${name}> lacks its xmlns`, `Add ${xmlns} to it.`));
  } else {
    const at = span.source.text.lastIndexOf(namespace, span.source.text.indexOf(">", span.end));
    const where = at < 0 ? span : span.source.span(at, at + namespace.length);
    const hint = `Write ${xmlns}. The ${family.name} versions are ${listed(family.versions, "and")}.`;
    findings.wrong(schemaError(where, `Oozie has no schema "${namespace}" for <${name}>`, hint));
  }
  for (const fault of best.faults) findings.wrong(fault);
}

/** Children are expected in the namespace of their parent, so that a wrong one is reported once. */
export function checkElement(element: XmlElement, rule: ElementRule, findings: Findings): void {
  if (element.attributes.length + rule.attributes.length > 0) checkAttributes(element, rule, findings);
  if (rule.content.children.size === 0) checkLeaf(element, rule, findings);
  else checkContent(element, rule, findings);
}

function checkContent(element: XmlElement, rule: ElementRule, findings: Findings): void {
  const stray = element.text.value.search(/[^ \t\n\r]/);
  if (stray >= 0) {
    const [line = ""] = element.text.value.slice(stray).split("\n", 1);
    const text = line.trimEnd() || line;
    const message = `<${element.name}> holds only elements, but has the text ${excerpt(text)}`;
    const hint = /^\s/.test(text) ? "Replace this invisible character with a plain space." : STRAY_TEXT;
    findings.wrong(schemaError(element.text.spanOf(stray, stray + text.length), message, hint));
  }
  const names = element.children.map((child) => checkChild(child, element, rule, findings));
  if (names.includes(undefined) || !rule.content.accepts(names as string[])) checkOrder(element, rule, names, findings);
}

const STRAY_TEXT = "Remove the text, or make it a comment: <!-- ... -->.";

function checkLeaf(element: XmlElement, rule: ElementRule, findings: Findings): void {
  const { name, text, children } = element;
  const [child] = children;
  if (child) {
    const hint = rule.value ? 'Remove it. A "<" in text is written "&lt;".' : `Close <${name}/> before it.`;
    const message = `<${name}> ${rule.value ? "holds only text" : "must be empty"}, but has <${child.name}>`;
    findings.wrong(schemaError(child.span, message, hint));
  } else if (rule.value) {
    const fault = checkValue(text, rule.value, `<${name}>`);
    if (fault) findings.wrong(fault);
  } else if (text.value !== "") {
    const found = text.trim();
    const message = `<${name}> must be empty, but has ${found.value ? `the text ${excerpt(found.value)}` : "white space"}`;
    findings.wrong(schemaError(found.value ? found.span : element.span, message, `End the tag with "/>".`));
  }
}

/** Gives the name that the rule knows the child by. */
function checkChild(child: XmlElement, parent: XmlElement, rule: ElementRule, findings: Findings): string | undefined {
  const { content, schema } = rule;
  const name = nameInRule(child, parent, rule);
  const takesSla = name === undefined && (content.children.has("~sla") || content.children.has("~sla-0.1"));
  if (child.name === "info" && !declaringSchema(child, SLA_SLOT.declared) && (takesSla || name === "~action")) {
    checkInWrongNamespace(child, SLA_FAMILY, child.namespace === parent.namespace, findings);
    return undefined;
  }
  if (name?.startsWith("~")) {
    checkTopElement(child, name === "~action" ? ACTION_SLOT : SLA_SLOT, findings);
    return declaringSchema(child, WORKFLOW_FAMILIES) && name;
  }
  let meant = name;
  if (name === undefined) {
    const extension = content.children.has("~action") && ACTION_FAMILIES.find((one) => usualRoot(one) === child.name);
    if (extension) {
      checkInWrongNamespace(child, extension, true, findings);
      return "~action";
    }
    const explained = explainUnknownChild(child, parent, rule);
    findings.wrong(explained.diagnostic);
    meant = explained.meant;
  }
  const declared = content.children.get(meant ?? "");
  if (declared) checkElement(child, schema.rule(declared.rule), findings);
  return name;
}
