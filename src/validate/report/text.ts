import { resolve } from "node:path";
import type { ChalkInstance } from "chalk";
import { isJobKind } from "../../app/kinds.ts";
import { displayPath, renderDiagnostic } from "../../diagnostics/render.ts";
import type { Finding } from "../check.ts";
import { groupBy } from "../rules/sample.ts";
import { passes, type Report } from "./report.ts";
import { reachedFrom, summaryOf } from "./wording.ts";

const NOTES_SHOWN = 3;

export interface TextStyle {
  readonly colour: ChalkInstance;
  /** Shows every note, and names every entry point of a finding. */
  readonly verbose?: boolean;
}

/** `paths` are the ones that were asked for: a single definition gets the verdict that Oozie's own command prints. */
export function renderText(report: Report, paths: readonly string[], style: TextStyle): string {
  const asked = paths.length === 1 ? report.files.find(({ path }) => path === resolve(paths[0] as string)) : undefined;
  const verdict = isJobKind(asked?.kind) && passes(report) && report.known === 0 ? [`Valid ${asked.kind}-app`] : [];
  const paint = passes(report) ? style.colour.bold : style.colour.red.bold;
  return [
    ...renderFindings(report.findings, style),
    ...(verdict.length > 0 && report.findings.length === 0 ? [] : [paint(summaryOf(report))]),
    ...verdict,
  ].join("\n");
}

/** Many notes of one rule would bury the errors, so only the first few are shown. */
function renderFindings(findings: readonly Finding[], style: TextStyle): string[] {
  const notes = style.verbose ? [] : findings.filter(({ severity }) => severity === "info");
  const crowded = [...groupBy(notes, ({ rule }) => rule)].filter(([, { length }]) => length > NOTES_SHOWN + 1);
  const folded = new Set(crowded.flatMap(([, all]) => all.slice(NOTES_SHOWN)));
  return [
    ...findings.flatMap((finding) => (folded.has(finding) ? [] : `${renderFinding(finding, style)}\n`)),
    ...crowded.map(([rule, { length }]) =>
      style.colour.dim(`${length - NOTES_SHOWN} more notes of [${rule}] are not shown. See them with --verbose.`),
    ),
  ];
}

function renderFinding(finding: Finding, { colour, verbose }: TextStyle): string {
  const reached = reachedFrom(finding, displayPath, verbose ? finding.entryPoints.length : undefined);
  return renderDiagnostic(finding, colour, reached);
}
