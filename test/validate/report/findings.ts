import { join } from "node:path";
import { loadSettings } from "../../../src/config/settings.ts";
import { Source } from "../../../src/diagnostics/source.ts";

/** A finding on the `nth` place where the source has `marked`. */
export function findingAt(source, marked, { nth = 0, ...fields } = {}) {
  let at = source.text.indexOf(marked);
  for (let skipped = 0; skipped < nth; skipped++) at = source.text.indexOf(marked, at + 1);
  if (at < 0) throw new Error(`no "${marked}" in ${source.path}`);
  const span = source.span(at, at + marked.length);
  return { severity: "error", rule: "schema", message: "wrong", entryPoints: [], span, ...fields };
}

/** A report on these files of `folder`, with a finding on each `BAD` unless `find` gives others. */
export function reportOn(folder, files, find = everyBad) {
  const sources = Object.entries(files).map(([name, text]) => new Source(join(folder, name), text));
  return {
    files: sources.map((source) => ({ path: source.path, kind: "workflow", source })),
    findings: sources.flatMap((source) => find(source)),
    settings: loadSettings(folder),
    inferred: [],
    strict: false,
    known: 0,
  };
}

export function everyBad(source) {
  return Array.from(source.text.matchAll(/BAD/g), (_, nth) => findingAt(source, "BAD", { nth }));
}
