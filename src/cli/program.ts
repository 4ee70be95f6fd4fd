import { Command } from "commander";
import { version } from "../../package.json";
import { registerControl } from "./commands/control.ts";
import { registerDryrun } from "./commands/dryrun.ts";
import { registerEval } from "./commands/eval.ts";
import { registerInit } from "./commands/init.ts";
import { registerInspect } from "./commands/inspect.ts";
import { registerRerun } from "./commands/rerun.ts";
import { registerRun } from "./commands/run.ts";
import { registerSimulate } from "./commands/simulate.ts";
import { registerValidate } from "./commands/validate.ts";

export function createProgram(): Command {
  const program = new Command("oozie")
    .description("Validate, dry-run and run Apache Oozie applications, with no Oozie server.")
    .version(version)
    .option("--debug", "show a stack trace on failure")
    .showHelpAfterError("Add --help to see the usage.")
    .exitOverride();
  registerValidate(program);
  registerDryrun(program);
  registerSimulate(program);
  registerRun(program);
  registerInspect(program);
  registerRerun(program);
  registerControl(program);
  registerInit(program);
  registerEval(program);
  return program;
}
