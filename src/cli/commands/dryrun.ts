import { type Command, Option } from "commander";
import { UsageError } from "../../diagnostics/failures.ts";
import type { DryRunOptions } from "../dry-run.ts";
import type { DiffOptions } from "../dry-run-diff.ts";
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
  oozie dryrun job.properties --format jsonl         every action, one a line
  oozie dryrun job.properties --diff origin/main     what your changes do to the actions`;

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
    .addOption(new Option("--at <time>", "only the action with this nominal time").conflicts(["action", "from", "to"]))
    .option("--dst", "only the actions around clock changes")
    .addOption(
      new Option("--diff <revision>", "show what changed since a git revision").conflicts(["check", "local", "dst"]),
    )
    .option("--check", "ask storage which inputs are there")
    .addOption(
      folderOption("--local <folder>", "check in a folder that stands in for HDFS and S3").implies({ check: true }),
    )
    .addOption(webhdfsOption())
    .addOption(formatOption("jsonl", "markdown"))
    .option("--verbose", "show how cluster paths were matched to files")
    .addHelpText("after", EXAMPLES)
    .action(async (app: string, options: DryRunOptions | DiffOptions) => {
      refuseFormat(options.format, "diff" in options);
      process.exitCode =
        "diff" in options
          ? await (await import("../dry-run-diff.ts")).dryRunDiff(app, options)
          : await (await import("../dry-run.ts")).dryRun(app, options);
    });
}

function refuseFormat(format: string, isDiff: boolean): void {
  if (format === "markdown" && !isDiff) {
    throw new UsageError("--format markdown is only for --diff", {
      hint: "Add --diff REVISION, or use text, json or jsonl.",
    });
  }
  if (format === "jsonl" && isDiff) {
    throw new UsageError("--diff has no --format jsonl", { hint: "Use text, markdown or json." });
  }
}
