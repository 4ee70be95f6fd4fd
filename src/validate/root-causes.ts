// One bad value can fail in seventy datasets. It is one finding.
import { hasPlaceholder } from "../app/references.ts";
import { COMMAND_LINE, entryNamed } from "../config/properties.ts";
import { type Diagnostic, error } from "../diagnostics/diagnostic.ts";
import { quote } from "../el/error.ts";
import { entriesAlong, type Lineage, placeOf } from "./lineage.ts";
import { BUILD_ADVICE } from "./rules/variables.ts";

const LONE_VARIABLE = /^\$\{\s*(\w+)\s*\}$/;

/** Of the findings about one property's value, or about placeholders that a build fills in, the first. */
export function byRootCause(diagnostics: readonly Diagnostic[], lineage: Lineage): Diagnostic[] {
  const causes = new Set<string>();
  const isNew = (cause: string): boolean => !causes.has(cause) && Boolean(causes.add(cause));
  return diagnostics.flatMap((diagnostic) => {
    const { span, rule, hint, oozieCode } = diagnostic;
    const written = span.source.text.slice(span.start, span.end);
    if (!written.includes("${") && hasPlaceholder(written) && rule !== "invalid-uri-template") {
      const message = `${quote(written)} looks like a placeholder that a build fills in`;
      return isNew(span.source.path)
        ? error("build-placeholder", span, message, { hint: BUILD_ADVICE, oozieCode })
        : [];
    }
    const name = LONE_VARIABLE.exec(written)?.[1];
    if (name === undefined) return diagnostic;
    if (!isNew(`${rule} ${name}`)) return [];
    const entry = entryNamed(entriesAlong(lineage), name);
    if (!entry || entry.name.source.path === COMMAND_LINE) return diagnostic;
    return { ...diagnostic, hint: `"${name}" is set at ${placeOf(entry)}. ${hint ?? ""}`.trim() };
  });
}
