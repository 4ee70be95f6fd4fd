import { Command } from "commander";
import { version } from "../../package.json";
import { registerInit } from "./commands/init.ts";
import { registerValidate } from "./commands/validate.ts";

export function createProgram(): Command {
  const program = new Command("oozie")
    .description("Validate, dry-run and run Apache Oozie applications, with no Oozie server.")
    .version(version)
    .option("--debug", "show a stack trace on failure")
    .showHelpAfterError("Add --help to see the usage.")
    .exitOverride();
  registerValidate(program);
  registerInit(program);
  return program;
}
