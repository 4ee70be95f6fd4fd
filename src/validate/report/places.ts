// Where a finding is, in terms that stay the same in another clone and after edits elsewhere in its file.
import { createHash } from "node:crypto";
import { isAbsolute, relative } from "node:path";
import { gitRootOf } from "../../app/walk.ts";
import type { Diagnostic } from "../../diagnostics/diagnostic.ts";
import type { Span } from "../../diagnostics/source.ts";
import { maskedLine } from "../../diagnostics/written-secrets.ts";
import type { Report } from "./report.ts";

export interface Region {
  readonly line: number;
  readonly column: number;
  readonly endLine: number;
  /** The column after the last character. */
  readonly endColumn: number;
}

export function regionOf({ source, start, end }: Span): Region {
  const last = source.position(end);
  return { ...source.position(start), endLine: last.line, endColumn: last.column };
}

/** The git root, or with no git the settings file's folder, else the current one. */
export function repositoryRoot({ settings, files: [first] }: Report): string {
  const home = settings?.folder ?? process.cwd();
  // CI may check out into a folder below the one that it runs commands in.
  return gitRootOf(home) ?? (first && gitRootOf(first.path)) ?? home;
}

/** Gives paths as a service knows them. A submodule's files are named from the outer root. */
export function repositoryPaths(report: Report): (path: string) => string {
  const root = repositoryRoot(report);
  return (path) => (isAbsolute(path) ? relative(root, path) : path);
}

/**
 * Equal for the same rule on the same text in an equal line of the same file. The message has no part in it, since
 * one may hold a line number or a local path, or be reworded by a later version.
 */
export function identityOf({ rule, span }: Diagnostic, path: string): string {
  const { line, column } = span.source.position(span.start);
  // A short secret could be guessed back from its hash.
  const whole = maskedLine(span.source, line);
  const marked = whole.slice(column - 1, column - 1 + span.end - span.start);
  return digest([rule, path, ...[whole, marked].map((text) => text.trim().replace(/\s+/g, " "))]);
}

/** One for each finding, all different: services drop a finding whose fingerprint they have seen. */
export function fingerprintsOf(report: Report): string[] {
  const [pathOf, seen] = [repositoryPaths(report), new Map<string, number>()];
  return report.findings.map((finding) => {
    const identity = identityOf(finding, pathOf(finding.span.source.path));
    const copy = (seen.get(identity) ?? 0) + 1;
    seen.set(identity, copy);
    return `${identity}:${copy}`;
  });
}

function digest(parts: readonly string[]): string {
  return createHash("sha256").update(JSON.stringify(parts)).digest("hex").slice(0, 16);
}
