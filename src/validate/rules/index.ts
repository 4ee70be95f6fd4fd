// The rules for what is legal and probably wrong.
import type { PropertyEntry } from "../../config/properties.ts";

import type { Definition } from "../../definition/model.ts";
import type { Diagnostic } from "../../diagnostics/diagnostic.ts";
import type { CoordinatorSubject, WorkflowSubject } from "../subjects.ts";
import { lintActionData } from "./action-data.ts";
import { lintCredentials, lintRetries, lintSqoopCommands } from "./actions.ts";
import { lintCron } from "./cron.ts";
import { lintDatePatterns } from "./date-patterns.ts";
import { lintDaylightSaving, lintZoneNames } from "./daylight-saving.ts";
import { lintDeadlines, lintHandovers } from "./deadlines.ts";
import { lintEmptyFlags, lintFlagAgreement, lintLatest } from "./done-flags.ts";
import { lintErrorPaths } from "./error-paths.ts";
import { lintOutputs } from "./outputs.ts";
import { lintAmpersands, lintControlDifferences, lintFsSchemes } from "./portability.ts";
import { lintPropertyLists } from "./property-lists.ts";
import { lintReachability } from "./reachability.ts";
import { sampleOf } from "./sample.ts";
import { lintSecrets } from "./secrets.ts";
import { lintDroppedInstances, lintPartialWindows, lintPhase } from "./windows.ts";
import { lintWrites } from "./writes.ts";

/** What needs no properties: once for each file. */
export function lintDefinition(definition: Definition): Diagnostic[] {
  const findings = [...lintSecrets(definition.source), ...lintPropertyLists(definition.element)];
  if (definition.kind === "coordinator") return findings.concat(lintDatePatterns(definition), lintLatest(definition));
  if (definition.kind !== "workflow") return findings;
  const rules = [lintReachability, lintErrorPaths, lintActionData, lintCredentials];
  return findings.concat(rules.flatMap((rule) => rule(definition)));
}

/** Once for each way that the workflow is reached. */
export function lintWorkflow(subject: WorkflowSubject): Diagnostic[] {
  return [lintRetries, lintSqoopCommands, lintFsSchemes, lintAmpersands].flatMap((rule) => rule(subject));
}

export function lintCoordinator(subject: CoordinatorSubject): Diagnostic[] {
  const findings = [lintCron, lintZoneNames, lintEmptyFlags, lintControlDifferences].flatMap((rule) => rule(subject));
  const sample = subject.schedule && sampleOf(subject.schedule);
  if (!sample) return findings;
  const rules = [
    lintPartialWindows,
    lintDroppedInstances,
    lintPhase,
    lintDaylightSaving,
    lintDeadlines,
    lintOutputs,
    lintWrites,
  ];
  return findings.concat(rules.flatMap((rule) => rule(sample, subject)));
}

/** Across applications: the writer of a dataset and its readers. */
export function lintTogether(subjects: readonly CoordinatorSubject[]): Diagnostic[] {
  return [...lintFlagAgreement(subjects), ...lintHandovers(subjects)];
}

/** The entries of a job configuration. */
export function lintEntries(entries: readonly PropertyEntry[]): Diagnostic[] {
  return [...new Set(entries.map(({ value }) => value.source))].flatMap(lintSecrets);
}
