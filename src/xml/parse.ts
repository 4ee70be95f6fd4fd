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
  cdataPropName: "#cdata",
  maxNestedTags: MAX_XML_DEPTH,
  onDangerousProperty: (name) => name,
});
const OFFSETS = XMLParser.getMetaDataSymbol() as unknown as symbol;
const ATTRIBUTES = ":@";

type RawNode = Record<string | symbol, unknown>;
type Namespaces = ReadonlyMap<string, string>;
const BUILT_IN: Namespaces = new Map([["xml", "http://www.w3.org/XML/1998/namespace"]]);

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

class TreeBuilder {
  readonly errors: Diagnostic[] = [];

  constructor(private readonly source: Source) {}

  element(node: RawNode, inherited: Namespaces): XmlElement {
    const { source } = this;
    const written = Object.keys(node)[0] as string;
    const { startIndex, endIndex } = node[OFFSETS] as { startIndex: number; endIndex: number };
    const span = source.span(startIndex + 1, startIndex + 1 + written.length);

    let namespaces = inherited;
    const plain: [string, string][] = [];
    for (const [name, raw] of Object.entries((node[ATTRIBUTES] ?? {}) as Record<string, string>)) {
      const value = decodeEntities(raw.replace(/[\t\n]/g, " "));
      if (name !== "xmlns" && !name.startsWith("xmlns:")) plain.push([name, value]);
      else namespaces = new Map(namespaces).set(name.slice("xmlns:".length), value);
    }

    let value = "";
    const children: XmlElement[] = [];
    for (const inner of node[written] as RawNode[]) {
      if ("#text" in inner) value += decodeEntities(inner["#text"] as string);
      else if ("#cdata" in inner) value += (inner["#cdata"] as RawNode[])[0]?.["#text"] ?? "";
      else children.push(this.element(inner, namespaces));
    }

    const locateText = (): number[] =>
      locateCharacters(
        source.span(locateStartTag(span).end, endIndex),
        children.map((inner) => inner.extent),
      );
    return {
      name: written.slice(written.indexOf(":") + 1),
      namespace: written.includes(":") ? this.bound(written, namespaces, span) : (namespaces.get("") ?? ""),
      span,
      namespaces,
      extent: source.span(startIndex, endIndex),
      attributes: plain.map(
        ([name, text]) => new Attribute(name, name.includes(":") ? this.bound(name, namespaces, span) : "", text, span),
      ),
      children,
      text: new Text(value, source, locateText),
    };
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
