import { userInfo } from "node:os";
import { type Diagnostic, error } from "../diagnostics/diagnostic.ts";
import { Source } from "../diagnostics/source.ts";
import { javaTrim, Text } from "../diagnostics/text.ts";

export type Properties = ReadonlyMap<string, string>;

/** A property as it was written: in a file, or on the command line. */
export interface PropertyEntry {
  readonly name: Text;
  /** Not trimmed or expanded. */
  readonly value: Text;
}

export const COMMAND_LINE = "<command line>";
export const DEFAULT_SUBSTITUTION_LIMIT = 20;

/** A `${name}` that Hadoop configuration expands. It is not an expression: the name may hold dots and hyphens. */
export const REFERENCE = /\$\{([^}$ ]+)\}/;

/** An entry that stands in no file, such as one from `-D`. */
export function definedEntry(name: string, value: string, origin: string = COMMAND_LINE): PropertyEntry {
  const source = new Source(origin, `${name}=${value}`);
  const written = Text.verbatim(source, name.length + 1, source.text.length);
  return { name: Text.verbatim(source, 0, name.length), value: written };
}

let systemUser: string | undefined;

export function currentUserEntry(): PropertyEntry {
  try {
    systemUser ??= process.env.USER || userInfo().username;
  } catch {
    // CI containers often run under a number that has no name.
    systemUser = `${process.getuid?.()}`;
  }
  return definedEntry("user.name", systemUser);
}

/** What Oozie's server makes of submitted properties: the last of a name wins, values are trimmed, empty ones go. */
export function toProperties(entries: Iterable<PropertyEntry>): Map<string, string> {
  const properties = new Map<string, string>();
  for (const entry of entries) {
    const [name, value] = [javaTrim(entry.name.value), javaTrim(entry.value.value)];
    if (value === "") properties.delete(name);
    else properties.set(name, value);
  }
  return properties;
}

/**
 * Replaces references from left to right and, like Hadoop, stops at the first one that is not defined.
 * Undefined when that takes `limit` substitutions, as it does for a circle.
 */
export function expand(
  value: string,
  properties: Properties,
  limit: number = DEFAULT_SUBSTITUTION_LIMIT,
): string | undefined {
  let text = value;
  for (let substitutions = 0; substitutions < limit; substitutions++) {
    const match = REFERENCE.exec(text);
    const replacement = match ? properties.get(match[1] as string) : undefined;
    if (!match || replacement === undefined) return text;
    text = text.slice(0, match.index) + replacement + text.slice(match.index + match[0].length);
  }
  return undefined;
}

/** Every value expanded. One that cannot be is left as written and named in `unexpandable`. */
export function expandAll(
  properties: Properties,
  limit?: number,
): { properties: Map<string, string>; unexpandable: string[] } {
  const expanded = new Map<string, string>();
  const unexpandable: string[] = [];
  for (const [name, value] of properties) {
    const result = expand(value, properties, limit);
    if (result === undefined) unexpandable.push(name);
    expanded.set(name, result ?? value);
  }
  return { properties: expanded, unexpandable };
}

/** The properties of a job as it is submitted. */
export function resolveEntries(
  entries: readonly PropertyEntry[],
  limit: number = DEFAULT_SUBSTITUTION_LIMIT,
): { properties: Map<string, string>; diagnostics: Diagnostic[] } {
  const raw = toProperties(entries);
  const { properties, unexpandable } = expandAll(raw, limit);
  const diagnostics = unexpandable.flatMap((name) => {
    const chain = referenceChain(name, raw);
    const circular = chain.indexOf(chain.at(-1) as string) < chain.length - 1;
    // One that only leads into a circle has no fault of its own.
    if (circular && chain.at(-1) !== name) return [];
    // Maven's resource filtering is written as `name=${name}`.
    const remedy =
      raw.get(name)?.trim() === `\${${name}}`
        ? `If a build fills it in, use the built copy, or give it with -D ${name}=VALUE.`
        : "Give one of them a value that does not lead back.";
    const [message, hint] = circular
      ? [`property "${name}" never ends: ${chain.join(" -> ")}`, remedy]
      : [
          `property "${name}" needs ${limit} or more substitutions`,
          "Shorten it, or raise oozie.configuration.substitute.depth in the site settings.",
        ];
    const entry = entryNamed(entries, name);
    return entry ? [error("circular-property", entry.value.span, message, { hint })] : [];
  });
  return { properties, diagnostics };
}

/** The entry that gives `name` its value. */
export function entryNamed(entries: readonly PropertyEntry[], name: string): PropertyEntry | undefined {
  return entries.findLast((entry) => javaTrim(entry.name.value) === name);
}

/** A path of references from `name` that comes back on itself, else just `name`. */
function referenceChain(name: string, properties: Properties): string[] {
  const finished = new Set<string>();
  const follow = (path: string[]): string[] | undefined => {
    const last = path.at(-1) as string;
    for (const [, next = ""] of properties.get(last)?.matchAll(new RegExp(REFERENCE, "g")) ?? []) {
      if (path.includes(next)) return [...path, next];
      const circle = finished.has(next) ? undefined : follow([...path, next]);
      if (circle) return circle;
    }
    finished.add(last);
    return undefined;
  };
  return follow([name]) ?? [name];
}
