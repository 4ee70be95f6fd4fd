// What the readers of all three kinds of application share.
import type { Source } from "../diagnostics/source.ts";
import { Text } from "../diagnostics/text.ts";
import { attribute, child, children, childText, type XmlElement } from "../xml/element.ts";
import type { Application, Parameter } from "./model.ts";

export function readApplication(source: Source, element: XmlElement): Application {
  return {
    source,
    element,
    version: /:([\d.]+)$/.exec(element.namespace)?.[1] ?? "",
    name: requiredAttribute(element, "name"),
    parameters: children(child(element, "parameters"), "property").flatMap(readParameter),
  };
}

function readParameter(property: XmlElement): Parameter[] {
  const name = childText(property, "name");
  return name ? [{ name, value: childText(property, "value") }] : [];
}

/** Stands for a required part that `parent` lacks. The schema check reports it. */
export function absent({ span }: XmlElement): Text {
  return Text.verbatim(span.source, span.start, span.start);
}

export function requiredAttribute(element: XmlElement, name: string): Text {
  return attribute(element, name) ?? absent(element);
}

export function requiredText(element: XmlElement, name: string): Text {
  return childText(element, name) ?? absent(element);
}

export function childTexts(element: XmlElement | undefined, name: string): Text[] {
  return children(element, name).map(({ text }) => text.trim());
}
