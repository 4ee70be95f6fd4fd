// A `${...}` in a property's value is replaced only by another property. Otherwise it is passed on as it stands.
import { entryNamed, type PropertyEntry, REFERENCE } from "../../config/properties.ts";
import { type Diagnostic, warning } from "../../diagnostics/diagnostic.ts";
import type { Span } from "../../diagnostics/source.ts";
import { entriesAlong, type Lineage } from "../lineage.ts";
import type { Place } from "../places.ts";
import { isKnown } from "../values.ts";
import { adviseOn } from "./variables-advice.ts";

const EVERY_REFERENCE = new RegExp(REFERENCE, "g");
/** What Java, Hadoop, Hive or a shell will fill in later. */
const FILLED_IN_LATER =
  /^(?:(?:java|hadoop|yarn|mapred|mapreduce|dfs|fs|hive|os|env)\.|(?:hiveconf|hivevar|env|system):|user\.(?:home|dir)$|[A-Z_]*(?:PATH|HOME|PWD)$|USER$)/;

/** Findings by the name that is left, for the properties that these places use. */
export function checkUnresolved(places: readonly Place[], lineage: Lineage): Map<string, Diagnostic> {
  const found = new Map<string, Diagnostic>();
  const { properties, open } = lineage.values;
  if (open || ![...properties.values()].some(hasReference)) return found;
  for (const place of places) {
    if (place.expandsLater) continue;
    for (const { variables, looksUp } of place.analysis.parts) {
      for (const { name, start, end } of looksUp.length > 0 ? [...variables, ...looksUp] : variables) {
        const left = name && referenceLeftIn(name, lineage);
        if (left && !found.has(left)) found.set(left, unresolved(left, name, place.text.spanOf(start, end), lineage));
      }
    }
  }
  return found;
}

function hasReference(value: string): boolean {
  return value.includes("${");
}

/** The first name that the value of a property refers to in vain. */
export function referenceLeftIn(property: string, { values: { properties, open } }: Lineage): string | undefined {
  const value = properties.get(property);
  const name = isKnown(value) && !open ? REFERENCE.exec(value)?.[1] : undefined;
  return name === undefined || properties.has(name) || FILLED_IN_LATER.test(name) ? undefined : name;
}

export function unresolved(name: string, property: string, use: Span, lineage: Lineage): Diagnostic {
  const span = originOf(`\${${name}}`, property, entriesAlong(lineage), new Set()) ?? use;
  const [problem, advice] = /^[\w.-]+$/.test(name)
    ? [`"${name}" is not defined`, adviseOn(name, lineage)]
    : [
        "a property's value is not evaluated",
        "Write the expression in the definition. A value can only name properties.",
      ];
  return warning("unresolved-reference", span, `${problem}, so "\${${name}}" is passed on as it stands`, {
    hint: `It ends up in "${property}", which is used. ${advice}`,
  });
}

/** Where the reference is written: in the property itself, or in one that it is made from. */
function originOf(
  reference: string,
  property: string,
  entries: readonly PropertyEntry[],
  seen: Set<string>,
): Span | undefined {
  // A parent that passes a property on under its own name is not where the value comes from.
  const written = entries.filter(({ value }) => value.value.trim() !== `\${${property}}`);
  const value = seen.has(property) ? undefined : entryNamed(written, property)?.value;
  if (!value) return undefined;
  seen.add(property);
  const at = value.value.indexOf(reference);
  if (at >= 0) return value.spanOf(at, at + reference.length);
  for (const [, next = ""] of value.value.matchAll(EVERY_REFERENCE)) {
    const origin = originOf(reference, next, entries, seen);
    if (origin) return origin;
  }
  return undefined;
}
