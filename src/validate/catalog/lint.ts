import { INPUT_LINT_RULES } from "./lint-inputs.ts";
import { OUTPUT_LINT_RULES } from "./lint-outputs.ts";
import { TIME_LINT_RULES } from "./lint-times.ts";
import { WORKFLOW_LINT_RULES } from "./lint-workflows.ts";
import type { RuleDoc } from "./rule.ts";

export const LINT_RULES: readonly RuleDoc[] = [
  ...INPUT_LINT_RULES,
  ...OUTPUT_LINT_RULES,
  ...TIME_LINT_RULES,
  ...WORKFLOW_LINT_RULES,
];
