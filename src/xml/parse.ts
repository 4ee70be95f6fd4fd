import { XMLParser } from "fast-xml-parser";
import type { Diagnostic } from "../diagnostics/diagnostic.ts";
import { checkEncoding } from "../diagnostics/encoding.ts";
import { messageOf } from "../diagnostics/failures.ts";
import type { Source, Span } from "../diagnostics/source.ts";
import { Text } from "../diagnostics/text.ts";
import { textsIn, type XmlAttribute, type XmlElement } from "./element.ts";
import { decodeEntities, locateCharacters, locateStartTag } from "./locate.ts";
import { findSyntaxError, MAX_XML_DEPTH, syntaxError, tooDeep } from "./well-formed.ts";

export interface XmlDocument {
  /** Absent when the text is not well-formed. */
  readonly root?: XmlElement;
  readonly diagnostics: Diagnostic[];
}

// These options make the parser leave names and text as they were written.
const parser = new XMLParser({
  preserveOrder: true,
  captureMetaData: true,
  ignoreAttributes: false,
  ignorePiTags: true,
  ignoreDeclaration: true,
  attributeNamePrefix: "",
  parseTagValue: false,
  parseAttributeValue: false,
  trimValues: false,
  processEntities: false,
  jPath: false,
  tagValueProcessor: () => undefined,
  cdataPropName: "#cdata",
  maxNestedTags: MAX_XML_DEPTH,
  onDangerousProperty: (name) => name,
});
const OFFSETS = XMLParser.getMetaDataSymbol() as unknown as symbol;
const ATTRIBUTES = ":@";

type RawNode = Record<string | symbol, unknown>;
type RawAttributes = Readonly<Record<string, string>>;
type Namespaces = ReadonlyMap<string, string>;
const BUILT_IN: Namespaces = new Map([["xml", "http://www.w3.org/XML/1998/namespace"]]);
/** Most elements have no attributes or no children. */
const NONE: readonly never[] = [];

export function parseXml(source: Source): XmlDocument {
  const malformed = findSyntaxError(source);
  if (malformed) return { diagnostics: [malformed] };
  let nodes: RawNode[];
  try {
    nodes = parser.parse(source.text);
  } catch (thrown) {
    return { diagnostics: [refusedByParser(source, messageOf(thrown))] };
  }
  const builder = new TreeBuilder(source);
  const root = builder.element(nodes.find((node) => OFFSETS in node) as RawNode, BUILT_IN);
  if (builder.errors.length > 0) return { diagnostics: builder.errors };
  return { root, diagnostics: checkEncoding(source, () => textsIn(root)) };
}

function refusedByParser(source: Source, message: string): Diagnostic {
  if (/nested/i.test(message)) return tooDeep(source);
  const name = /"(\w+)" is a reserved/.exec(message)?.[1];
  if (!name) return syntaxError(source.span(0), `malformed XML: ${message}`);
  const at = source.text.search(new RegExp(`(?<=<)${name}\\b|\\b${name}\\s*=`));
  return syntaxError(
    source.span(at, at + name.length),
    `no Oozie element or attribute is called "${name}"`,
    "Remove it.",
  );
}

function isDeclaration(name: string): boolean {
  return name === "xmlns" || name.startsWith("xmlns:");
}

function valueIn(raw: RawAttributes, name: string): string {
  return decodeEntities((raw[name] as string).replace(/[\t\n]/g, " "));
}

function declaredIn(raw: RawAttributes, inherited: Namespaces): Namespaces {
  return Object.keys(raw)
    .filter(isDeclaration)
    .reduce((known, name) => new Map(known).set(name.slice("xmlns:".length), valueIn(raw, name)), inherited);
}

function locateText({ span, extent, children }: XmlElement): number[] {
  const holes = children.map((inner) => inner.extent);
  return locateCharacters(span.source.span(locateStartTag(span).end, extent.end), holes);
}

class TreeBuilder {
  readonly errors: Diagnostic[] = [];

  constructor(private readonly source: Source) {}

  element(node: RawNode, inherited: Namespaces): XmlElement {
    const { source } = this;
    const written = Object.keys(node)[0] as string;
    const { startIndex, endIndex } = node[OFFSETS] as { startIndex: number; endIndex: number };
    const span = source.span(startIndex + 1, startIndex + 1 + written.length);
    const raw = node[ATTRIBUTES] as RawAttributes | undefined;
    const namespaces = raw ? declaredIn(raw, inherited) : inherited;

    let value = "";
    let children: XmlElement[] | undefined;
    for (const inner of node[written] as RawNode[]) {
      const text = inner["#text"] as string | undefined;
      if (text !== undefined) value += decodeEntities(text);
      else if ("#cdata" in inner) value += (inner["#cdata"] as RawNode[])[0]?.["#text"] ?? "";
      else {
        children ??= [];
        children.push(this.element(inner, namespaces));
      }
    }

    const element: XmlElement = {
      name: written.slice(written.indexOf(":") + 1),
      namespace: written.includes(":") ? this.bound(written, namespaces, span) : (namespaces.get("") ?? ""),
      span,
      namespaces,
      extent: source.span(startIndex, endIndex),
      attributes: raw ? this.attributes(raw, namespaces, span) : NONE,
      children: children ?? NONE,
      text: new Text(value, source, () => locateText(element)),
    };
    return element;
  }

  private attributes(raw: RawAttributes, namespaces: Namespaces, tagName: Span): XmlAttribute[] {
    return Object.keys(raw)
      .filter((name) => !isDeclaration(name))
      .map((name) => {
        const namespace = name.includes(":") ? this.bound(name, namespaces, tagName) : "";
        return new Attribute(name, namespace, valueIn(raw, name), tagName);
      });
  }

  /** The namespace of a prefixed name. */
  private bound(name: string, namespaces: Namespaces, span: Span): string {
    const [prefix = "", local, ...rest] = name.split(":");
    const namespace = prefix && local && rest.length === 0 ? namespaces.get(prefix) : undefined;
    if (!namespace) {
      const hint = `Declare it with xmlns:${prefix}="..." on this element or one around it.`;
      this.errors.push(syntaxError(span, `the prefix of "${name}" is not bound to a namespace`, hint));
    }
    return namespace ?? "";
  }
}

class Attribute implements XmlAttribute {
  readonly text: Text;

  constructor(
    readonly name: string,
    readonly namespace: string,
    value: string,
    private readonly tagName: Span,
  ) {
    this.text = new Text(value, tagName.source, () => locateCharacters(this.located()?.value ?? tagName));
  }

  get nameSpan(): Span {
    return this.located()?.name ?? this.tagName;
  }

  private located(): { name: Span; value: Span } | undefined {
    return locateStartTag(this.tagName).attributes.get(this.name);
  }
}
