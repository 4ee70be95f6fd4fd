import type { Command } from "commander";
import { addPropertyOptions, addSettingsOptions, formatOption } from "../options.ts";
import type { SimulateOptions } from "../simulate.ts";

const MORE = `
Examples:
  oozie simulate job.properties --to 2026-03-31
  oozie simulate job.properties --scenario late.json --html chart.html

With no scenario, every feed is on time and each action takes a minute.
A scenario is JSON. Beside these keys it takes failures, outputs, decisions,
outages, commands and submitted:
  {"durations": {"ingest": "40m"},
   "late": [{"dataset": "clicks", "from": "2026-09-21T12:00Z",
             "to": "2026-09-22T23:00Z", "arrives": "2026-09-24T00:00Z"}],
   "expect": [{"status": "SUCCEEDED"}]}

The exit status is 1 when an expectation is not met.`;

export function registerSimulate(program: Command): void {
  const command = program
    .command("simulate")
    .description("run a coordinator or bundle on a virtual clock, and start nothing")
    .argument("<app>", "a job configuration, a definition or an application's folder");
  addSettingsOptions(addPropertyOptions(command))
    .option("--scenario <file>", "durations, late data, failures and expectations")
    .option("--from <time>", "only actions at or after this nominal time or date")
    .option("--to <time>", "only actions at or before it")
    .addOption(formatOption("jsonl"))
    .option("--html <file>", "also write a Gantt chart")
    .addHelpText("after", MORE)
    .action(async (app: string, options: SimulateOptions) => {
      process.exitCode = await (await import("../simulate.ts")).simulateCommand(app, options);
    });
}
