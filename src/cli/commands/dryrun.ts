import type { Command } from "commander";
import type { DryRunOptions } from "../dry-run.ts";
import {
  addPropertyOptions,
  addSettingsOptions,
  countOption,
  folderOption,
  formatOption,
  listOption,
  webhdfsOption,
} from "../options.ts";

const EXAMPLES = `
Examples:
  oozie dryrun job.properties                        the first ten actions, and the workflow of the first
  oozie dryrun job.properties --from 2026-03-07 --to 2026-03-09
  oozie dryrun job.properties --action 12 --check    which of that action's inputs are there
  oozie dryrun job.properties --format jsonl         every action, one a line`;

export function registerDryrun(program: Command): void {
  const command = program
    .command("dryrun")
    .description("show what a job would do, and start nothing")
    .argument("<app>", "a job configuration, a definition or an application's folder");
  addSettingsOptions(addPropertyOptions(command))
    .addOption(countOption("--limit <count>", "at most this many actions of a coordinator"))
    .option("--from <time>", "only actions at or after this nominal time or date")
    .option("--to <time>", "only actions at or before it")
    .addOption(listOption("--action <numbers>", "only these actions, as in 1,3-5"))
    .option("--at <time>", "only the action with this nominal time")
    .option("--dst", "only the actions around clock changes")
    .option("--diff <revision>", "show what changed since a git revision")
    .option("--check", "ask storage which inputs are there")
    .addOption(
      folderOption("--local <folder>", "check in a folder that stands in for HDFS and S3").implies({ check: true }),
    )
    .addOption(webhdfsOption())
    .addOption(formatOption("jsonl"))
    .option("--verbose", "show how cluster paths were matched to files")
    .addHelpText("after", EXAMPLES)
    .action(async (app: string, options: DryRunOptions) => {
      const { dryRun } = await import("../dry-run.ts");
      process.exitCode = await dryRun(app, options);
    });
}
