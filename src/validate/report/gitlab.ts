// GitLab's Code Quality report.
import { fingerprintsOf, regionOf, repositoryPaths } from "./places.ts";
import type { Report } from "./report.ts";
import { linesOf } from "./wording.ts";

const SEVERITIES = { error: "critical", warning: "minor", info: "info" } as const;

export function renderGitlab(report: Report): string {
  const [pathOf, fingerprints] = [repositoryPaths(report), fingerprintsOf(report)];
  const issues = report.findings.map((finding, at) => {
    const { line, endLine } = regionOf(finding.span);
    return {
      description: linesOf(finding, pathOf).reduce((text, next) => `${text}${/[.?]$/.test(text) ? "" : "."} ${next}`),
      check_name: finding.rule,
      fingerprint: fingerprints[at],
      severity: SEVERITIES[finding.severity],
      location: { path: pathOf(finding.span.source.path), lines: { begin: line, end: endLine } },
    };
  });
  return JSON.stringify(issues, undefined, 2);
}
