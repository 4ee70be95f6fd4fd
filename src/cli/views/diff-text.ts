import type { ChalkInstance } from "chalk";
import type { Line } from "./diff-outline.ts";

export function diffText(lines: readonly Line[], colour: ChalkInstance): string {
  const paints = { heading: colour.bold, was: colour.red, now: colour.green, aside: colour.dim };
  return lines
    .map(({ depth, phrase, tone }) => {
      const text = phrase.map((part) => (typeof part === "string" ? part : part.quoted)).join("");
      const gap = tone === "heading" && depth > 0 ? "\n" : "";
      return `${gap}${"  ".repeat(depth)}${tone ? paints[tone](text) : text}`;
    })
    .join("\n");
}
