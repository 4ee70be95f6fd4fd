// The <property> lists inside a definition: configurations, parameters and credentials.
import { type Diagnostic, warning } from "../../diagnostics/diagnostic.ts";
import type { Text } from "../../diagnostics/text.ts";
import { quote } from "../../el/error.ts";
import { children, childText, type XmlElement } from "../../xml/element.ts";
import { hasExpression } from "./expression-uses.ts";

const LISTS = new Set(["configuration", "parameters", "credential"]);

export function lintPropertyLists(element: XmlElement): Diagnostic[] {
  return LISTS.has(element.name) ? lintList(element) : element.children.flatMap(lintPropertyLists);
}

function lintList(list: XmlElement): Diagnostic[] {
  const findings: Diagnostic[] = [];
  const earlier = new Map<string, { name: Text; value?: string }>();
  for (const property of children(list, "property")) {
    const [name, value] = [childText(property, "name"), childText(property, "value")?.value];
    if (!name?.value) continue;
    const first = earlier.get(name.value);
    if (first) findings.push(duplicate(name, first.name, first.value === value, list));
    else earlier.set(name.value, { name, value });
    if (hasExpression(name)) findings.push(...expressionAsName(name, list));
  }
  return findings;
}

function duplicate(name: Text, first: Text, sameValue: boolean, list: XmlElement): Diagnostic {
  const { line } = first.source.position(first.span.start);
  const message = `${quote(name.value)} is already in this <${list.name}>, on line ${line}`;
  return warning("duplicate-property", name.span, sameValue ? message : `${message}, with another value`, {
    hint: "Only one of them counts. Remove the other, or give it the name that it was meant to have.",
  });
}

/** In a configuration, a name that is put together from parts, such as `fs.${scheme}.impl`, is meant that way. */
function expressionAsName(name: Text, list: XmlElement): Diagnostic[] {
  const variable = /^\$\{\s*([\w.-]+)\s*\}$/.exec(name.value)?.[1];
  const isParameter = list.name === "parameters";
  if (variable === undefined && !isParameter) return [];
  const message = isParameter
    ? `the name of a parameter is not evaluated, so this one is called ${quote(name.value)}`
    : `this property is named after the value of "${variable}"`;
  const hint = variable === undefined ? "Give it a plain name." : `Write <name>${variable}</name>.`;
  return [warning("expression-as-name", name.span, message, { hint })];
}
