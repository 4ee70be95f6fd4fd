import { Argument, type Command } from "commander";
import type { JobKind } from "../../definition/model.ts";

export function registerInit(program: Command): void {
  program
    .command("init")
    .summary("write a small application to start from")
    .description("Write a small application that validates clean and runs with --local. No file is overwritten.")
    .addArgument(
      new Argument("[kind]", "what to write").choices(["workflow", "coordinator", "bundle"]).default("workflow"),
    )
    .argument("[folder]", "where to write it; the application is named after it", ".")
    .action(async (kind: JobKind, folder: string) => {
      (await import("../starter/write.ts")).writeStarter(kind, folder);
    });
}
