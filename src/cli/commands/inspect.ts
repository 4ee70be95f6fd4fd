// The commands that look at jobs.
import { type Command, Option } from "commander";
import type { InfoOptions } from "../jobs/info.ts";
import type { ListOptions } from "../jobs/list.ts";
import { jobCommand, type StateOptions, stateOption } from "../jobs/options.ts";
import { countOption, formatOption, listOption } from "../options.ts";

export function registerInspect(program: Command): void {
  jobCommand(program, "info", "show a job or JOB@action, and why it is where it is")
    .option("--all", "list every action of a coordinator")
    .action(async (job: string, options: InfoOptions) => (await import("../jobs/info.ts")).info(job, options));

  program
    .command("jobs")
    .description("list jobs, newest first")
    .addOption(new Option("--kind <kind>", "only this kind").choices(["workflow", "coordinator", "bundle"]))
    .option("--name <name>", "only jobs of this name")
    .addOption(listOption("--status <statuses>", "only these statuses"))
    .option("--all", "include the jobs that other jobs started, as --kind and --name do")
    .addOption(countOption("--limit <count>", "list at most this many").default(50))
    .addOption(stateOption())
    .addOption(formatOption())
    .action(async (options: ListOptions) => (await import("../jobs/list.ts")).listJobs(options));

  jobCommand(program, "log", "print the log of a job or JOB@action, with what its programs printed").action(
    async (job: string, options: StateOptions) => (await import("../jobs/log.ts")).printLog(job, options),
  );

  jobCommand(program, "watch", "follow a job to its end, as run does; Ctrl-C only stops watching").action(
    async (job: string, options: StateOptions) => {
      process.exitCode = await (await import("../jobs/engine.ts")).watch(job, options);
    },
  );
}
