import { type Diagnostic, error, warning } from "./diagnostic.ts";
import type { Source, Span } from "./source.ts";
import type { Text } from "./text.ts";

/** What decoding leaves in place of bytes that are not UTF-8. */
export const UNDECODABLE = "\uFFFD";

export function notUtf8(span: Span): Diagnostic {
  return error("encoding", span, "this file is not UTF-8 text", {
    hint: "Save it as UTF-8, which is how Oozie reads it.",
  });
}

/** Comments may hold any bytes, but a value with undecodable ones would name the wrong thing. */
export function checkEncoding(source: Source, values: () => Iterable<Text>): Diagnostic[] {
  const diagnostics: Diagnostic[] = [];
  if (source.hadByteOrderMark) {
    const message = "this file starts with a byte order mark, which Apache Oozie does not skip";
    diagnostics.push(warning("byte-order-mark", source.span(0), message, { hint: "Save it as UTF-8 without a BOM." }));
  }
  if (!source.text.includes(UNDECODABLE)) return diagnostics;
  for (const text of values()) {
    const at = text.value.indexOf(UNDECODABLE);
    if (at >= 0) return [...diagnostics, notUtf8(text.spanOf(at, at + 1))];
  }
  return diagnostics;
}
