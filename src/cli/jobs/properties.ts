import { readNamed } from "../../app/entry.ts";
import { readConfiguration } from "../../config/configuration-file.ts";
import { definedEntry, type Properties, type PropertyEntry, resolveEntries } from "../../config/properties.ts";
import { refuseErrors } from "../../diagnostics/failures.ts";
import type { PropertyOptions } from "../options.ts";

/** What `-c` and `-D` give to a job that exists. A value may refer to the `earlier` properties. */
export function givenProperties({ config, define = [] }: PropertyOptions, earlier: Properties): Map<string, string> {
  const file = config === undefined ? { entries: [], diagnostics: [] } : readConfiguration(readNamed(config));
  const given: PropertyEntry[] = [...file.entries, ...define.map(([name, value]) => definedEntry(name, value))];
  const { properties, diagnostics } = resolveEntries([
    ...Array.from(earlier, ([name, value]) => definedEntry(name, value)),
    ...given,
  ]);
  refuseErrors([...file.diagnostics, ...diagnostics]);
  const names = new Set(given.map(({ name }) => name.trim().value));
  return new Map([...properties].filter(([name]) => names.has(name) && name !== "user.name"));
}
