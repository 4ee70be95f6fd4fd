// The rules for what is legal and probably wrong.
import type { PropertyEntry } from "../../config/properties.ts";
import type { Site } from "../../config/site.ts";
import type { Definition } from "../../definition/model.ts";
import type { Diagnostic } from "../../diagnostics/diagnostic.ts";
import type { CoordinatorSubject, WorkflowSubject } from "../subjects.ts";
import { lintDatePatterns } from "./date-patterns.ts";
import { lintPropertyLists } from "./property-lists.ts";

/** What needs no properties: once for each file. */
export function lintDefinition(definition: Definition, _site: Site): Diagnostic[] {
  const findings = lintPropertyLists(definition.element);
  return definition.kind === "coordinator" ? findings.concat(lintDatePatterns(definition)) : findings;
}

export function lintWorkflow(_subject: WorkflowSubject): Diagnostic[] {
  return [];
}

export function lintCoordinator(_subject: CoordinatorSubject): Diagnostic[] {
  return [];
}

export function lintTogether(_subjects: readonly CoordinatorSubject[]): Diagnostic[] {
  return [];
}

export function lintEntries(_entries: readonly PropertyEntry[]): Diagnostic[] {
  return [];
}
