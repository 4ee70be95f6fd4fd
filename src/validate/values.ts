// What can be known offline about a job's properties, and about the expressions that read them.
import type { Properties, PropertyEntry } from "../config/properties.ts";
import { javaTrim, type Text } from "../diagnostics/text.ts";
import { BUILT_IN } from "../el/basic-functions.ts";
import { constantIn, FUNCTIONS } from "../el/catalog.ts";
import type { Environment, Implementation, Scope } from "../el/environment.ts";
import { ElError } from "../el/error.ts";
import { compileTemplate, type Template } from "../el/template.ts";

/** The value of a property that is set to something we cannot know. It survives expansion into other values. */
export const UNKNOWN = "\uFFFF";

export interface Values {
  readonly properties: Properties;
  /** Those whose value is only a sample: another action or another user would have another. */
  readonly varying: ReadonlySet<string>;
  /** Whether there may be more properties than these. */
  readonly open: boolean;
  /** What `wf:appPath()` gives, if that is known. */
  readonly appPath?: string;
}

/** With neither a value nor an error, only a run can tell. */
export interface Reading {
  readonly value?: string;
  readonly error?: ElError;
  /** Whether it rests on a sample. */
  readonly varies: boolean;
}

export function isKnown(value: string | undefined): value is string {
  return value !== undefined && !value.includes(UNKNOWN);
}

const UNDECIDED = Symbol("undecided");

function undecided(): never {
  throw UNDECIDED;
}

class OfflineEnvironment implements Environment {
  readonly functions = OFFLINE_FUNCTIONS;
  varies = false;
  /** Whether anything was asked of the values. */
  asked = false;

  constructor(
    readonly scope: Scope,
    readonly values: Values,
  ) {}

  variable(name: string): string | undefined {
    this.asked = true;
    const value = this.values.properties.get(name);
    if (value === undefined ? this.values.open && !constantIn(this.scope, name) : !isKnown(value)) undecided();
    this.varies ||= this.values.varying.has(name);
    return value;
  }
}

function property(this: OfflineEnvironment, name: string): string {
  return this.variable(name) ?? "";
}

const NEEDS_A_RUN = [...FUNCTIONS.keys()].filter((name) => !(name in BUILT_IN)).concat("timestamp", "hadoop:conf");

const OFFLINE_FUNCTIONS: Readonly<Record<string, Implementation>> = {
  ...Object.fromEntries(NEEDS_A_RUN.map((name) => [name, undecided])),
  "coord:conf": property,
  "bundle:conf": property,
  "coord:user"(this: OfflineEnvironment): string {
    return this.variable("user.name") ?? undecided();
  },
  "wf:user"(this: OfflineEnvironment): string {
    return this.variable("user.name") ?? undecided();
  },
  "wf:conf"(this: OfflineEnvironment, name: string): string | null {
    // The server sets several of these by itself.
    return this.variable(name) ?? (name.startsWith("oozie.") ? undecided() : null);
  },
  "wf:appPath"(this: OfflineEnvironment): string {
    this.asked = true;
    return this.values.appPath ?? undecided();
  },
};

/** Such as `${wf:id()}`, which no values decide. It is met again and again, and an exception is slow. */
const alwaysUndecided = new WeakMap<Template, Scope>();

export function evaluateOffline(text: string, scope: Scope, values: Values): Reading {
  if (!text.includes("{")) return { value: text, varies: false };
  const environment = new OfflineEnvironment(scope, values);
  try {
    const template = compileTemplate(text);
    if (alwaysUndecided.get(template) === scope) return { varies: true };
    return { value: template.evaluate(environment), varies: environment.varies };
  } catch (thrown) {
    if (thrown instanceof ElError) return { error: thrown, varies: environment.varies };
    if (thrown !== UNDECIDED) throw thrown;
    if (!environment.asked) alwaysUndecided.set(compileTemplate(text), scope);
    return { varies: true };
  }
}

/** The same, with these names set to unknown values. */
export function assuming(values: Values, names: Iterable<string>): Values {
  const properties = new Map(values.properties);
  for (const name of names) properties.set(name, UNKNOWN);
  return { ...values, properties };
}

export function knownProperties(properties: Properties = new Map()): Properties {
  const known = new Map<string, string>();
  properties.forEach((value, name) => {
    if (isKnown(value)) known.set(name, value);
  });
  return known;
}

/** A `<configuration>` for a child job, evaluated as far as it can be. */
export interface EvaluatedEntries {
  readonly properties: Map<string, string>;
  /** For the child: the parent's, and those of these. */
  readonly varying: Set<string>;
  readonly hasUnknownName: boolean;
}

export function evaluateEntries(entries: readonly PropertyEntry[], scope: Scope, values: Values): EvaluatedEntries {
  const properties = new Map<string, string>();
  const varying = new Set(values.varying);
  let hasUnknownName = false;
  for (const entry of entries) {
    const name = evaluateOffline(entry.name.value, scope, values).value;
    const { value = UNKNOWN, varies } = evaluateOffline(entry.value.value, scope, values);
    if (name === undefined) hasUnknownName = true;
    else {
      properties.set(javaTrim(name), javaTrim(value));
      if (varies) varying.add(javaTrim(name));
    }
  }
  return { properties, varying, hasUnknownName };
}

/** Undefined for a text that is missing or cannot be evaluated offline. */
export function valueAt(text: Text | undefined, scope: Scope, values: Values): string | undefined {
  const value = text && evaluateOffline(text.value, scope, values).value;
  return value === undefined ? undefined : javaTrim(value);
}
