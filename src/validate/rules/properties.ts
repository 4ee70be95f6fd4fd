// Slips in a job configuration that are hard to see in an editor. No message shows a value: it may be a secret.
import type { PropertyEntry } from "../../config/properties.ts";
import { type Diagnostic, warning } from "../../diagnostics/diagnostic.ts";
import { javaTrim, type Text } from "../../diagnostics/text.ts";

/** Spaces that trimming leaves, and characters with no width. Joiners are a normal part of some scripts and emoji. */
const INVISIBLE = /(?![ \u200C\u200D])[\p{Z}\p{Cf}]/u;
const QUOTED = /^(["'])(?:(?!\1).)*\1$/s;

/** `entries` are those of one file, in its order. */
export function checkProperties(entries: readonly PropertyEntry[]): Diagnostic[] {
  const earlier = new Map<string, PropertyEntry>();
  return entries.flatMap((entry) => {
    const name = javaTrim(entry.name.value);
    const first = earlier.get(name);
    earlier.set(name, entry);
    return [
      invisible(entry.name, "the name of a property"),
      invisible(entry.value, `the value of "${name}"`),
      trailingSpace(entry, name),
      quoted(entry, name),
      first && setTwice(first, entry, name),
    ].filter((finding) => finding !== undefined);
  });
}

function invisible(text: Text, what: string): Diagnostic | undefined {
  const found = INVISIBLE.exec(text.value);
  if (!found) return undefined;
  const code = `U+${found[0].codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0")}`;
  const span = text.spanOf(found.index, found.index + found[0].length);
  // Whoever writes it as an escape has seen it.
  if (/[\\&]/.test(span.source.text.charAt(span.start))) return undefined;
  return warning("invisible-character", span, `${what} holds the invisible character ${code}`, {
    hint: "Delete it, or type a plain space. Oozie keeps it as part of the text.",
  });
}

function trailingSpace({ value }: PropertyEntry, name: string): Diagnostic | undefined {
  if (!/[ \t]$/.test(value.value) || value.source.path.endsWith(".xml")) return undefined;
  const span = value.spanOf(javaTrim(`.${value.value}`).length - 1, value.value.length);
  if (span.source.text.slice(span.start, span.end).includes("\\")) {
    return warning("trailing-space", span, `a space after the backslash ends the value of "${name}" here`, {
      hint: "Delete the space. Only a backslash at the very end of a line joins the next line to it.",
    });
  }
  return warning("trailing-space", span, `the value of "${name}" ends in a space`, {
    hint: "Delete it. Oozie trims the value, but a script or a build that reads this file will not.",
  });
}

function quoted({ value }: PropertyEntry, name: string): Diagnostic | undefined {
  if (value.source.path.endsWith(".xml") || !QUOTED.test(javaTrim(value.value))) return undefined;
  return warning("quoted-value", value.trim().span, `the quotes are part of the value of "${name}"`, {
    hint: "Remove them, unless the program that gets the value expects them. A properties file needs no quoting.",
  });
}

function setTwice(first: PropertyEntry, second: PropertyEntry, name: string): Diagnostic | undefined {
  if (javaTrim(first.value.value) === javaTrim(second.value.value)) return undefined;
  const { line } = first.name.source.position(first.name.span.start);
  return warning("property-set-twice", second.name.span, `"${name}" was already set to another value on line ${line}`, {
    hint: "The last one wins. Remove the other.",
  });
}
