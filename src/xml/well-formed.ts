import { parseXml, XmlError } from "@rgrove/parse-xml";
import { type Diagnostic, error } from "../diagnostics/diagnostic.ts";
import { notUtf8, UNDECODABLE } from "../diagnostics/encoding.ts";
import type { Source, Span } from "../diagnostics/source.ts";

export const MAX_XML_CHARACTERS = 16 * 2 ** 20;
export const MAX_XML_DEPTH = 200;

const HINTS: readonly (readonly [RegExp, string])[] = [
  [/entity|reference/i, 'Write "&" as "&amp;", or put the text in <![CDATA[...]]>.'],
  [/Missing end tag/, 'Close that element before this point. A "<" in text is written "&lt;".'],
  [/Unclosed start tag/, 'Give each attribute as name="value", and end the tag with ">".'],
  [/attribute value/i, 'Put the value in quotes, and write "<" in it as "&lt;".'],
  [/`--`/, 'Comments cannot be nested or hold "--".'],
  [/XML declaration/i, "<?xml ...?> must be the very first thing in the file."],
  [
    /Extra content/,
    "A file has one root element. Remove what follows it, or look for an end tag that comes too early.",
  ],
  [/Root element/, "The file must start with an element, such as <workflow-app>."],
];

export function syntaxError(span: Span, message: string, hint = "Correct the XML at this point."): Diagnostic {
  return error("xml-syntax", span, message, { hint, oozieCode: "E0701" });
}

export function tooDeep(source: Source): Diagnostic {
  return syntaxError(
    source.span(0),
    `elements are nested more than ${MAX_XML_DEPTH} deep`,
    "No Oozie file needs that.",
  );
}

/** The tree parser is lenient by design, so a strict one passes judgement first. */
export function findSyntaxError(source: Source): Diagnostic | undefined {
  const { text } = source;
  if (text.length > MAX_XML_CHARACTERS) {
    return syntaxError(source.span(0), "this file is larger than 16 MiB", "Split it into sub-workflows or includes.");
  }
  try {
    const doctype = parseXml(text, { preserveDocumentType: true }).children.find((node) => node.type === "doctype");
    if (!doctype) return undefined;
    const at = text.indexOf("<!DOCTYPE");
    return syntaxError(source.span(at, at + "<!DOCTYPE".length), "Oozie allows no DOCTYPE", "Remove it.");
  } catch (thrown) {
    if (thrown instanceof RangeError) return tooDeep(source);
    if (!(thrown instanceof XmlError)) throw thrown;
    // The strict parser counts code points.
    const stoppedAt = Array.from(text).slice(0, thrown.pos).join("").length;
    const at = /entity|reference/i.test(thrown.message.split("\n")[0] ?? "")
      ? text.lastIndexOf("&", stoppedAt)
      : stoppedAt;
    const span = source.span(at, Math.min(at + 1, text.length));
    if (text[at] === UNDECODABLE || text.includes("\0")) return notUtf8(span);
    const message = thrown.message.slice(0, thrown.message.indexOf(" (line "));
    return syntaxError(span, `malformed XML: ${message}`, HINTS.find(([pattern]) => pattern.test(message))?.[1]);
  }
}
