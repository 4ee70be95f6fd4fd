import { readHadoopConfiguration } from "../config/configuration-file.ts";
import { expand, type Properties, type PropertyEntry, toProperties } from "../config/properties.ts";
import type { JobKind } from "../definition/model.ts";
import { type Diagnostic, error } from "../diagnostics/diagnostic.ts";
import type { Span } from "../diagnostics/source.ts";
import { USER_PROPERTIES } from "./children.ts";
import type { AppFiles, FoundFile } from "./files.ts";
import { cachedBySource } from "./source-cache.ts";

const DEFAULTS_FILE: Readonly<Record<JobKind, string>> = {
  workflow: "config-default.xml",
  coordinator: "coord-config-default.xml",
  bundle: "bundle-config-default.xml",
};

const WORKFLOW_CONSTANTS = "DAYS HOURS MINUTES KB MB GB TB PB RECORDS MAP_IN MAP_OUT REDUCE_IN REDUCE_OUT GROUPS".split(
  " ",
);
const SCHEDULE_CONSTANTS = [...WORKFLOW_CONSTANTS, "YEAR", "MONTH", "DAY", "HOUR", "MINUTE"];

const readDefaults = cachedBySource(readHadoopConfiguration);

export interface Defaults {
  /** The job's properties, and the defaults for those that it lacks. Not yet expanded. */
  readonly properties: Properties;
  /** What the files add to the configuration of a workflow's actions. */
  readonly defaults: Map<string, string>;
  readonly entries: readonly PropertyEntry[];
  readonly diagnostics: Diagnostic[];
}

/** The names that no property of such a job may have. */
export function reservedNames(kind: JobKind): readonly string[] {
  return kind === "workflow" ? WORKFLOW_CONSTANTS : SCHEDULE_CONSTANTS;
}

export function disallowedProperty(name: string, span: Span): Diagnostic {
  const hint = USER_PROPERTIES.includes(name)
    ? "Only the job's own properties can say who the user is."
    : `${name} is a constant of the expression language: give the property another name.`;
  return error("disallowed-property", span, `the property "${name}" is not allowed`, { hint, oozieCode: "E0808" });
}

/** Reads the file of defaults beside a definition, after any that oozie.default.configuration.path names. */
export async function mergeDefaults(
  kind: JobKind,
  app: FoundFile,
  given: Properties,
  files: AppFiles,
): Promise<Defaults> {
  const shared = kind === "workflow" ? (given.get("oozie.default.configuration.path")?.split(",") ?? []) : [];
  let properties = given;
  const defaults = new Map<string, string>();
  const entries: PropertyEntry[] = [];
  const diagnostics: Diagnostic[] = [];

  for (const reference of [...shared.flatMap((path) => path.trim() || []), DEFAULTS_FILE[kind]]) {
    const found = await files.find(reference, "exact", app);
    if ("missing" in found) continue;
    const file = readDefaults(found.source);
    const values = toProperties(file.entries);
    entries.push(...file.entries);
    diagnostics.push(...file.diagnostics);
    for (const { name } of file.entries) {
      const forbidden = USER_PROPERTIES.includes(name.value) || reservedNames(kind).includes(name.value);
      if (!forbidden || !values.delete(name.value)) continue;
      diagnostics.push(disallowedProperty(name.value, name.span));
    }
    properties = new Map([...properties, ...[...values].filter(([name]) => !properties.has(name))]);
    // Actions get the file's own value even where the job overrides it, unless the file alone cannot expand it.
    for (const [name, value] of values) {
      const own = expand(value, values) ?? value;
      defaults.set(name, own.includes("$") ? (expand(properties.get(name) as string, properties) ?? own) : own);
    }
  }
  return { properties, defaults, entries, diagnostics };
}
