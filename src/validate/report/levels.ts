import { ruleLevel, type Settings } from "../../config/settings.ts";
import type { Diagnostic } from "../../diagnostics/diagnostic.ts";
import { isSilenced } from "./silencing.ts";

/** The findings that the settings and the comments leave, each at the severity that the settings give it. */
export function applyLevels<T extends Diagnostic>(findings: readonly T[], settings: Settings): T[] {
  return findings.flatMap((finding) => {
    const severity = ruleLevel(settings, finding.rule, finding.span.source.path) ?? finding.severity;
    return severity === "off" || isSilenced(finding.rule, finding.span) ? [] : [{ ...finding, severity }];
  });
}
