// Phrases that several formats share.
import { dirname } from "node:path";
import { displayPath } from "../../diagnostics/render.ts";
import type { Finding } from "../check.ts";
import type { Report } from "./report.ts";

const USUAL_ENTRY_POINTS = 3;

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

export function summaryOf({ files, findings, known, settings }: Report): string {
  const nouns = { error: "error", warning: "warning", info: "note" };
  const counts = Object.entries(nouns).flatMap(([severity, noun]) => {
    const count = findings.filter((finding) => finding.severity === severity).length;
    return count > 0 ? counted(count, noun) : [];
  });
  if (!settings) return `Checked nothing: the settings have ${counts.join(", ")}`;
  if (files.length + findings.length === 0) return "Checked nothing: found no Oozie definition or job configuration";
  const found = counts.join(", ") || (known > 0 ? "nothing new" : "no problems");
  return `Checked ${counted(files.length, "file")}: ${found}${known > 0 ? ` (${known} in the baseline)` : ""}`;
}

/** The applications that lead to a finding, unless there is one only, and it is beside the file or in the hint. */
export function reachedFrom(
  { entryPoints, span, hint }: Finding,
  show: (path: string) => string,
  most: number = USUAL_ENTRY_POINTS,
): string | undefined {
  const [first, second] = entryPoints;
  if (!first) return undefined;
  if (!second && (dirname(first) === dirname(span.source.path) || hint?.includes(displayPath(first)))) return undefined;
  const more = entryPoints.length > most ? ` and ${entryPoints.length - most} more` : "";
  return `Reached from ${entryPoints.slice(0, most).map(show).join(", ")}${more}`;
}

/** The message, the hint and the entry points, a line each, for a service that shows the source by itself. */
export function linesOf(finding: Finding, show: (path: string) => string): string[] {
  const { message, oozieCode, hint } = finding;
  return [oozieCode ? `${message} (${oozieCode})` : message, hint, reachedFrom(finding, show)].flatMap(
    (line) => line ?? [],
  );
}
