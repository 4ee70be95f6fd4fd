import { resolve } from "node:path";
import type { ChalkInstance } from "chalk";
import { isJobKind } from "../../app/kinds.ts";
import { displayPath, renderDiagnostic } from "../../diagnostics/render.ts";
import type { Finding } from "../check.ts";
import { passes, type Report } from "./report.ts";
import { reachedFrom, summaryOf } from "./wording.ts";

export interface TextStyle {
  readonly colour: ChalkInstance;
  /** Names every entry point of a finding. */
  readonly verbose?: boolean;
}

/** `paths` are the ones that were asked for: a single definition gets the verdict that Oozie's own command prints. */
export function renderText(report: Report, paths: readonly string[], style: TextStyle): string {
  const asked = paths.length === 1 ? report.files.find(({ path }) => path === resolve(paths[0] as string)) : undefined;
  const verdict = isJobKind(asked?.kind) && passes(report) && report.known === 0 ? [`Valid ${asked.kind}-app`] : [];
  const paint = passes(report) ? style.colour.bold : style.colour.red.bold;
  return [
    ...report.findings.map((finding) => `${renderFinding(finding, style)}\n`),
    ...(verdict.length > 0 && report.findings.length === 0 ? [] : [paint(summaryOf(report))]),
    ...verdict,
  ].join("\n");
}

export function renderFinding(finding: Finding, { colour, verbose }: TextStyle): string {
  const reached = reachedFrom(finding, displayPath, verbose ? finding.entryPoints.length : undefined);
  return renderDiagnostic(finding, colour, reached);
}
