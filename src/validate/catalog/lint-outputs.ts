// What a coordinator writes.
import { current, event, property, shell, writer } from "./lint-parts.ts";
import { action, dataset, type Example, type RuleDoc, together } from "./rule.ts";

const fixed = dataset("totals").replace("${YEAR}-${MONTH}-${DAY}", "current");
const atOnce = (count: number): string => `<concurrency>${count}</concurrency>`;
const output = property("output", "${coord:dataOut('output')}");
const summing = (...prepare: string[]): Example =>
  together(
    writer({ configuration: output }),
    action(shell(...prepare, "<exec>sum</exec>", "<argument>${output}</argument>")),
  );
const yesterday = "${coord:formatTime(coord:dateOffset(coord:nominalTime(), -1, 'DAY'), 'yyyy-MM-dd')}";
const carryingOver = (previous: string, inputs?: string): Example =>
  together(
    writer({ controls: atOnce(4), inputs, configuration: property("previous", previous) }),
    action(shell("<exec>sum</exec>", "<argument>${previous}</argument>")),
  );

export const OUTPUT_LINT_RULES: readonly RuleDoc[] = [
  {
    name: "missing-prepare-delete",
    severity: "warning",
    summary: "An action writes a coordinator's output, and nothing deletes it first",
    explanation:
      "A retry, or a rerun of the workflow, finds what the failed run left: the program refuses the folder, or adds to it. The rule reports the first action that is given the output's path, unless it is Hive or says that it overwrites. For Spark, whose programs often overwrite by themselves, it is only info.",
    bad: summing(),
    good: summing('<prepare><delete path="${output}"/></prepare>'),
  },
  {
    name: "output-is-input",
    severity: "warning",
    summary: "An action's output is also its input",
    explanation:
      "With the same done flag the action waits for itself. With another flag it runs, but a rerun on Apache Oozie first deletes the folder and so the input. Here such a rerun is refused.",
    bad: writer({ inputs: event("data-in", "totals", current(0)) }),
    good: writer({ inputs: event("data-in", "totals", current(-1)) }),
  },
  {
    name: "fixed-output",
    severity: "warning",
    summary: "An output has no time variable",
    explanation:
      "Every action has the same output, so a rerun of any one on Apache Oozie deletes the work of all, and a reader cannot tell which action wrote its flag.",
    bad: writer({ datasets: fixed }),
    good: writer(),
  },
  {
    name: "concurrent-output",
    severity: "warning",
    summary: "Actions that may overlap write or delete the same path",
    explanation:
      "With a concurrency above 1, a backlog runs several actions at once. If they share an output or a staging folder, each removes or overwrites the files of another.",
    bad: writer({ controls: atOnce(4), datasets: fixed }),
    good: writer({ controls: atOnce(4) }),
  },
  {
    name: "undeclared-input",
    severity: "warning",
    summary: "An action reads the output of the one before, and does not wait for it",
    explanation:
      "FIFO orders the starts of actions, not their ends. With a concurrency above 1, the earlier action may still be writing.",
    bad: carryingOver(`hdfs://nn/data/totals/${yesterday}`),
    good: carryingOver("${coord:dataIn('input')}", event("data-in", "totals", current(-1))),
  },
];
