import type { Span } from "./source.ts";
import { withoutSecrets } from "./written-secrets.ts";

/** An error is what Oozie refuses or fails on. A warning is legal and probably wrong. */
export type Severity = "error" | "warning" | "info";

export interface Diagnostic {
  readonly severity: Severity;
  /** A stable name, as listed in docs/rules.md. */
  readonly rule: string;
  readonly message: string;
  readonly span: Span;
  /** What to do about it. */
  readonly hint?: string;
  /** The code that Oozie gives for the same mistake. */
  readonly oozieCode?: string;
}

export type Advice = Pick<Diagnostic, "hint" | "oozieCode">;

export function error(rule: string, span: Span, message: string, advice: Advice = {}): Diagnostic {
  return { severity: "error", rule, span, message, ...advice };
}

export function warning(rule: string, span: Span, message: string, advice: Advice = {}): Diagnostic {
  return { severity: "warning", rule, span, message, ...advice };
}

export function info(rule: string, span: Span, message: string, advice: Advice = {}): Diagnostic {
  return { severity: "info", rule, span, message, ...advice };
}

export function isError(diagnostic: Diagnostic): boolean {
  return diagnostic.severity === "error";
}

/** One line with no excerpt, for logs and stored error messages. */
export function summarize(diagnostic: Diagnostic): string {
  const { span, oozieCode, message, hint } = withoutSecrets(diagnostic);
  const { line, column } = span.source.position(span.start);
  const code = oozieCode ? `${oozieCode}: ` : "";
  return `${code}${message} (${span.source.path}:${line}:${column})${hint ? `. ${hint}` : ""}`;
}
