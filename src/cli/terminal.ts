import { Chalk, type ChalkInstance } from "chalk";
import type { Diagnostic } from "../diagnostics/diagnostic.ts";
import { renderDiagnostic } from "../diagnostics/render.ts";

function colourFor(stream: NodeJS.WriteStream): ChalkInstance {
  return new Chalk({ level: stream.isTTY && !process.env.NO_COLOR && process.env.TERM !== "dumb" ? 1 : 0 });
}

export const stdoutColour: ChalkInstance = colourFor(process.stdout);
export const stderrColour: ChalkInstance = colourFor(process.stderr);

/** A result, on stdout. */
export function print(text: string): void {
  process.stdout.write(`${text}\n`);
}

export function printJson(value: unknown): void {
  print(JSON.stringify(value, undefined, 2));
}

/** Progress or a message, on stderr. */
export function note(text: string): void {
  process.stderr.write(`${text}\n`);
}

/** Findings that accompany another result, on stderr. */
export function printDiagnostics(diagnostics: readonly Diagnostic[]): void {
  for (const diagnostic of diagnostics) note(`${renderDiagnostic(diagnostic, stderrColour)}\n`);
}
