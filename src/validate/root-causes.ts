// One bad value can fail in seventy datasets. It is one finding.
import { hasPlaceholder } from "../app/references.ts";
import { COMMAND_LINE, entryNamed } from "../config/properties.ts";
import { type Diagnostic, error } from "../diagnostics/diagnostic.ts";
import { quote } from "../el/error.ts";
import { entriesAlong, type Lineage, placeOf } from "./lineage.ts";
import { BUILD_ADVICE } from "./rules/variables.ts";
import { adviseOn } from "./rules/variables-advice.ts";

const LONE_VARIABLE = /^\$\{\s*(\w+)\s*\}$/;
const UNDEFINED_NAME = /^variable "(\w+)"/;
const OTHER_ZONE = /(Z|[+-]\d{4})" is not in the processing timezone/;

/** Of the findings about one property's value, one server's timezone or placeholders that a build fills in, the first. */
export function byRootCause(diagnostics: readonly Diagnostic[], lineage: Lineage): Diagnostic[] {
  const causes = new Set<string>();
  const isNew = (cause: string): boolean => !causes.has(cause) && Boolean(causes.add(cause));
  return diagnostics.flatMap((diagnostic) => {
    const { span, rule, hint, oozieCode } = diagnostic;
    const zone = OTHER_ZONE.exec(diagnostic.message)?.[1];
    if (zone !== undefined && !isNew(`${rule} ${zone}`)) return [];
    const written = span.source.text.slice(span.start, span.end);
    if (!written.includes("${") && hasPlaceholder(written) && rule !== "invalid-uri-template") {
      const message = `${quote(written)} looks like a placeholder that a build fills in`;
      return isNew(span.source.path)
        ? error("build-placeholder", span, message, { hint: BUILD_ADVICE, oozieCode })
        : [];
    }
    const brought = rule === "undefined-variable" ? UNDEFINED_NAME.exec(diagnostic.message)?.[1] : undefined;
    const holder = brought && entriesAlong(lineage).findLast(({ value }) => value.value.includes(`\${${brought}}`));
    if (holder && !written.includes(brought)) {
      const origin = `It is in the value of "${holder.name.value}" at ${placeOf(holder)}.`;
      return isNew(`${rule} ${brought}`) ? { ...diagnostic, hint: `${origin} ${adviseOn(brought, lineage)}` } : [];
    }
    const name = LONE_VARIABLE.exec(written)?.[1];
    if (name === undefined) return diagnostic;
    if (!isNew(`${rule} ${name}`)) return [];
    const entry = entryNamed(entriesAlong(lineage), name);
    if (!entry || entry.name.source.path === COMMAND_LINE) return diagnostic;
    return { ...diagnostic, hint: `"${name}" is set at ${placeOf(entry)}. ${hint ?? ""}`.trim() };
  });
}
