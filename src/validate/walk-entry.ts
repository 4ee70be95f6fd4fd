// One entry point: its job configuration, and everything that it reaches.
import type { Entry } from "../app/entry.ts";
import { APP_PATH_PROPERTY } from "../app/kinds.ts";
import { COMMAND_LINE, type PropertyEntry } from "../config/properties.ts";
import type { Settings } from "../config/settings.ts";
import type { DatasetsFile } from "../definition/model.ts";
import { Source } from "../diagnostics/source.ts";
import { resolveDatasets } from "../schedule/datasets.ts";
import { Findings } from "../schedule/findings.ts";
import { processingZone } from "../time/zone.ts";
import type { Lineage } from "./lineage.ts";
import { includedPlaces } from "./places.ts";
import { lintEntries } from "./rules/index.ts";
import { checkProperties } from "./rules/properties.ts";
import { referenceLeftIn, unresolved } from "./rules/variables-unresolved.ts";
import { outside, refusedSpans, type Trail, unsettledSpans } from "./trail.ts";
import type { Values } from "./values.ts";
import type { Walk } from "./walk.ts";
import { walkBundle } from "./walk-bundle.ts";
import { walkCoordinator } from "./walk-coordinator.ts";
import { walkWorkflow } from "./walk-workflow.ts";

/** Whoever submits it may be someone else. */
const VARYING: ReadonlySet<string> = new Set(["user.name"]);

export function entryPathOf({ definitionFile, configFile }: Entry): string {
  return (definitionFile ?? configFile) as string;
}

export async function walkEntry(walk: Walk, entry: Entry, settings: Settings): Promise<void> {
  const { kind, entries, properties, appPath, definitionFile } = entry;
  walk.report(entry.diagnostics);
  for (const source of new Set(entries.map(({ name }) => name.source))) {
    if (source.path === COMMAND_LINE || source.path === settings.file) continue;
    const own = entries.filter(({ name }) => name.source === source);
    checkConfiguration(walk, source, own);
  }

  const open = !entry.configured;
  const values: Values = { properties, varying: VARYING, open, appPath: definitionFile ? undefined : appPath };
  const path = entryPathOf(entry);
  const top: Lineage = { path, values, entries, settingsFolder: settings.folder };
  const at = entry.appPathText ?? { span: new Source(path, "").span(0) };
  const left = referenceLeftIn(APP_PATH_PROPERTY[kind], top);
  if (left) walk.reportUnresolved(left, unresolved(left, APP_PATH_PROPERTY[kind], at.span, top));

  const file = await walk.follow(appPath, kind, at);
  if (!file) return;
  const lineage = definitionFile ? top : { path: file.source.path, values, entries: [], parent: top };
  if (kind === "bundle") await walkBundle(walk, file, lineage);
  else if (kind === "coordinator") await walkCoordinator(walk, file, lineage);
  else await walkWorkflow(walk, file, lineage, { subjects: [] });
}

export function checkConfiguration(walk: Trail, source: Source, entries: readonly PropertyEntry[]): void {
  walk.reach(source, "configuration");
  walk.report([...checkProperties(entries), ...lintEntries(entries)]);
}

/** With no coordinator to include it, its variables are unknown. */
export function checkDatasetsAlone(walk: Trail, file: DatasetsFile): void {
  const values: Values = { properties: new Map(), varying: VARYING, open: true };
  const lineage: Lineage = { path: file.source.path, values, entries: [] };
  const places = includedPlaces(file);
  const findings = new Findings(values.properties, processingZone(walk.site.text("oozie.processing.timezone")));
  walk.checkPlaces(places, lineage);
  resolveDatasets({ datasets: [] }, [file], findings);
  walk.report(outside(findings.diagnostics, [...unsettledSpans(places, lineage), ...refusedSpans(file)]));
}
