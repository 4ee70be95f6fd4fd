// The start of every job's submission: its definition is read, and its defaults join the properties that it is given.
import { disallowedProperty, mergeDefaults, reservedNames } from "../app/defaults.ts";
import type { FoundFile } from "../app/files.ts";
import { cachedBySource } from "../app/source-cache.ts";
import { entryNamed, expandAll } from "../config/properties.ts";
import type { Definition, DefinitionKind, JobKind } from "../definition/model.ts";
import { applyParameters } from "../definition/parameters.ts";
import { parseDefinition } from "../definition/parse.ts";
import { error } from "../diagnostics/diagnostic.ts";
import type { Source } from "../diagnostics/source.ts";
import { entriesAlong, type Lineage } from "./lineage.ts";
import { missingParameter } from "./rules/variables.ts";
import { assuming } from "./values.ts";
import type { Walk } from "./walk.ts";

type Of<K extends DefinitionKind> = Extract<Definition, { kind: K }>;

export const parsed = cachedBySource(parseDefinition);

export function readDefinition<K extends DefinitionKind>(walk: Walk, source: Source, kind: K): Of<K> | undefined {
  const { definition, diagnostics } = parsed(source);
  if (walk.reach(source, definition?.kind ?? kind, definition)) walk.report(diagnostics);
  if (!definition || definition.kind === kind) return definition as Of<K> | undefined;
  walk.report([error("wrong-definition", definition.element.span, `this is not a ${kind}`)]);
  return undefined;
}

export async function admit<K extends JobKind>(
  walk: Walk,
  kind: K,
  file: FoundFile,
  given: Lineage,
): Promise<{ definition: Of<K>; lineage: Lineage } | undefined> {
  const definition = readDefinition(walk, file.source, kind) as Of<JobKind> | undefined;
  if (!definition) return undefined;
  const { parameters } = definition;
  const defaults = await mergeDefaults(kind, file, given.values.properties, walk.files);
  walk.report(defaults.diagnostics);
  const { open } = given.values;
  const unset = parameters.filter(
    ({ name, value }) => name.value && !defaults.properties.has(name.value) && (open || !value),
  );
  const declared = parameters.map(({ name }) => name.value);
  if (!open) walk.report(unset.map((parameter) => missingParameter(parameter, declared, given)));
  const assumed = assuming(
    { ...given.values, properties: defaults.properties },
    unset.map(({ name }) => name.value),
  );
  const applied = applyParameters(definition, assumed.properties);
  walk.report(applied.diagnostics);
  const { properties } = expandAll(applied.properties);
  for (const name of reservedNames(kind)) {
    const entry = properties.has(name) && entryNamed(entriesAlong(given), name);
    if (entry) walk.report([disallowedProperty(name, entry.name.span)]);
  }
  const written = parameters.flatMap(({ name, value }) =>
    value && !defaults.properties.has(name.value) ? { name, value } : [],
  );
  const entries = [
    ...written,
    ...defaults.entries.filter(({ name }) => !given.values.properties.has(name.value)),
    ...given.entries,
  ];
  return { definition: definition as Of<K>, lineage: { ...given, entries, values: { ...assumed, properties } } };
}
