import type { Span } from "../diagnostics/source.ts";
import type { Text } from "../diagnostics/text.ts";

export interface XmlAttribute {
  /** As written, so with its prefix if it has one. */
  readonly name: string;
  /** Empty unless the name has a prefix. */
  readonly namespace: string;
  readonly nameSpan: Span;
  readonly text: Text;
}

export interface XmlElement {
  /** Without its prefix. */
  readonly name: string;
  /** Empty when there is none. */
  readonly namespace: string;
  /** The prefixes in scope, with "" for the default namespace. */
  readonly namespaces?: ReadonlyMap<string, string>;
  /** The name in the start tag. */
  readonly span: Span;
  /** From the `<` of the start tag to the `>` of the end tag. */
  readonly extent: Span;
  /** Namespace declarations are not among them. */
  readonly attributes: readonly XmlAttribute[];
  readonly children: readonly XmlElement[];
  /** All the text and CDATA directly inside, decoded and not trimmed. */
  readonly text: Text;
}

export function attribute(element: XmlElement | undefined, name: string): Text | undefined {
  return element?.attributes.find((candidate) => candidate.name === name)?.text;
}

export function child(element: XmlElement | undefined, name: string): XmlElement | undefined {
  return element?.children.find((candidate) => candidate.name === name);
}

export function children(element: XmlElement | undefined, name: string): XmlElement[] {
  return element?.children.filter((candidate) => candidate.name === name) ?? [];
}

/** The trimmed text of the first child of that name. */
export function childText(element: XmlElement | undefined, name: string): Text | undefined {
  return child(element, name)?.text.trim();
}

/** Every attribute value and text in the element and below it, in document order. */
export function textsIn(element: XmlElement): Text[] {
  const texts: Text[] = [];
  const visit = ({ attributes, text, children }: XmlElement): void => {
    for (const one of attributes) texts.push(one.text);
    texts.push(text);
    children.forEach(visit);
  };
  visit(element);
  return texts;
}
