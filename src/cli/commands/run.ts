import type { Command } from "commander";
import { stateOption } from "../jobs/options.ts";
import type { RunOptions } from "../jobs/run.ts";
import {
  addPropertyOptions,
  addSettingsOptions,
  folderOption,
  formatOption,
  listOption,
  pairOption,
  webhdfsOption,
} from "../options.ts";

const MORE = `
Examples:
  oozie run job.properties --local /tmp/rehearsal --create-inputs      with no cluster
  oozie run job.properties --webhdfs http://namenode:9870 --detach     on real data, in the background

--local is a rehearsal, not a sandbox: shell actions really run, and can do whatever you can.
Ctrl-C suspends the job, and a second one kills it.
Exit status: 0 SUCCEEDED, 1 refused or ended otherwise, 2 wrong usage, 3 could not do it.`;

export function registerRun(program: Command): void {
  const command = program
    .command("run")
    .description("run a workflow, coordinator or bundle, and follow it to its end")
    .argument("<app>", "a job configuration, a definition, or a folder with one of them");
  addSettingsOptions(addPropertyOptions(command))
    .option("--detach", "print the job's id and return, leaving an engine in the background")
    .addOption(webhdfsOption())
    .addOption(
      folderOption(
        "--local <folder>",
        "run with no cluster: HDFS and S3 paths lie in this folder, and mail in its .outbox",
      ),
    )
    .option("--create-inputs", "with --local: make the input folders and flags that are missing")
    .addOption(listOption("--stub <type-or-node[=ok|error]>", "skip these actions, with that outcome"))
    .addOption(pairOption("--stub-output <node:key=value>", "give a stubbed action captured output"))
    .option("--from <time>", "only the coordinator's actions from this nominal time")
    .option("--to <time>", "only those up to this nominal time, included")
    .addOption(listOption("--action <numbers>", "only these actions, as in 1,3-5"))
    .option("--replay-late", "keep watching actions that time out, and run them when their data arrives")
    .addOption(stateOption())
    .addOption(formatOption())
    .addHelpText("after", MORE)
    .action(async (app: string, options: RunOptions) => {
      process.exitCode = await (await import("../jobs/run.ts")).run(app, options);
    });
}
