// What is written inside `${...}`. A text that does not parse has nothing in it: another rule reports that.
import type { Text } from "../../diagnostics/text.ts";
import { type CallUse, checkTemplate, type TemplateCheck } from "../../el/check.ts";
import { ElError } from "../../el/error.ts";
import { memoize } from "../../el/memoize.ts";
import { compileTemplate } from "../../el/template.ts";
import { textsIn, type XmlElement } from "../../xml/element.ts";

export interface PlacedCall extends CallUse {
  readonly text: Text;
}

export function unlessBroken<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (thrown) {
    if (thrown instanceof ElError) return undefined;
    throw thrown;
  }
}

export const usesIn: (text: string) => Pick<TemplateCheck, "calls" | "variables"> = memoize(
  (text) => unlessBroken(() => checkTemplate(compileTemplate(text), "workflow")) ?? { calls: [], variables: [] },
);

/** The calls of one function in an element and below it. */
export function callsIn(element: XmlElement, name: string): PlacedCall[] {
  const { source, start, end } = element.extent;
  if (!source.text.slice(start, end).includes(name)) return [];
  return textsIn(element).flatMap((text) =>
    text.value.includes(name)
      ? usesIn(text.value).calls.flatMap((call) => (call.name === name ? { ...call, text } : []))
      : [],
  );
}

/** An argument that is a quoted literal, without its quotes. */
export function literalArgument({ args, text }: PlacedCall, index: number): Text | undefined {
  const argument = args[index];
  const inner = argument && text.slice(argument.start + 1, argument.end - 1);
  return argument?.text === undefined || !/["']/.test(text.value.charAt(argument.start)) ? undefined : inner;
}

export function hasExpression(text: Text): boolean {
  return text.value.includes("${");
}
