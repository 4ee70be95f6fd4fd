// Oozie evaluates a coordinator several times over. A function that cannot be worked out yet answers with its own call.
import type { Text } from "../diagnostics/text.ts";
import { FUNCTIONS } from "../el/catalog.ts";
import type { Implementation, Scope } from "../el/environment.ts";
import { memoize } from "../el/memoize.ts";
import { type Call, childrenOf, type Expression } from "../el/syntax.ts";
import { compileTemplate } from "../el/template.ts";
import { type Functions, PROPERTY_FUNCTIONS } from "./findings.ts";

export function echoOf(name: string): (...args: (string | number)[]) => string {
  return (...args) => `${name}(${args.length === 1 ? args[0] : args.join(", ")})`;
}

/** An echo for each `coord:` function of a scope that needs more than properties. */
export const echoes: (scope: Scope) => Functions = memoize((scope) => {
  const table: Record<string, Implementation> = {};
  for (const { name, scopes } of FUNCTIONS.values()) {
    if (name.startsWith("coord:") && scopes.includes(scope) && !(name in PROPERTY_FUNCTIONS))
      table[name] = echoOf(name);
  }
  return table;
});

/** Every call in a text that is known to parse. */
export function callsIn(text: Text): Call[] {
  const calls = (node: Expression): Call[] => [
    ...(node.kind === "call" ? [node] : []),
    ...childrenOf(node).flatMap(calls),
  ];
  return compileTemplate(text.value).expressions.flatMap(calls);
}
