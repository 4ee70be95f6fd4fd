import { StorageError, type StorageFault } from "../storage/file-system.ts";
import { TooManyMatches } from "../storage/glob.ts";
import { type BadOutcome, outcomeOf } from "./action-error.ts";
import type { ActionElement } from "./attempt.ts";

/** Oozie has a code for one exception only. For any other, the code is the exception's name. */
const CODES: Readonly<Record<Exclude<StorageFault, "invalid">, string>> = {
  denied: "FS014",
  "not-found": "FileNotFoundException",
  "already-exists": "FileAlreadyExistsException",
  "no-address": "HadoopAccessorException",
  unavailable: "JA009",
};

/** The outcome of a command that threw. Its message shows the expressions that produced the paths. */
export function failureOf(thrown: unknown, command: ActionElement | undefined): BadOutcome {
  const { status, code, message } = outcomeOf(thrown);
  const written = Object.entries(command?.written ?? {}).map(([name, text]) => ` ${name}="${text}"`);
  return {
    status,
    code: thrown instanceof StorageError ? codeOf(thrown) : code,
    message: command ? `<${command.name}${written.join("")}>: ${message}` : message,
  };
}

function codeOf(failure: StorageError): string {
  if (failure instanceof TooManyMatches) return "FS013";
  return failure.fault === "invalid" ? (failure.exception ?? "IllegalArgumentException") : CODES[failure.fault];
}
