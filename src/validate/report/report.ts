// What one run of `validate` found, in the form that every output format starts from.

import type { EntryOptions } from "../../app/entry.ts";
import { loadSettings, type Settings, type SettingsOverrides } from "../../config/settings.ts";
import type { Diagnostic } from "../../diagnostics/diagnostic.ts";
import { InvalidInput } from "../../diagnostics/failures.ts";
import { type Checked, checkPaths, type Finding } from "../check.ts";
import { applyLevels } from "./levels.ts";
import { checkRuleNames } from "./rule-names.ts";

export interface ReportOptions extends EntryOptions, SettingsOverrides {
  readonly strict?: boolean;
  readonly verbose?: boolean;
}

export interface Report extends Checked {
  /** Absent when the settings file has errors. They are then the only findings, as nothing else was checked. */
  readonly settings?: Settings;
  readonly strict: boolean;
  /** How many findings a baseline took out. */
  readonly known: number;
}

export async function buildReport(paths: readonly string[], options: ReportOptions, cwd: string): Promise<Report> {
  const blank = { files: [], inferred: [], strict: options.strict ?? false, known: 0 };
  let settings: Settings;
  try {
    settings = loadSettings(cwd, options);
  } catch (thrown) {
    if (thrown instanceof InvalidInput) return { ...blank, findings: thrown.diagnostics.map(toFinding) };
    throw thrown;
  }
  const checked = await checkPaths(paths, options, settings);
  const { files } = checked;
  const unknown = await checkRuleNames(
    settings,
    files.map(({ source }) => source),
  );
  const findings = applyLevels([...unknown.map(toFinding), ...checked.findings], settings);
  // What was inferred is worked out when it is asked for.
  return { ...blank, files, findings, settings, inferred: options.verbose ? checked.inferred : [] };
}

/** Whether this finding makes the command fail. */
export function fails({ severity }: Diagnostic, { strict }: Report): boolean {
  return severity === "error" || (strict && severity === "warning");
}

export function passes(report: Report): boolean {
  return !report.findings.some((finding) => fails(finding, report));
}

function toFinding(diagnostic: Diagnostic): Finding {
  return { ...diagnostic, entryPoints: [] };
}
