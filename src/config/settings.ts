import { existsSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import picomatch from "picomatch";
import { UsageError } from "../diagnostics/failures.ts";
import { Source } from "../diagnostics/source.ts";
import { upwardFrom } from "./folders.ts";
import type { PropertyEntry } from "./properties.ts";
import {
  type Mapping,
  objectToFolder,
  objectToWebhdfs,
  type RuleLevel,
  readSettingsFile,
  type SettingsFile,
} from "./settings-file.ts";
import { Site } from "./site.ts";
import { type Objection, objectToSiteValue } from "./site-values.ts";

export const SETTINGS_FILE = "oozie.config.json";

export interface Settings extends Omit<SettingsFile, "site"> {
  readonly file?: string;
  /** The folder of the file, or the current one if there is none. Path patterns are relative to it. */
  readonly folder: string;
  readonly site: Site;
}

/** `--set`, `--map` and `--webhdfs`. */
export interface SettingsOverrides {
  readonly set?: readonly (readonly [string, string])[];
  readonly map?: readonly (readonly [string, string])[];
  readonly webhdfs?: string;
}

const NO_FILE: SettingsFile = { map: [], rules: [], properties: [], site: {} };

/** Every value is checked here, so that nothing which runs later meets a bad one. */
export function loadSettings(cwd: string, overrides: SettingsOverrides = {}): Settings {
  const file = upwardFrom(cwd)
    .map((folder) => join(folder, SETTINGS_FILE))
    .find(existsSync);
  const written = file ? readSettingsFile(Source.read(file)) : NO_FILE;

  const set = (overrides.set ?? []).map(([key, value]) => [key, value.trim()] as const);
  const map = (overrides.map ?? []).map(([prefix, folder]): Mapping => [prefix, resolve(cwd, folder)]);
  for (const [key, value] of set) refuse("--set", objectToSiteValue(key, value));
  for (const [, folder] of map) refuse("--map", objectToFolder(folder));
  if (overrides.webhdfs !== undefined) refuse("--webhdfs", objectToWebhdfs(overrides.webhdfs));

  return {
    ...written,
    file,
    folder: file ? dirname(file) : cwd,
    map: [...map, ...written.map],
    webhdfs: overrides.webhdfs ?? written.webhdfs,
    site: new Site({ ...written.site, ...Object.fromEntries(set) }),
  };
}

/** The level that the settings give a rule in a file. A pattern beats a level for all files, and a later one wins. */
export function ruleLevel(settings: Settings, rule: string, path: string): RuleLevel | undefined {
  const named = settings.rules.filter((setting) => setting.rule === rule);
  const byPath = named.findLast(({ pattern }) => pattern !== undefined && matches(settings, pattern, path));
  return (byPath ?? named.find(({ pattern }) => pattern === undefined))?.level;
}

/** Each set of properties for the application at `path`: one for every combination of the matching patterns' sets. */
export function propertySets(settings: Settings, path: string): PropertyEntry[][] {
  return settings.properties
    .filter(({ pattern, sets }) => sets.length > 0 && matches(settings, pattern, path))
    .reduce<PropertyEntry[][]>(
      (combined, { sets }) => combined.flatMap((earlier) => sets.map((set) => [...earlier, ...set])),
      [[]],
    );
}

/** A pattern that matches a folder matches all that is in it. */
function matches(settings: Settings, pattern: string, path: string): boolean {
  const glob = pattern.replace(/^\.?\/|\/$/g, "") || "**";
  return picomatch.isMatch(relative(settings.folder, path), [glob, `${glob}/**`], { dot: true });
}

function refuse(flag: string, objection: Objection | undefined): void {
  if (objection) throw new UsageError(`${flag}: ${objection.message}`, { hint: objection.hint });
}
