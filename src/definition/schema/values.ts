import { type Diagnostic, error } from "../../diagnostics/diagnostic.ts";
import type { Span } from "../../diagnostics/source.ts";
import type { Text } from "../../diagnostics/text.ts";

export function schemaError(span: Span, message: string, hint: string): Diagnostic {
  return error("schema", span, message, { hint, oozieCode: "E0701" });
}

/** The XSDs' pattern for names backtracks catastrophically, and means no more than this. */
export const NODE_NAME = /^[a-zA-Z_][-\w]*$/;

interface ValueRule {
  readonly accepts: (value: string) => boolean;
  readonly expected: string;
}

/** XML white space is allowed around numbers and booleans, but not around names. */
const unpadded = (value: string): string => /^[ \t\n\r]*(\S+)[ \t\n\r]*$/.exec(value)?.[1] ?? "";

function integer(min: number, max: number): ValueRule {
  return {
    accepts: (value) => /^[-+]?\d+$/.test(unpadded(value)) && Number(value) >= min && Number(value) <= max,
    expected: `a whole number from ${min} to ${max}`,
  };
}

const VALUE_RULES = {
  text: { accepts: () => true, expected: "any text" },
  "node-name": {
    accepts: (value) => NODE_NAME.test(value),
    expected: 'a letter or "_" and then only letters, digits, "-" and "_"',
  },
  name: {
    accepts: (value) => NODE_NAME.test(value) && !value.startsWith("_"),
    expected: 'a letter and then only letters, digits, "-" and "_"',
  },
  boolean: { accepts: (value) => /^(true|false|1|0)$/.test(unpadded(value)), expected: '"true" or "false"' },
  short: integer(-(2 ** 15), 2 ** 15 - 1),
  unsigned: integer(0, 2 ** 32 - 1),
} satisfies Record<string, ValueRule>;

export type ValueType = keyof typeof VALUE_RULES;

/** `owner` is the attribute or element, as a message names it. */
export function checkValue(text: Text, type: ValueType, owner: string): Diagnostic | undefined {
  const { accepts, expected }: ValueRule = VALUE_RULES[type];
  if (accepts(text.value)) return undefined;
  const why = text.value.includes("${") ? " The schema is checked before expressions are evaluated." : "";
  return schemaError(text.span, `${excerpt(text.value)} is not a valid value for ${owner}`, `Write ${expected}.${why}`);
}

export function excerpt(value: string): string {
  return JSON.stringify(value.length > 60 ? `${value.slice(0, 57)}...` : value);
}
