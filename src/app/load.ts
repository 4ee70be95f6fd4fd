// What Oozie does at the submission of one job. A finding is never thrown: there is an `app` only if none is an error.
import { expandAll, type Properties } from "../config/properties.ts";
import type { Site } from "../config/site.ts";
import type {
  Bundle,
  Coordinator,
  DatasetsFile,
  Definition,
  DefinitionKind,
  JobKind,
  Workflow,
} from "../definition/model.ts";
import { applyParameters } from "../definition/parameters.ts";
import { parseDefinition } from "../definition/parse.ts";
import { checkWorkflow } from "../definition/workflow-checks.ts";
import { type Diagnostic, error, isError } from "../diagnostics/diagnostic.ts";
import { InvalidInput } from "../diagnostics/failures.ts";
import type { Source } from "../diagnostics/source.ts";
import type { Text } from "../diagnostics/text.ts";
import { evaluateText } from "../el/located.ts";
import { type ResolvedBundle, resolveBundle } from "../schedule/bundle.ts";
import { PropertyEnvironment, UNCLASSIFIED } from "../schedule/findings.ts";
import { includePaths, resolveSchedule } from "../schedule/resolve.ts";
import type { Schedule } from "../schedule/schedule.ts";
import { type Defaults, disallowedProperty, mergeDefaults, reservedNames } from "./defaults.ts";
import type { AppFiles, FoundFile } from "./files.ts";
import { findDefinition } from "./missing.ts";
import { cachedBySource } from "./source-cache.ts";

export interface Loading {
  readonly files: AppFiles;
  readonly site: Site;
}

export interface Loaded<App> {
  readonly app?: App;
  readonly diagnostics: Diagnostic[];
}

interface LoadedJob {
  /** The definition file, as the job names it. */
  readonly uri: string;
  /** With the file of defaults and `<parameters>`, expanded. */
  readonly properties: Map<string, string>;
}

export interface LoadedWorkflow extends LoadedJob {
  readonly workflow: Workflow;
  readonly name: string;
  /** From config-default.xml, for the configuration of its actions. */
  readonly defaults: Map<string, string>;
}

export interface LoadedCoordinator extends LoadedJob {
  readonly coordinator: Coordinator;
  readonly includes: DatasetsFile[];
  readonly schedule: Schedule;
}

export interface LoadedBundle extends LoadedJob {
  readonly bundle: Bundle;
  readonly resolved: ResolvedBundle;
}

export type DefinitionOf<Kind extends DefinitionKind> = Extract<Definition, { kind: Kind }>;

export const parsed: typeof parseDefinition = cachedBySource(parseDefinition);

/** The definition, if the file holds one of that kind, even with schema errors. */
export function readAs<Kind extends DefinitionKind>(
  source: Source,
  kind: Kind,
): { definition?: DefinitionOf<Kind>; diagnostics: Diagnostic[] } {
  const { definition, diagnostics } = parsed(source);
  if (!definition || definition.kind === kind)
    return { definition: definition as DefinitionOf<Kind> | undefined, diagnostics: [...diagnostics] };
  const hint = `Name a ${kind === "datasets" ? "file of datasets" : kind} here, or use this file where a ${definition.kind} belongs.`;
  const wrong = error("wrong-definition", definition.element.span, `this is not a ${kind}`, {
    hint,
    oozieCode: "E0701",
  });
  return { diagnostics: [...diagnostics, wrong] };
}

export function orRefuse<App>({ app, diagnostics }: Loaded<App>): App {
  if (app === undefined) throw new InvalidInput(diagnostics);
  return app;
}

interface Admitted<Kind extends JobKind> extends LoadedJob {
  readonly definition: DefinitionOf<Kind>;
  readonly defaults: Map<string, string>;
}

/** A job's properties with its file of defaults and its `<parameters>`, expanded. It goes on after an error. */
export async function completeProperties(
  definition: DefinitionOf<JobKind>,
  file: FoundFile,
  given: Properties,
  { files, site }: Loading,
): Promise<Omit<Defaults, "properties"> & Pick<LoadedJob, "properties">> {
  const { kind, element } = definition;
  const merged = await mergeDefaults(kind, file, given, files);
  const applied = applyParameters(definition, merged.properties);
  const { properties, unexpandable } = expandAll(
    applied.properties,
    site.integer("oozie.configuration.substitute.depth"),
  );
  const hint = "Give it a value that does not lead back to itself.";
  const diagnostics = [
    ...merged.diagnostics,
    ...applied.diagnostics,
    ...unexpandable.map((name) => error("circular-property", element.span, `property "${name}" never ends`, { hint })),
    ...reservedNames(kind)
      .filter((name) => properties.has(name))
      .map((name) => disallowedProperty(name, element.span)),
  ];
  return { ...merged, properties, diagnostics };
}

async function admit<Kind extends JobKind>(
  kind: Kind,
  file: FoundFile,
  given: Properties,
  loading: Loading,
): Promise<Loaded<Admitted<Kind>>> {
  const { definition, diagnostics } = readAs(file.source, kind);
  if (!definition || diagnostics.some(isError)) return { diagnostics };
  const {
    properties,
    defaults,
    diagnostics: more,
  } = await completeProperties(definition as DefinitionOf<JobKind>, file, given, loading);
  diagnostics.push(...more);
  return diagnostics.some(isError)
    ? { diagnostics }
    : { app: { definition, uri: file.uri, properties, defaults }, diagnostics };
}

export async function loadWorkflow(
  file: FoundFile,
  given: Properties,
  loading: Loading,
): Promise<Loaded<LoadedWorkflow>> {
  const { app, diagnostics } = await admit("workflow", file, given, loading);
  if (!app) return { diagnostics };
  const { definition: workflow, uri, properties, defaults } = app;
  diagnostics.push(...checkWorkflow(workflow, properties, loading.site));
  if (diagnostics.some(isError)) return { diagnostics };
  try {
    const name = evaluateText(workflow.name, new PropertyEnvironment("workflow-submit", properties, {}), UNCLASSIFIED);
    return { app: { workflow, uri, name, properties, defaults }, diagnostics };
  } catch (thrown) {
    if (!(thrown instanceof InvalidInput)) throw thrown;
    return { diagnostics: [...diagnostics, ...thrown.diagnostics] };
  }
}

export interface Included {
  /** Each file before those that it includes. One that is included again is here again. */
  readonly includes: DatasetsFile[];
  /** Every file that was found, also if it holds no datasets. */
  readonly sources: Source[];
  readonly unread: { readonly path: string; readonly diagnostic: Diagnostic }[];
  readonly diagnostics: Diagnostic[];
}

/** An included file may include others. Oozie does not evaluate those paths. */
export async function readIncludes(
  paths: readonly { path: string; text: Text }[],
  coordinator: FoundFile,
  files: AppFiles,
): Promise<Included> {
  const result: Included = { includes: [], sources: [], unread: [], diagnostics: [] };
  const include = async (path: string, text: Text, from: FoundFile): Promise<void> => {
    const lookup = await findDefinition(path, "datasets", files, text, from);
    if (!lookup.file) {
      result.unread.push({ path, diagnostic: lookup.diagnostic });
      return;
    }
    const { source } = lookup.file;
    const isRepeated = result.sources.some((earlier) => earlier.path === source.path);
    const { definition, diagnostics } = readAs(source, "datasets");
    result.sources.push(source);
    if (definition) result.includes.push(definition);
    if (isRepeated) return;
    result.diagnostics.push(...diagnostics);
    for (const inner of definition?.includes ?? []) await include(inner.value, inner, lookup.file);
  };
  for (const { path, text } of paths) await include(path, text, coordinator);
  return result;
}

export async function loadCoordinator(
  file: FoundFile,
  given: Properties,
  loading: Loading,
): Promise<Loaded<LoadedCoordinator>> {
  const { app, diagnostics } = await admit("coordinator", file, given, loading);
  if (!app) return { diagnostics };
  const { definition: coordinator, uri, properties } = app;
  const wanted = includePaths(coordinator, properties);
  diagnostics.push(...wanted.diagnostics);
  const { includes, unread, diagnostics: faults } = await readIncludes(wanted.paths, file, loading.files);
  // Without its datasets there is no coordinator, wherever the file may be.
  diagnostics.push(...faults, ...unread.map(({ diagnostic }) => ({ ...diagnostic, severity: "error" as const })));
  if (diagnostics.some(isError)) return { diagnostics };
  const { schedule, diagnostics: more } = resolveSchedule(coordinator, includes, properties, loading.site);
  return {
    app: schedule && { coordinator, uri, includes, properties, schedule },
    diagnostics: [...diagnostics, ...more],
  };
}

export async function loadBundle(file: FoundFile, given: Properties, loading: Loading): Promise<Loaded<LoadedBundle>> {
  const { app, diagnostics } = await admit("bundle", file, given, loading);
  if (!app) return { diagnostics };
  const { definition: bundle, uri, properties } = app;
  const { resolved, diagnostics: more } = resolveBundle(bundle, properties, loading.site);
  return { app: resolved && { bundle, uri, properties, resolved }, diagnostics: [...diagnostics, ...more] };
}
