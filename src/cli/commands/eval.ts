import type { Command } from "commander";
import type { EvalOptions } from "../evaluation.ts";
import { addPropertyOptions, addSettingsOptions, folderOption, formatOption, webhdfsOption } from "../options.ts";

const EXAMPLES = `
Examples:
  oozie eval -D size=3 -- '\${size * 2 gt 5}'
  oozie eval --local data -- '\${fs:dirSize("hdfs://nn/clicks")}'
  oozie eval --app job.properties --at 2026-01-02T02:00Z -- '\${coord:dataIn("clicks")}'`;

export function registerEval(program: Command): void {
  const command = program
    .command("eval")
    .description("print the value of an expression, as a workflow or a coordinator action would compute it")
    .argument("<text>", "text with ${...} in it");
  addSettingsOptions(addPropertyOptions(command))
    .option("--app <app>", "evaluate in this coordinator or workflow")
    .option("--at <time>", "the nominal time of the coordinator's action (default: its first)")
    .addOption(folderOption("--local <folder>", "answer fs: functions from a folder that stands in for HDFS and S3"))
    .addOption(webhdfsOption())
    .addOption(formatOption())
    .addHelpText("after", EXAMPLES)
    .action(async (text: string, options: EvalOptions) => {
      const { evaluate } = await import("../evaluation.ts");
      await evaluate(text, options);
    });
}
