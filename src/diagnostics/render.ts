import { isAbsolute, relative } from "node:path";
import type { ChalkInstance } from "chalk";
import type { Diagnostic } from "./diagnostic.ts";
import { maskedLine, withoutSecrets } from "./written-secrets.ts";

const EXCERPT_WIDTH = 160;

/** A local path relative to the current folder when it lies below it; any other as it is. */
export function displayPath(path: string): string {
  if (!isAbsolute(path) || process.cwd() === "/") return path;
  const nearby = relative(process.cwd(), path);
  return nearby.startsWith("../../../") ? path : nearby || ".";
}

/** Keeps text from files and programs from steering the terminal. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, "\uFFFD");
}

/** The finding, its source line with carets under the exact text, the hint and any remark. */
export function renderDiagnostic(diagnostic: Diagnostic, colour: ChalkInstance, remark?: string): string {
  const { span, severity, rule, oozieCode, message, hint } = withoutSecrets(diagnostic);
  const { line, column } = span.source.position(span.start);
  const paint = { error: colour.red, warning: colour.yellow, info: colour.blue }[severity].bold;
  const place = colour.bold(`${displayPath(span.source.path)}:${line}:${column}`);
  const label = colour.dim(`[${oozieCode ? `${rule} ${oozieCode}` : rule}]`);

  const whole = maskedLine(span.source, line);
  const from = column > EXCERPT_WIDTH - 40 ? column - 60 : 0;
  const excerpt = whole.slice(from, from + EXCERPT_WIDTH);
  const before = excerpt.slice(0, column - 1 - from);
  const carets = "^".repeat(Math.max(1, Math.min(span.end - span.start, excerpt.length - before.length)));
  const gutter = " ".repeat(String(line).length);
  return [
    `${place}: ${paint(severity)}: ${printable(message)} ${label}`,
    `${colour.dim(` ${line} |`)} ${printable(excerpt)}`,
    `${colour.dim(` ${gutter} |`)} ${before.replace(/[^\t]/gu, " ")}${paint(carets)}`,
    ...[hint, remark].flatMap((text) => (text ? `${colour.dim(` ${gutter} =`)} ${printable(text)}` : [])),
  ].join("\n");
}
