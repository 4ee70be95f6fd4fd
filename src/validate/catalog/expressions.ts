import { action, type RuleDoc } from "./rule.ts";

export const EXPRESSION_RULES: readonly RuleDoc[] = [
  {
    name: "expression-syntax",
    severity: "error",
    summary: "An expression does not parse",
    explanation:
      "Oozie reads every `${...}` in a definition as an expression, in shell arguments too. Method calls, lambdas and assignments are not part of its language.",
    bad: action(`<fs><mkdir path="hdfs://nn/data/\${wf:user(}/out"/></fs>`),
    good: action(`<fs><mkdir path="hdfs://nn/data/\${wf:user()}/out"/></fs>`),
  },
];
