// The start of every job's submission: its definition is read, and its defaults join the properties that it is given.
import type { FoundFile } from "../app/files.ts";
import { completeProperties, type DefinitionOf, readAs } from "../app/load.ts";
import type { PropertyEntry } from "../config/properties.ts";
import type { JobKind, Parameter } from "../definition/model.ts";
import type { Lineage } from "./lineage.ts";
import { lintEntries } from "./rules/index.ts";
import { missingParameter } from "./rules/variables.ts";
import { assuming, type Values } from "./values.ts";
import type { Walk } from "./walk.ts";

/** It goes on where Oozie would refuse. A parameter that is missing is reported, and then counts as set. */
export async function admit<Kind extends JobKind>(
  walk: Walk,
  kind: Kind,
  file: FoundFile,
  given: Lineage,
): Promise<{ definition: DefinitionOf<Kind>; lineage: Lineage } | undefined> {
  const { definition, diagnostics } = readAs(file.source, kind);
  walk.reach(file.source, kind, definition);
  walk.report(diagnostics);
  if (!definition) return undefined;
  const application = definition as DefinitionOf<JobKind>;
  const { parameters } = application;
  const unsetIn = ({ properties }: Pick<Values, "properties">): Parameter[] =>
    parameters.filter(({ name }) => name.value !== "" && !properties.has(name.value));

  // Among unknown properties there may be one that overrides a default. Oozie's own switches keep theirs.
  const isOverridable = ({ name, value }: Parameter): boolean => !(value && name.value.startsWith("oozie."));
  const values = given.values.open
    ? assuming(given.values, namesOf(unsetIn(given.values).filter(isOverridable)))
    : given.values;
  let completed = await completeProperties(application, file, values.properties, walk);
  const missing = unsetIn(completed);
  if (missing.length > 0) {
    walk.report(missing.map((parameter) => missingParameter(parameter, namesOf(parameters), given)));
    completed = await completeProperties(application, file, assuming(values, namesOf(missing)).properties, walk);
  }
  walk.report([...completed.diagnostics, ...lintEntries(completed.entries)]);

  const defaults = [...parameters.filter((one): one is PropertyEntry => one.value !== undefined), ...completed.entries];
  const entries = [...defaults.filter(({ name }) => !values.properties.has(name.value)), ...given.entries];
  return { definition, lineage: { ...given, entries, values: { ...values, properties: completed.properties } } };
}

function namesOf(parameters: readonly Parameter[]): string[] {
  return parameters.map(({ name }) => name.value);
}
