// The one source of --explain, docs/rules.md and the rules in SARIF. Import it only when it is needed.
import { EXPRESSION_RULES } from "./expressions.ts";
import type { RuleDoc } from "./rule.ts";

export const RULES: readonly RuleDoc[] = [...EXPRESSION_RULES].sort((a, b) => (a.name < b.name ? -1 : 1));
