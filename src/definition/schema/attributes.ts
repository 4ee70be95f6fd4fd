import type { Diagnostic } from "../../diagnostics/diagnostic.ts";
import { nearestName } from "../../diagnostics/near-names.ts";
import { attribute, type XmlAttribute, type XmlElement } from "../../xml/element.ts";
import { type ElementRule, versionsWhere } from "./schema.ts";
import { checkValue, schemaError } from "./values.ts";
import { listed } from "./wording.ts";
import { checkXsiAttribute, XSI } from "./xsi.ts";

export interface Findings {
  /** Something is there that must not be. */
  wrong(diagnostic: Diagnostic): void;
  /** Something required is not there. */
  missing(diagnostic: Diagnostic): void;
}

export function checkAttributes(element: XmlElement, rule: ElementRule, findings: Findings): void {
  const absent = rule.attributes.filter(({ name }) => !attribute(element, name));
  const meant: string[] = [];
  for (const written of element.attributes) {
    const declared = rule.attributes.find(({ name }) => name === written.name);
    if (declared || written.namespace === XSI) {
      const fault = declared
        ? checkValue(written.text, declared.type, `the attribute "${written.name}"`)
        : checkXsiAttribute(written, element, rule);
      if (fault) findings.wrong(fault);
      continue;
    }
    const names = absent.map(({ name }) => name);
    const local = written.name.slice(written.name.indexOf(":") + 1);
    const near = names.includes(local) ? local : nearestName(local, names);
    if (near) meant.push(near);
    const standsIn = absent.some(({ name, required }) => required && name === near);
    findings[standsIn ? "missing" : "wrong"](unknownAttribute(written, element, rule, near));
  }
  for (const { name, required } of absent) {
    if (!required || meant.includes(name)) continue;
    findings.missing(
      schemaError(element.span, `<${element.name}> lacks the attribute "${name}"`, `Add ${name}="...".`),
    );
  }
}

function unknownAttribute(written: XmlAttribute, element: XmlElement, rule: ElementRule, near?: string): Diagnostic {
  const { name, nameSpan } = written;
  const versions = versionsWhere(rule, ({ attributes }) => attributes.some((declared) => declared.name === name));
  if (versions) {
    const hint = `This is version ${rule.schema.version}. Change the version in the xmlns, or remove the attribute.`;
    return schemaError(nameSpan, `the attribute "${name}" needs ${versions}`, hint);
  }
  const allowed = rule.attributes.map((declared) => `"${declared.name}"`);
  let hint = `Remove it: <${element.name}> takes ${allowed.length > 0 ? `only ${listed(allowed, "and")}` : "none"}.`;
  if (rule.content.children.has(name)) hint = `Write it as a child element, <${name}>.`;
  else if (near) hint = `Did you mean "${near}"?`;
  return schemaError(nameSpan, `<${element.name}> has no attribute "${name}"`, hint);
}
