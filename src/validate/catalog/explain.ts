// A rule as text for the terminal, and as Markdown for docs/rules.md and SARIF.
import type { ChalkInstance } from "chalk";
import { UsageError } from "../../diagnostics/failures.ts";
import { didYouMean } from "../../diagnostics/near-names.ts";
import { LIST_RULES } from "../report/rule-names.ts";
import { RULES } from "./index.ts";
import type { Example, RuleDoc } from "./rule.ts";

const WRAPPED_LINE = /(.{1,100})(?: +|$)/g;

export function ruleNamed(name: string): RuleDoc {
  const rule = RULES.find((candidate) => candidate.name === name);
  if (rule) return rule;
  const hint = didYouMean(
    name,
    RULES.map((known) => known.name),
  );
  throw new UsageError(`there is no rule "${name}"`, { hint: hint ?? LIST_RULES });
}

export function listRules(): string {
  const width = Math.max(...RULES.map(({ name }) => name.length));
  return RULES.map(({ name, severity, summary }) => `${name.padEnd(width)}  ${severity.padEnd(7)}  ${summary}`).join(
    "\n",
  );
}

export function explainInText(rule: RuleDoc, colour: ChalkInstance): string {
  const show = (title: string, { shown }: Example): string[] =>
    shown.map(({ file, text }) => `${title} ${colour.dim(`(${file})`)}\n${visible(text).replace(/^(?=.)/gm, "    ")}`);
  return [
    `${colour.bold(rule.name)} (${rule.severity}): ${rule.summary}`,
    rule.explanation.replace(WRAPPED_LINE, "$1\n").trimEnd(),
    ...show(colour.red.bold("Bad"), rule.bad),
    ...show(colour.green.bold("Good"), rule.good),
  ].join("\n\n");
}

export function explainAsData({ bad, good, ...rest }: RuleDoc): object {
  return { ...rest, bad: bad.shown, good: good.shown };
}

export function explainInMarkdown(rule: RuleDoc): string {
  const show = (title: string, { shown }: Example): string[] =>
    shown.map(
      ({ file, text }) => `${title}, in \`${file}\`:\n\n\`\`\`${file.split(".").at(-1)}\n${visible(text)}\n\`\`\``,
    );
  return [rule.explanation, ...show("Bad", rule.bad), ...show("Good", rule.good)].join("\n\n");
}

/** Some examples turn on a character that cannot be seen. */
function visible(text: string): string {
  return text
    .replace(/(?<=\S) +$/gm, (spaces) => "␣".repeat(spaces.length))
    .replace(/[\p{Cf}\u00A0]/gu, (char) => `<U+${char.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}>`);
}
