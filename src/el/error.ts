import { type Diagnostic, error } from "../diagnostics/diagnostic.ts";
import type { Text } from "../diagnostics/text.ts";

export type ElErrorKind = "syntax" | "undefined-variable" | "unknown-function" | "argument-count" | "evaluation";

/** Offsets in the text of a template. */
export interface Range {
  readonly start: number;
  readonly end: number;
}

const UNPLACED: Range = { start: -1, end: -1 };

export class ElError extends Error {
  start: number;
  end: number;
  /** The name of the variable or function. */
  readonly subject: string | undefined;
  readonly hint: string | undefined;

  constructor(
    readonly kind: ElErrorKind,
    message: string,
    at: Range,
    details: { subject?: string; hint?: string } = {},
  ) {
    super(message);
    this.start = at.start;
    this.end = at.end;
    this.subject = details.subject;
    this.hint = details.hint;
  }
}

/** For functions and operators, which do not know where they were written. The evaluator adds that. */
export function fail(message: string, hint?: string): never {
  throw new ElError("evaluation", message, UNPLACED, { hint });
}

/** Gives an error from `fail` its position, and leaves anything else as it is. */
export function placed(thrown: unknown, at: Range): unknown {
  if (thrown instanceof ElError && thrown.start === UNPLACED.start) [thrown.start, thrown.end] = [at.start, at.end];
  return thrown;
}

const RULES: Readonly<Record<ElErrorKind, string>> = {
  syntax: "expression-syntax",
  "undefined-variable": "undefined-variable",
  "unknown-function": "unknown-function",
  "argument-count": "argument-count",
  evaluation: "expression-error",
};

/** `text` is what the template was compiled from. */
export function toDiagnostic(thrown: ElError, text: Text, oozieCode?: string): Diagnostic {
  const span = thrown.start === UNPLACED.start ? text.span : text.spanOf(thrown.start, thrown.end);
  return error(RULES[thrown.kind], span, thrown.message, { hint: thrown.hint, oozieCode });
}

/** A value as a message shows it. */
export function quote(text: string): string {
  return `"${text.length > 80 ? `${text.slice(0, 77)}...` : text}"`;
}
