import type { Command } from "commander";
import { addSelectionOptions, jobCommand } from "../jobs/options.ts";
import type { RerunOptions } from "../jobs/rerun.ts";
import { addPropertyOptions, listOption } from "../options.ts";

const MORE = `
Examples:
  oozie rerun 0000012-...-W --failed                        a workflow, from where it failed
  oozie rerun sessions --status TIMEDOUT --in-order         missed days, each after the one before
  oozie rerun sessions --action 3 --downstream --dry-run    what a rerun would run and delete

An action's outputs are deleted just before it starts again, once its inputs are confirmed.
Until it ends they count as absent for every job here.`;

export function registerRerun(program: Command): void {
  const command = jobCommand(program, "rerun", "run a workflow or chosen actions again, and follow them to their end");
  addSelectionOptions(addPropertyOptions(command))
    .addOption(listOption("--coordinator <names>", "a bundle's coordinators"))
    .option("--failed", "carry on from the nodes that failed, and delete no outputs")
    .addOption(listOption("--skip <nodes>", "a workflow's nodes whose results stand"))
    .option("--in-order", "start each action only after the one before it has succeeded")
    .option("--downstream", "also rerun the actions of other coordinators that read these outputs")
    .option("--refresh", "read the coordinator's definition again first, as `update` does")
    .option("--nocleanup", "keep the outputs")
    .option("--force", "delete an output even if the action reads it, or another action writes it")
    .option("--dry-run", "print what would be run and deleted, and change nothing")
    .option("--detach", "return at once, leaving an engine in the background")
    .addHelpText("after", MORE)
    .action(async (job: string, options: RerunOptions) => {
      process.exitCode = await (await import("../jobs/rerun.ts")).rerun(job, options);
    });
}
