import { existsSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { readConfiguration } from "../config/configuration-file.ts";
import {
  currentUserEntry,
  definedEntry,
  entryNamed,
  type PropertyEntry,
  resolveEntries,
  toProperties,
} from "../config/properties.ts";
import { propertySets, type Settings } from "../config/settings.ts";
import type { JobKind } from "../definition/model.ts";
import { type Diagnostic, error } from "../diagnostics/diagnostic.ts";
import { InvalidInput, Refusal, refuseErrors } from "../diagnostics/failures.ts";
import { didYouMean, nearestName } from "../diagnostics/near-names.ts";
import { Source } from "../diagnostics/source.ts";
import type { Text } from "../diagnostics/text.ts";
import { fileUri } from "../storage/uri.ts";
import { parseXml } from "../xml/parse.ts";
import { entryPointOf, roleOf } from "./discover.ts";
import { APP_PATH_PROPERTY, isJobKind, JOB_KINDS } from "./kinds.ts";
import { isRelative } from "./references.ts";
import { isFile, isFolder } from "./walk.ts";

/** `-c` and `-D`. */
export interface EntryOptions {
  readonly config?: string;
  readonly define?: readonly (readonly [string, string])[];
}

export interface JobProperties {
  /** As written, the weakest first. */
  readonly entries: PropertyEntry[];
  /** Resolved, with user.name. */
  readonly properties: Map<string, string>;
  /** Warnings only: errors are thrown. */
  readonly diagnostics: Diagnostic[];
}

/** What is submitted. Its properties hold exactly one application path. */
export interface Entry extends JobProperties {
  readonly kind: JobKind;
  readonly configFile?: string;
  /** Set when a definition was named rather than a job configuration. `appPath` is then its file: URI. */
  readonly definitionFile?: string;
  readonly appPath: string;
  readonly appPathText?: Text;
  /** Where the properties say that `definitionFile` lies on the cluster. */
  readonly deployedPath?: string;
  /** False for a definition that nothing gives any properties. */
  readonly configured: boolean;
}

interface EntryFiles {
  readonly definition?: { readonly source: Source; readonly kind: JobKind };
  /** Those that come later win. */
  readonly configurations: readonly Source[];
}

/** What `<app>` means, with the first of the property sets that the settings give it. */
export function readEntry(app: string, options: EntryOptions, settings: Settings): Entry {
  const files = entryFiles(app, options);
  return toEntry(files, settingsSets(files, settings)[0] ?? [], options, settings);
}

/** The same, once for each of those sets. */
export function readEntries(app: string, options: EntryOptions, settings: Settings): Entry[] {
  const files = entryFiles(app, options);
  return settingsSets(files, settings).map((set) => toEntry(files, set, options, settings));
}

/** `-c` and `-D` with no application. */
export function readProperties(options: EntryOptions, settings: Settings): JobProperties {
  return combine(options.config ? [readNamed(options.config)] : [], [], options, settings);
}

function entryFiles(app: string, options: EntryOptions): EntryFiles {
  const given = options.config ? [readNamed(options.config)] : [];
  const namesFolder = isFolder(app);
  const source = namesFolder ? entryPointOf(resolve(app), given[0] && kindsNamedIn(given[0])) : readNamed(app);
  const role = roleOf(source);
  if (role === "job" || role === "configuration") return { configurations: [source, ...given] };
  if (!isJobKind(role)) throw notAnApplication(source);
  const usual = join(dirname(source.path), "job.properties");
  const implied = namesFolder && given.length === 0 && isFile(usual) ? [Source.read(usual)] : [];
  return { definition: { source, kind: role }, configurations: [...implied, ...given] };
}

function kindsNamedIn(configuration: Source): readonly JobKind[] {
  const properties = toProperties(readConfiguration(configuration).entries);
  const named = JOB_KINDS.filter((kind) => properties.has(APP_PATH_PROPERTY[kind]));
  return named.length > 0 ? named : JOB_KINDS;
}

function settingsSets({ definition, configurations }: EntryFiles, settings: Settings): PropertyEntry[][] {
  return propertySets(settings, (definition?.source ?? (configurations[0] as Source)).path);
}

function combine(
  configurations: readonly Source[],
  fromSettings: readonly PropertyEntry[],
  { define = [] }: EntryOptions,
  { site }: Settings,
): JobProperties {
  const files = configurations.map(readConfiguration);
  const entries = [
    currentUserEntry(),
    ...files.flatMap((file) => file.entries),
    ...fromSettings,
    ...define.map(([name, value]) => definedEntry(name, value)),
  ];
  const resolved = resolveEntries(entries, site.integer("oozie.configuration.substitute.depth"));
  const diagnostics = [...files, resolved].flatMap((part) => part.diagnostics);
  refuseErrors(diagnostics);
  if (!resolved.properties.has("user.name")) resolved.properties.set("user.name", currentUserEntry().value.value);
  return { entries, properties: resolved.properties, diagnostics };
}

function toEntry(files: EntryFiles, set: readonly PropertyEntry[], options: EntryOptions, settings: Settings): Entry {
  const { definition, configurations } = files;
  const job = combine(configurations, set, options, settings);
  const { entries, properties } = job;
  const shared = { ...job, configFile: configurations[0]?.path, configured: entries.length > 1 };

  if (definition) {
    const { kind, source } = definition;
    const [appPath, deployedPath] = [fileUri(source.path), properties.get(APP_PATH_PROPERTY[kind])];
    for (const name of Object.values(APP_PATH_PROPERTY)) properties.delete(name);
    properties.set(APP_PATH_PROPERTY[kind], appPath);
    return { ...shared, kind, definitionFile: source.path, appPath, deployedPath };
  }

  const kind = onlyKind(job, configurations[0] as Source);
  const name = APP_PATH_PROPERTY[kind];
  const appPathText = (entryNamed(entries, name) as PropertyEntry).value.trim();
  const written = properties.get(name) as string;
  const holder = configurations.find((source) => source === appPathText.source) ?? (configurations[0] as Source);
  const appPath = isRelative(written) ? fileUri(resolve(dirname(holder.path), written)) : written;
  properties.set(name, appPath);
  return { ...shared, kind, appPath, appPathText };
}

function onlyKind({ entries, properties }: JobProperties, configuration: Source): JobKind {
  const [kind, other] = JOB_KINDS.filter((candidate) => properties.has(APP_PATH_PROPERTY[candidate]));
  if (kind && !other) return kind;
  const refusal = (at: Text | undefined, message: string, hint: string): InvalidInput =>
    new InvalidInput([
      error("application-path", at?.span ?? configuration.span(0), message, { hint, oozieCode: "E0302" }),
    ]);
  if (kind && other) {
    const [first, second] = [APP_PATH_PROPERTY[kind], APP_PATH_PROPERTY[other]];
    const hint = "A job has one application path. Pass the other in a property of your own, such as workflowPath.";
    throw refusal(entryNamed(entries, second)?.name, `both ${first} and ${second} are set`, hint);
  }
  const names = Object.values(APP_PATH_PROPERTY);
  const slip = entries.find(({ name }) => !names.includes(name.value) && nearestName(name.value, names))?.name;
  const hint = (slip && didYouMean(slip.value, names)) ?? `Set one of ${names.join(", ")}, or name a definition file.`;
  throw refusal(slip, "no application path is set", hint);
}

export function readNamed(name: string): Source {
  if (existsSync(name) && !isFolder(name)) return Source.read(resolve(name));
  const hint = /^[a-z]+:\//.test(name)
    ? "Name a local file. A job configuration can point to an application on the cluster."
    : "Name a job's .properties or .xml file, or a definition file.";
  throw new Refusal(`there is no file "${name}"`, { hint });
}

function notAnApplication(source: Source): InvalidInput {
  const { root, diagnostics } = parseXml(source);
  if (!root) return new InvalidInput(diagnostics);
  const message = `<${root.name}> does not start an application or a job configuration`;
  const hint = "Name a file that starts with <workflow-app>, <coordinator-app>, <bundle-app> or <configuration>.";
  return new InvalidInput([error("wrong-definition", root.span, message, { hint })]);
}
