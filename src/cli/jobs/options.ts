import type { Command, Option } from "commander";
import { folderOption, formatOption, listOption } from "../options.ts";

export interface StateOptions {
  readonly state?: string;
  readonly format?: "text" | "json";
}

export function stateOption(): Option {
  return folderOption("--state <folder>", "where jobs are kept (default: $OOZIE_STATE_DIR, else ~/.local/state/oozie)");
}

/** A command about one job. */
export function jobCommand(program: Command, name: string, description: string): Command {
  return program
    .command(name)
    .description(description)
    .argument("<job>", "a job's id, or its name")
    .addOption(stateOption())
    .addOption(formatOption());
}

export function addSelectionOptions(command: Command): Command {
  return command
    .addOption(listOption("--action <numbers>", "a coordinator's actions by number, as in 1,3-5"))
    .addOption(listOption("--date <times>", "by nominal time, as in 2026-09-20T02:00Z::2026-09-26T02:00Z"))
    .addOption(listOption("--status <statuses>", "by status, as in TIMEDOUT,KILLED"));
}
