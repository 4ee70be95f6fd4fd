// The four attributes that XML Schema allows on any element.
import type { Diagnostic } from "../../diagnostics/diagnostic.ts";
import type { XmlAttribute, XmlElement } from "../../xml/element.ts";
import type { ElementRule } from "./schema.ts";
import { excerpt, schemaError } from "./values.ts";

export const XSI = "http://www.w3.org/2001/XMLSchema-instance";
const XSD = "http://www.w3.org/2001/XMLSchema";

/** The XSDs name a type after its element, in capitals, but for these. A `<property>`'s type has no name. */
const TYPE_NAMES: Readonly<Record<string, string>> = {
  transition: "ACTION_TRANSITION",
  path: "FORK_TRANSITION",
  post: "HTTP-POST",
  info: "SLA-INFO",
  dataset: "SYNCDATASET",
  "async-dataset": "ASYNCDATASET",
  "input-events": "INPUTEVENTS",
  "input-logic": "INPUTLOGIC",
  "output-events": "OUTPUTEVENTS",
  "data-in": "DATAIN",
  "data-out": "DATAOUT",
  operand: "LOGICALDATAIN",
  property: "",
  parameter: "",
};

/** Xerces escapes most odd characters of a URI. What it refuses is a broken escape, two fragments or no scheme before ":". */
const MALFORMED_URI = /%(?![0-9a-fA-F]{2})|#.*#|^(?![a-zA-Z][-+.a-zA-Z0-9]*:.)[^/?#]*:/;

export function checkXsiAttribute(
  { name, nameSpan, text }: XmlAttribute,
  element: XmlElement,
  rule: ElementRule,
): Diagnostic | undefined {
  const local = name.slice(name.indexOf(":") + 1);
  const value = text.trim().value;
  if (local === "type") {
    if (isOwnType(value, element, rule)) return undefined;
    return schemaError(text.span, `${excerpt(value)} is not the type of <${element.name}>`, `Remove ${name}.`);
  }
  if (local === "schemaLocation" || local === "noNamespaceSchemaLocation") {
    const malformed = (local === "schemaLocation" ? value.split(/\s+/) : [value]).find((uri) =>
      MALFORMED_URI.test(uri),
    );
    if (malformed === undefined) return undefined;
    return schemaError(text.span, `${excerpt(malformed)} is not a URI`, `Remove ${name}: Oozie does not use it.`);
  }
  return schemaError(nameSpan, `<${element.name}> cannot have the attribute "${name}"`, "Remove it.");
}

function isOwnType(qualifiedName: string, element: XmlElement, rule: ElementRule): boolean {
  const [, prefix = "", type] = /^(?:([^:]+):)?([^:]+)$/.exec(qualifiedName) ?? [];
  const namespace = element.namespaces?.get(prefix);
  if (rule.value && rule.attributes.length === 0) {
    const types = rule.value === "text" ? ["string", "normalizedString", "token"] : ["unsignedInt"];
    return namespace === XSD && types.includes(type as string);
  }
  let own = TYPE_NAMES[rule.name] ?? rule.name.toUpperCase();
  if (rule.name === "logic") own = `LOGICAL${element.name.toUpperCase()}`;
  if (rule.schema.family.name === `${rule.name}-action`) own = "ACTION";
  return namespace === element.namespace && type === own;
}
