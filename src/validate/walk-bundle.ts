// A bundle and its coordinators.
import type { FoundFile } from "../app/files.ts";
import { APP_PATH_PROPERTY } from "../app/kinds.ts";
import type { BundledCoordinator } from "../definition/model.ts";
import { resolveBundle } from "../schedule/bundle.ts";
import { childProperties } from "../schedule/child-job.ts";
import { admit } from "./admit.ts";
import type { Lineage } from "./lineage.ts";
import { bundlePlaces } from "./places.ts";
import { outside, unsettledSpans } from "./trail.ts";
import { evaluateEntries, type Values, valueAt } from "./values.ts";
import type { Walk } from "./walk.ts";
import { walkCoordinator } from "./walk-coordinator.ts";

export async function walkBundle(walk: Walk, file: FoundFile, given: Lineage): Promise<void> {
  const admitted = await admit(walk, "bundle", file, given);
  if (!admitted) return;
  const { definition: bundle, lineage } = admitted;
  const places = bundlePlaces(bundle);
  const values = walk.checkPlaces(places, lineage);
  const enabled = bundle.coordinators.map((coordinator) => isEnabled(coordinator, lineage.values));

  const { diagnostics } = resolveBundle(bundle, lineage.values.properties, walk.site);
  // The finding that none is enabled stands at the root.
  const root = enabled.includes(undefined) ? [bundle.element.span] : [];
  walk.report(outside(diagnostics, [...unsettledSpans(places, lineage), ...root]));

  for (const coordinator of bundle.coordinators.filter((_, index) => enabled[index] !== false)) {
    await walkBundled(walk, file, coordinator, { ...lineage, values });
  }
}

function isEnabled({ enabled: text }: BundledCoordinator, values: Values): boolean | undefined {
  const value = text ? valueAt(text, "bundle", values) : "true";
  return value === undefined ? undefined : value.toLowerCase() === "true";
}

async function walkBundled(
  walk: Walk,
  file: FoundFile,
  coordinator: BundledCoordinator,
  parent: Lineage,
): Promise<void> {
  const { appPath: text, configuration: entries } = coordinator;
  const appPath = valueAt(text, "bundle", parent.values);
  const found = await walk.follow(appPath, "coordinator", text, file);
  if (!found || appPath === undefined) return;
  const own = evaluateEntries(entries, "bundle", parent.values);
  const values: Values = {
    properties: childProperties(parent.values.properties, own.properties, APP_PATH_PROPERTY.coordinator, appPath),
    varying: own.varying,
    open: parent.values.open || own.hasUnknownName,
  };
  await walkCoordinator(walk, found, { path: found.source.path, values, entries, parent });
}
