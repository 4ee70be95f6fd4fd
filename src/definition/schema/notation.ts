// Reads the rules of table.ts, one version at a time.
import type { ValueType } from "./values.ts";

export interface ChildRule {
  /** An element's name, or a slot for another schema's element, which starts with `~`. */
  readonly name: string;
  readonly rule: string;
}

export interface AttributeRule {
  readonly name: string;
  readonly type: ValueType;
  readonly required: boolean;
}

export type Particle = { readonly optional: boolean; readonly repeats: boolean } & (
  | { readonly child: ChildRule }
  | { readonly choice: boolean; readonly parts: readonly Particle[] }
);

export interface Notation {
  readonly attributes: readonly AttributeRule[];
  readonly value?: ValueType;
  readonly content: Particle;
}

const TOKEN = /(\(|\||\)|[@#~]?[\w.-]+)(?::([\w-]+))?([?*+])?(?:\[([^\]]+)\])?/g;

export function readNotation(rule: string, version: string): Notation {
  const attributes: AttributeRule[] = [];
  let value: ValueType | undefined;
  const outer: { choice: boolean; parts: Particle[] }[] = [];
  let group: (typeof outer)[number] = { choice: false, parts: [] };
  for (const [, word = "", type, times, range] of rule.matchAll(TOKEN)) {
    const applies = !range || inRange(version, range);
    const occurs = { optional: times === "?" || times === "*", repeats: times === "*" || times === "+" };
    if (word === "(") {
      outer.push(group);
      group = { choice: false, parts: [] };
    } else if (word === ")") {
      const closed = group;
      group = outer.pop() as typeof group;
      if (applies) group.parts.push({ ...occurs, ...closed });
    } else if (word === "|") group.choice = true;
    else if (!applies) continue;
    else if (word[0] === "#") value = word.slice(1) as ValueType;
    else if (word[0] !== "@") group.parts.push({ ...occurs, child: { name: word, rule: type ?? word } });
    else attributes.push({ name: word.slice(1), type: (type ?? "text") as ValueType, required: !occurs.optional });
  }
  return { attributes, value, content: { optional: false, repeats: false, ...group } };
}

/** Every part of a version is one digit, so versions compare as text. */
function inRange(version: string, range: string): boolean {
  if (range.startsWith(">")) return version > range.slice(1);
  const [from = "", to = from] = range.split("..");
  return version >= from && (to === "" || version <= to);
}
