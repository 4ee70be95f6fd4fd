import type { Settings } from "../../config/settings.ts";
import { type Diagnostic, warning } from "../../diagnostics/diagnostic.ts";
import { didYouMean } from "../../diagnostics/near-names.ts";
import type { Source } from "../../diagnostics/source.ts";
import { silencersOf } from "./silencing.ts";

export const LIST_RULES = "List the rules with: oozie validate --explain";

/** A misspelled name in the settings or in a comment would otherwise do nothing, and say nothing. */
export async function checkRuleNames(settings: Settings, sources: readonly Source[]): Promise<Diagnostic[]> {
  const silencers = sources.flatMap(silencersOf);
  const hint = 'Name the rules to silence, as in "oozie-ignore: unreachable-node".';
  const nameless = silencers
    .filter(({ rules }) => rules.length === 0)
    .map(({ span }) => warning("unknown-rule", span, "this comment names no rule", { hint }));

  const named = [
    ...settings.rules.map(({ rule, span }) => ({ name: rule, span })),
    ...silencers.flatMap(({ rules }) => rules),
  ];
  if (named.length === 0) return nameless;
  const known = (await import("../catalog/index.ts")).RULES.map(({ name }) => name);
  const unknown = named
    .filter(({ name }) => !known.includes(name))
    .map(({ name, span }) =>
      warning("unknown-rule", span, `there is no rule "${name}"`, { hint: didYouMean(name, known) ?? LIST_RULES }),
    );
  return [...unknown, ...nameless];
}
