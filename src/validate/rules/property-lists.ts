// The <property> lists inside a definition: configurations, parameters and credentials.
import { type Diagnostic, warning } from "../../diagnostics/diagnostic.ts";
import type { Text } from "../../diagnostics/text.ts";
import { quote } from "../../el/error.ts";
import { children, childText, type XmlElement } from "../../xml/element.ts";
import { hasExpression } from "./expression-uses.ts";

const LISTS = new Set(["configuration", "parameters", "credential"]);
const HOLDS_A_NAME = /(?:key|field|prop|property|param|setting|option)(?:_?name)?_?\d*$/i;

export function lintPropertyLists(element: XmlElement): Diagnostic[] {
  if (LISTS.has(element.name)) return lintList(element);
  return element.children.filter((inner) => inner.children.length > 0).flatMap(lintPropertyLists);
}

function lintList(list: XmlElement): Diagnostic[] {
  const findings: Diagnostic[] = [];
  const earlier = new Map<string, { name: Text; value?: string }>();
  for (const property of children(list, "property")) {
    const [name, value] = [childText(property, "name"), childText(property, "value")?.value];
    if (!name?.value) continue;
    const first = earlier.get(name.value);
    // Asking for a parameter twice does no harm.
    if (!first) earlier.set(name.value, { name, value });
    else if (first.value !== value || list.name !== "parameters")
      findings.push(duplicate(name, first.name, first.value === value, list));
    if (hasExpression(name)) findings.push(...expressionAsName(name, value, list));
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
function expressionAsName(name: Text, value: string | undefined, list: XmlElement): Diagnostic[] {
  const variable = /^\$\{\s*([\w.-]+)\s*\}$/.exec(name.value)?.[1];
  const isParameter = list.name === "parameters";
  const isMeant = variable === undefined || (HOLDS_A_NAME.test(variable) && value !== name.value);
  if (isMeant && !isParameter) return [];
  const message = isParameter
    ? `the name of a parameter is not evaluated, so this one is called ${quote(name.value)}`
    : `this property is named after the value of "${variable}"`;
  const hint = variable === undefined ? "Give it a plain name." : `Write <name>${variable}</name>.`;
  return [warning("expression-as-name", name.span, message, { hint })];
}
