import { type Command, Option } from "commander";
import { addPropertyOptions, addSettingsOptions, formatOption } from "../options.ts";
import type { ValidateOptions } from "../validation.ts";

const EXAMPLES = `
Examples:
  oozie validate                                     every application below this folder
  oozie validate workflow.xml -c job.properties      one definition, with its properties
  oozie validate --baseline .oozie-baseline.json --update-baseline
                                                     accept today's findings; then leave out --update-baseline

To silence a rule for the next element or property, or for a whole file:
  <!-- oozie-ignore: RULE, RULE -->      # oozie-ignore: RULE      # oozie-ignore-file: RULE

Exit status: 0 no errors, 1 errors (or warnings, with --strict), 2 wrong usage, 3 could not check.`;

export function registerValidate(program: Command): void {
  const command = program
    .command("validate")
    .summary("find mistakes in applications, offline")
    .description(
      "Find what would fail on the cluster, and what is probably wrong, in every application below a folder.",
    )
    .argument("[paths...]", "folders, job configurations or definitions (default: this folder)");
  addSettingsOptions(addPropertyOptions(command))
    .option("--strict", "fail on warnings too")
    .addOption(formatOption("sarif", "github", "gitlab", "junit"))
    .option("--output <file>", "write that format to a file, and print the text")
    .option("--baseline <file>", "leave out the findings that this file holds")
    .addOption(
      new Option("--update-baseline", "write today's findings to the --baseline file").conflicts(["watch", "output"]),
    )
    .option("--watch", "check again whenever a file is saved")
    .option("--verbose", "show every note, every entry point of a finding, and how cluster paths were matched")
    .option("--explain [rule]", "describe a rule with examples, or list all rules")
    .addHelpText("after", EXAMPLES)
    .action(async (paths: string[], options: ValidateOptions) => {
      const { validate } = await import("../validation.ts");
      process.exitCode = await validate(paths.length > 0 ? paths : ["."], options);
    });
}
