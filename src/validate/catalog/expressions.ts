import { action, coordinator, properties, type RuleDoc, together } from "./rule.ts";

const mkdir = (path: string): string => `<fs><mkdir path="${path}"/></fs>`;
const day = (value: string): string => `<property><name>day</name><value>${value}</value></property>`;

export const EXPRESSION_RULES: readonly RuleDoc[] = [
  {
    name: "expression-syntax",
    severity: "error",
    summary: "An expression does not parse",
    explanation:
      "Oozie reads every `${...}` in a definition as an expression, in shell arguments too. Method calls, lambdas and assignments are not part of its language.",
    bad: action(mkdir("hdfs://nn/data/${wf:user(}/out")),
    good: action(mkdir("hdfs://nn/data/${wf:user()}/out")),
  },
  {
    name: "undefined-variable",
    severity: "error",
    summary: "An expression uses a variable that nothing defines",
    explanation:
      "The job fails when it gets to the expression, which may be hours after it was submitted. Variables are followed from the job's properties through bundle, coordinator, workflow and sub-workflow; a property with an empty value counts as not set. If the value comes from `-D` at submission, give one under `properties` in oozie.config.json. It is a warning where the expression may never be evaluated.",
    bad: together(action(mkdir("${outputDir}")), properties("output_dir=hdfs://nn/data/out")),
    good: together(action(mkdir("${outputDir}")), properties("outputDir=hdfs://nn/data/out")),
  },
  {
    name: "unknown-function",
    severity: "error",
    summary: "A function does not exist, or not in that place",
    explanation:
      "Each place in a definition has its own functions. `coord:` functions exist only in a coordinator and `wf:` ones only in a workflow, so a coordinator passes what it computes to its workflow as a property.",
    bad: coordinator({ configuration: day("${coord:nominaltime()}") }),
    good: coordinator({ configuration: day("${coord:nominalTime()}") }),
  },
  {
    name: "argument-count",
    severity: "error",
    summary: "A function is called with the wrong number of arguments",
    explanation:
      "No function has optional arguments. `concat` takes exactly two: nest it, or write the parts side by side.",
    bad: action(mkdir("${concat('hdfs://nn/data/', wf:user(), '/out')}")),
    good: action(mkdir("hdfs://nn/data/${wf:user()}/out")),
  },
  {
    name: "expression-error",
    severity: "error",
    summary: "An expression fails when it is evaluated",
    explanation:
      "It parses and its names exist, but a value does not fit: a text that is no number, a bad date or unit, a bad regular expression. `+` only adds numbers; it does not join texts.",
    bad: coordinator({ configuration: day("${coord:dateOffset(coord:nominalTime(), -1, 'DAYS')}") }),
    good: coordinator({ configuration: day("${coord:dateOffset(coord:nominalTime(), -1, 'DAY')}") }),
  },
];
