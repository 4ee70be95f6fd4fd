// The one source of --explain, docs/rules.md and the rules in SARIF. Import it only when it is needed.
import { EXPRESSION_RULES } from "./expressions.ts";
import { FILE_RULES } from "./files.ts";
import { LINT_RULES } from "./lint.ts";
import type { RuleDoc } from "./rule.ts";
import { SCHEDULE_RULES } from "./schedules.ts";
import { WALK_RULES } from "./walk.ts";
import { WORKFLOW_RULES } from "./workflows.ts";

export const RULES: readonly RuleDoc[] = [
  ...EXPRESSION_RULES,
  ...FILE_RULES,
  ...LINT_RULES,
  ...SCHEDULE_RULES,
  ...WALK_RULES,
  ...WORKFLOW_RULES,
].sort((a, b) => (a.name < b.name ? -1 : 1));
