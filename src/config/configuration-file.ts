import { Properties as PropertiesFile, type PropertyNode } from "properties-file/parser";
import { type Diagnostic, error } from "../diagnostics/diagnostic.ts";
import { checkEncoding, notUtf8 } from "../diagnostics/encoding.ts";
import type { Source } from "../diagnostics/source.ts";
import { Text } from "../diagnostics/text.ts";
import { child, type XmlElement } from "../xml/element.ts";
import { parseXml } from "../xml/parse.ts";
import type { PropertyEntry } from "./properties.ts";

export interface ConfigurationFile {
  /** In the order written, repeats included. */
  readonly entries: PropertyEntry[];
  readonly diagnostics: Diagnostic[];
}

/** A job configuration: Hadoop XML if its name ends in `.xml`, else Java properties. */
export function readConfiguration(source: Source): ConfigurationFile {
  return source.path.endsWith(".xml") ? readHadoopConfiguration(source) : readPropertiesFile(source);
}

export function readHadoopConfiguration(source: Source): ConfigurationFile {
  const { root, diagnostics } = parseXml(source);
  if (root && root.name !== "configuration") {
    const message = `a configuration file starts with <configuration>, not <${root.name}>`;
    const hint = "Put each <property>, with its <name> and <value>, inside <configuration>.";
    return { entries: [], diagnostics: [...diagnostics, error("configuration-syntax", root.span, message, { hint })] };
  }
  return { entries: propertyEntries(root), diagnostics };
}

/** The `<property>` children that have both a name and a value element. */
export function propertyEntries(configuration: XmlElement | undefined): PropertyEntry[] {
  return (configuration?.children ?? []).flatMap((property) => {
    if (property.name === "configuration") return propertyEntries(property);
    const [name, value] = [child(property, "name"), child(property, "value")];
    return name && value ? [{ name: name.text.trim(), value: value.text }] : [];
  });
}

export function readPropertiesFile(source: Source): ConfigurationFile {
  if (source.text.includes("\0")) return { entries: [], diagnostics: [notUtf8(source.span(0))] };
  let file: PropertiesFile;
  try {
    file = new PropertiesFile(source.text);
  } catch {
    // The format has no other way to be malformed.
    const at = Math.max(0, source.text.search(/(?<=^[^#!\n]*)\\u(?![0-9a-fA-F]{4})/m));
    const hint = 'Write a backslash as "\\\\", and a character as "\\u" and four hexadecimal digits.';
    const malformed = error("configuration-syntax", source.span(at, at + 2), 'malformed "\\u" escape', { hint });
    return { entries: [], diagnostics: [malformed] };
  }
  const entries = file.nodes.flatMap((node) => (node.type === "property" ? [locateEntry(source, node)] : []));
  return { entries, diagnostics: checkEncoding(source, () => entries.flatMap(({ name, value }) => [name, value])) };
}

function locateEntry(source: Source, node: PropertyNode): PropertyEntry {
  const offsets = (): number[] => {
    const start = source.lineStart(node.startingLineNumber) + node.leadingWhitespace.length;
    const end = source.lineStart(node.endingLineNumber) + source.lineText(node.endingLineNumber).length;
    const pieces = source.text.slice(start, end).matchAll(/\\\n[ \t\f]*|\\u.{4}|\\?./g);
    return [...Array.from(pieces).flatMap((piece) => (piece[0].startsWith("\\\n") ? [] : start + piece.index)), end];
  };
  return {
    name: new Text(node.key, source, () => offsets().slice(0, node.key.length + 1)),
    value: new Text(node.value, source, () => offsets().slice(-node.value.length - 1)),
  };
}
