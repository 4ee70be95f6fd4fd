import { type Advice, type Diagnostic, isError, summarize } from "./diagnostic.ts";

/** An expected way for a command to fail. Any other exception means that the tool broke. */
export abstract class Failure extends Error {
  abstract readonly exitStatus: number;
  readonly hint: string | undefined;
  readonly oozieCode: string | undefined;

  constructor(message: string, advice: Advice = {}) {
    super(message);
    this.hint = advice.hint;
    this.oozieCode = advice.oozieCode;
  }
}

/** The request was understood and cannot be met. Nothing has changed. */
export class Refusal extends Failure {
  readonly exitStatus = 1;
}

/** A refusal because of what is written in a file. */
export class InvalidInput extends Refusal {
  constructor(readonly diagnostics: readonly Diagnostic[]) {
    const errors = diagnostics.filter(isError);
    super(errors.map(summarize).join("\n"), { oozieCode: errors[0]?.oozieCode });
  }
}

export class UsageError extends Failure {
  readonly exitStatus = 2;
}

/** The request was fine, but a disk or a server was not. */
export class Trouble extends Failure {
  readonly exitStatus = 3;
}

export function refuseErrors(diagnostics: readonly Diagnostic[]): void {
  if (diagnostics.some(isError)) throw new InvalidInput(diagnostics);
}

export function messageOf(thrown: unknown): string {
  return thrown instanceof Error ? thrown.message : String(thrown);
}

/** The `ENOENT`-style code of a system error. */
export function errnoOf(thrown: unknown): string | undefined {
  return thrown instanceof Error ? (thrown as NodeJS.ErrnoException).code : undefined;
}
