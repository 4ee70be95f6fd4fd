import { displayPath } from "../../diagnostics/render.ts";
import { fingerprintsOf, regionOf } from "./places.ts";
import type { Report } from "./report.ts";

export function renderJson(report: Report): string {
  const fingerprints = fingerprintsOf(report);
  const diagnostics = report.findings.map(({ span, severity, rule, oozieCode, message, hint, entryPoints }, at) => ({
    file: displayPath(span.source.path),
    ...regionOf(span),
    severity,
    rule,
    oozieCode,
    message,
    hint,
    entryPoints: entryPoints.map(displayPath),
    fingerprint: fingerprints[at],
  }));
  const files = report.files.map(({ path, kind }) => ({ path: displayPath(path), kind }));
  return JSON.stringify({ files, diagnostics, inBaseline: report.known }, undefined, 2);
}
