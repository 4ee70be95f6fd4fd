import { existsSync } from "node:fs";
import { resolve } from "node:path";
import type { Entry, EntryOptions } from "../app/entry.ts";
import type { AppFiles } from "../app/files.ts";
import type { Settings } from "../config/settings.ts";
import type { Diagnostic } from "../diagnostics/diagnostic.ts";
import { Refusal } from "../diagnostics/failures.ts";
import { displayPath } from "../diagnostics/render.ts";
import { withoutSecrets } from "../diagnostics/written-secrets.ts";
import { EntryPoints } from "./entry-points.ts";
import { lintDefinition, lintTogether } from "./rules/index.ts";
import type { WorkflowSubject } from "./subjects.ts";
import type { CheckedFile, Trail } from "./trail.ts";
import { Walk } from "./walk.ts";
import { entryPathOf, walkEntry } from "./walk-entry.ts";

export interface Finding extends Diagnostic {
  /** The absolute paths of the job configurations, or lone definitions, that lead to it. */
  readonly entryPoints: readonly string[];
}

export interface Checked {
  readonly files: CheckedFile[];
  /** Each once, by file and position, at its default severity. */
  readonly findings: Finding[];
  /** How cluster paths were mapped to the checkout, one fact a line. */
  readonly inferred: string[];
}

/** A folder stands for every application below it. */
export async function checkPaths(
  paths: readonly string[],
  options: EntryOptions,
  settings: Settings,
): Promise<Checked> {
  const absent = paths.find((path) => !existsSync(path));
  if (absent !== undefined) {
    throw new Refusal(`there is no file or folder "${absent}"`, {
      hint: "Name a local folder, job configuration or definition file.",
    });
  }
  const entryPoints = new EntryPoints(options, settings);
  let trails: Trail[] = [];
  for (const path of new Set(paths.map((one) => resolve(one)))) trails = trails.concat(await entryPoints.at(path));
  const files = [...filesOf(trails).values()].sort((a, b) => compare(a.path, b.path));
  return {
    files,
    findings: findingsOf(trails, options.define),
    get inferred() {
      return trails.flatMap((trail) => trail.inferred().map((fact) => `${displayPath(trail.entryPoint)}: ${fact}`));
    },
  };
}

/** One application with all that it reaches, by every rule. */
export async function checkEntry(
  entry: Entry,
  files: AppFiles,
  settings: Settings,
): Promise<{ diagnostics: Diagnostic[]; workflows: WorkflowSubject[] }> {
  const walk = new Walk(entryPathOf(entry), settings.site, files);
  await walkEntry(walk, entry, settings);
  return { diagnostics: findingsOf([walk], [...entry.properties]), workflows: walk.workflows };
}

function filesOf(trails: readonly Trail[]): Map<string, CheckedFile> {
  return new Map(trails.flatMap(({ reached }) => [...reached]));
}

/** `given` are properties that stand in no file, and may hold secrets too. */
function findingsOf(trails: readonly Trail[], given: EntryOptions["define"]): Finding[] {
  const found = new Map<string, { diagnostic: Diagnostic; entryPoints: Set<string> }>();
  const add = (raw: Diagnostic, by: readonly Trail[]): void => {
    const sources = Array.from(filesOf(by).values(), ({ source }) => source);
    const diagnostic = withoutSecrets(raw, sources, given);
    const { span, rule, message } = diagnostic;
    const key = `${span.source.path}\n${span.start}\n${rule}\n${message}`;
    const finding = found.get(key) ?? { diagnostic, entryPoints: new Set() };
    if (diagnostic.severity === "error" && finding.diagnostic.severity !== "error") finding.diagnostic = diagnostic;
    for (const { entryPoint } of by) finding.entryPoints.add(entryPoint);
    found.set(key, finding);
  };
  const addForFile = (diagnostic: Diagnostic): void =>
    add(
      diagnostic,
      trails.filter(({ reached }) => reached.has(diagnostic.span.source.path)),
    );

  for (const trail of trails) for (const diagnostic of trail.diagnostics) add(diagnostic, [trail]);
  for (const { definition } of filesOf(trails).values()) {
    if (definition) lintDefinition(definition).forEach(addForFile);
  }
  lintTogether(trails.flatMap(({ coordinators }) => coordinators)).forEach(addForFile);

  return Array.from(found.values(), ({ diagnostic, entryPoints }) => ({
    ...diagnostic,
    entryPoints: [...entryPoints],
  })).sort((a, b) => compare(a.span.source.path, b.span.source.path) || a.span.start - b.span.start);
}

function compare(a: string, b: string): number {
  return a < b ? -1 : Number(a > b);
}
