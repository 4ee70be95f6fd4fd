import { CommanderError } from "commander";
import { errnoOf, Failure, InvalidInput, messageOf } from "../diagnostics/failures.ts";
import { printDiagnostics, stderrColour } from "./terminal.ts";

/** Tells the user what went wrong, and gives the exit status. */
export function reportFailure(thrown: unknown): number {
  // Commander has already printed its own.
  if (thrown instanceof CommanderError) return thrown.exitCode === 0 ? 0 : 2;

  if (thrown instanceof InvalidInput) {
    printDiagnostics(thrown.diagnostics);
  } else {
    const code = thrown instanceof Failure && thrown.oozieCode ? ` ${thrown.oozieCode}` : "";
    const hint = thrown instanceof Failure ? thrown.hint : unexpectedHint(thrown);
    process.stderr.write(
      `${stderrColour.red.bold(`error${code}`)}: ${messageOf(thrown)}\n${hint ? `  ${hint}\n` : ""}`,
    );
  }
  if (process.argv.includes("--debug") && thrown instanceof Error) process.stderr.write(`${thrown.stack}\n`);
  return thrown instanceof Failure ? thrown.exitStatus : 3;
}

function unexpectedHint(thrown: unknown): string | undefined {
  return errnoOf(thrown)
    ? undefined
    : "This is a bug in oozie. Run the command again with --debug and report the output.";
}
