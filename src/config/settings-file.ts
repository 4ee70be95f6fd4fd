import { existsSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { type Diagnostic, error, type Severity } from "../diagnostics/diagnostic.ts";
import { refuseErrors } from "../diagnostics/failures.ts";
import { didYouMean } from "../diagnostics/near-names.ts";
import { Source, type Span } from "../diagnostics/source.ts";
import { readHadoopConfiguration } from "./configuration-file.ts";
import { isObject, locate, parseJson } from "./json-file.ts";
import { definedEntry, entryNamed, type PropertyEntry, resolveEntries } from "./properties.ts";
import { isSiteKey, type Objection, objectToSiteValue } from "./site-values.ts";

export type RuleLevel = Severity | "off";

export interface RuleSetting {
  readonly rule: string;
  readonly level: RuleLevel;
  /** Absent when the level is for all files. */
  readonly pattern?: string;
  readonly span: Span;
}

export interface PropertySetting {
  readonly pattern: string;
  readonly sets: readonly (readonly PropertyEntry[])[];
}

export type Mapping = readonly [prefix: string, absoluteFolder: string];

export interface SettingsFile {
  readonly map: readonly Mapping[];
  readonly webhdfs?: string;
  readonly rules: readonly RuleSetting[];
  readonly properties: readonly PropertySetting[];
  readonly site: Readonly<Record<string, string>>;
}

const KEYS = ["$schema", "map", "webhdfs", "site", "rules", "properties"];
const LEVELS: readonly RuleLevel[] = ["error", "warning", "info", "off"];

type KeyPath = readonly string[];

/** Throws InvalidInput with every mistake in the file. */
export function readSettingsFile(source: Source): SettingsFile {
  const reader = new SettingsReader(source);
  const settings = reader.read(parseJson(source));
  refuseErrors(reader.diagnostics);
  return settings;
}

export function objectToWebhdfs(url: unknown): Objection | undefined {
  if (typeof url === "string" && /^https?:\/\/[^/]/.test(url)) return undefined;
  const hint = "Give the NameNode's web address, as in http://namenode:9870.";
  return { message: `the WebHDFS address ${JSON.stringify(url)} is not an http: or https: URL`, hint };
}

export function objectToFolder(folder: string): Objection | undefined {
  const hint = "Map the prefix to the place in the checkout that is deployed there.";
  return existsSync(folder) ? undefined : { message: `the mapped folder "${folder}" does not exist`, hint };
}

class SettingsReader {
  readonly diagnostics: Diagnostic[] = [];

  constructor(private readonly source: Source) {}

  read(json: unknown): SettingsFile {
    const top = new Map(this.members([], json));
    for (const key of top.keys()) {
      if (KEYS.includes(key)) continue;
      const hint = didYouMean(key, KEYS) ?? `The keys are ${KEYS.slice(1).join(", ")}.`;
      this.report([key], { message: `unknown key "${key}"`, hint });
    }
    if (top.has("webhdfs")) this.report(["webhdfs"], objectToWebhdfs(top.get("webhdfs")));
    const section = (key: string): [string, unknown][] => (top.has(key) ? this.members([key], top.get(key)) : []);
    const site = top.get("site");
    return {
      map: section("map").map(([prefix, folder]) => this.mapping(prefix, folder)),
      webhdfs: top.get("webhdfs") as string | undefined,
      rules: section("rules").flatMap(([key, value]) => this.rules(key, value)),
      properties: section("properties").map(([pattern, sets]) => ({
        pattern,
        sets: [sets].flat().map((set) => this.propertySet(["properties", pattern], set)),
      })),
      site: typeof site === "string" ? this.siteFile(site) : this.siteKeys(section("site")),
    };
  }

  private mapping(prefix: string, value: unknown): Mapping {
    const folder = resolve(dirname(this.source.path), this.scalar(["map", prefix], value));
    this.report(["map", prefix], objectToFolder(folder));
    return [prefix, folder];
  }

  private rules(key: string, value: unknown): RuleSetting[] {
    if (!isObject(value)) return [this.rule(["rules", key], value)];
    return Object.entries(value).map(([rule, level]) => ({ ...this.rule(["rules", key, rule], level), pattern: key }));
  }

  private rule(path: KeyPath, value: unknown): RuleSetting {
    const [rule, level] = [path.at(-1) as string, value as RuleLevel];
    if (!LEVELS.includes(level)) {
      const hint = `Use one of ${LEVELS.map((known) => `"${known}"`).join(", ")}.`;
      this.report(path, { message: `${JSON.stringify(value)} is not a level for rule "${rule}"`, hint });
    }
    return { rule, level, span: locate(this.source, path) };
  }

  private propertySet(path: KeyPath, set: unknown): PropertyEntry[] {
    return this.members(path, set).map(([name, value]) =>
      definedEntry(name, this.scalar([...path, name], value), this.source.path),
    );
  }

  private siteKeys(members: [string, unknown][]): Record<string, string> {
    const values = members.map(([key, value]) => [key, this.scalar(["site", key], value).trim()] as const);
    for (const [key, value] of values) this.report(["site", key], objectToSiteValue(key, value));
    return Object.fromEntries(values);
  }

  /** A server's own file holds many keys that mean nothing here, so those are passed over. */
  private siteFile(name: string): Record<string, string> {
    const path = resolve(dirname(this.source.path), name);
    if (!existsSync(path)) {
      const hint = "Give the path of an oozie-site.xml, relative to this file.";
      this.report(["site"], { message: `the site file "${name}" does not exist`, hint });
      return {};
    }
    const { entries, diagnostics } = readHadoopConfiguration(Source.read(path));
    this.diagnostics.push(...diagnostics);
    const values = [...resolveEntries(entries).properties].filter(([key]) => isSiteKey(key));
    for (const [key, value] of values) {
      const objection = objectToSiteValue(key, value);
      const { span } = (entryNamed(entries, key) as PropertyEntry).value;
      if (objection) this.diagnostics.push(error("settings", span, objection.message, { hint: objection.hint }));
    }
    return Object.fromEntries(values);
  }

  private members(path: KeyPath, value: unknown): [string, unknown][] {
    if (isObject(value)) return Object.entries(value);
    const what = path.length > 0 ? `"${path.at(-1)}"` : "the settings file";
    this.report(path, { message: `${what} must hold an object`, hint: 'Write it as { "name": "value" }.' });
    return [];
  }

  private scalar(path: KeyPath, value: unknown): string {
    if (typeof value !== "object") return String(value);
    const hint = "Give it a string, a number, true or false.";
    this.report(path, { message: `"${path.at(-1)}" must hold a single value`, hint });
    return "";
  }

  private report(path: KeyPath, objection: Objection | undefined): void {
    if (!objection) return;
    this.diagnostics.push(error("settings", locate(this.source, path), objection.message, { hint: objection.hint }));
  }
}
