// A coordinator, its included datasets and its workflow.
import type { FoundFile } from "../app/files.ts";
import { APP_PATH_PROPERTY } from "../app/kinds.ts";
import { parsed, readIncludes } from "../app/load.ts";
import type { Coordinator, DatasetsFile } from "../definition/model.ts";
import { isError } from "../diagnostics/diagnostic.ts";
import type { Span } from "../diagnostics/source.ts";
import { childProperties } from "../schedule/child-job.ts";
import { resolveSchedule } from "../schedule/resolve.ts";
import type { Schedule } from "../schedule/schedule.ts";
import { admit } from "./admit.ts";
import type { Lineage } from "./lineage.ts";
import { coordinatorPlaces, includedPlaces, type Place } from "./places.ts";
import { byRootCause } from "./root-causes.ts";
import { lintCoordinator } from "./rules/index.ts";
import type { CoordinatorSubject } from "./subjects.ts";
import { outside, refusedSpans, unsettledSpans } from "./trail.ts";
import { type TrialAction, tryActions } from "./trial-actions.ts";
import { evaluateEntries, type Values, valueAt } from "./values.ts";
import type { Walk } from "./walk.ts";
import { type Calls, walkWorkflow } from "./walk-workflow.ts";

interface Datasets {
  readonly includes: readonly DatasetsFile[];
  /** Whether every include was read. */
  readonly isComplete: boolean;
}

export async function walkCoordinator(walk: Walk, file: FoundFile, given: Lineage): Promise<void> {
  const admitted = await admit(walk, "coordinator", file, given);
  if (!admitted) return;
  const { definition: coordinator, lineage } = admitted;
  const own = coordinatorPlaces(coordinator);
  const afterOwn = { ...lineage, values: walk.checkPlaces(own, lineage) };
  const datasets = await walkIncludes(walk, file, coordinator, lineage.values);
  const included = datasets.includes.flatMap(includedPlaces);
  const values = walk.checkPlaces(included, afterOwn);

  const schedule = checkSchedule(walk, coordinator, datasets, [...own, ...included], lineage);
  const sample = schedule && tryActions(walk, schedule);
  const calls: Calls = { caller: sample, subjects: [] };
  await walkAction(walk, file, coordinator, { ...lineage, values }, calls, sample);

  const subject: CoordinatorSubject = {
    coordinator,
    site: walk.site,
    schedule: sample?.schedule,
    workflows: calls.subjects,
  };
  walk.coordinators.push(subject);
  walk.report(lintCoordinator(subject));
}

async function walkIncludes(walk: Walk, file: FoundFile, coordinator: Coordinator, values: Values): Promise<Datasets> {
  const paths = coordinator.includes.flatMap((text) => {
    const path = valueAt(text, "coordinator-attribute", values);
    return path === undefined ? [] : { path, text };
  });
  const { includes, sources, unread, diagnostics } = await readIncludes(paths, file, walk.files);
  for (const source of sources) walk.reach(source, "datasets", parsed(source).definition);
  for (const { path, diagnostic } of unread) walk.reportMissing(path, diagnostic);
  walk.report(diagnostics);
  const isComplete =
    paths.length === coordinator.includes.length && unread.length === 0 && includes.length === sources.length;
  return { includes, isComplete };
}

function checkSchedule(
  walk: Walk,
  coordinator: Coordinator,
  { includes, isComplete }: Datasets,
  places: readonly Place[],
  lineage: Lineage,
): Schedule | undefined {
  const { schedule, diagnostics } = resolveSchedule(coordinator, includes, lineage.values.properties, walk.site);
  const unsettled = unsettledSpans(places, lineage);
  const telling = diagnostics.filter(({ rule }) => isComplete || rule !== "unknown-dataset");
  const refused = [coordinator, ...includes].flatMap(refusedSpans);
  const said = [...unsettled, ...rangesEndingIn(unsettled, coordinator), ...refused];
  walk.report(byRootCause(outside(telling, said), lineage));
  return unsettled.length === 0 && !telling.some(isError) ? schedule : undefined;
}

/** A finding about a whole range stands at its start. */
function rangesEndingIn(spans: readonly Span[], { inputs }: Coordinator): Span[] {
  if (spans.length === 0) return [];
  const ranges = inputs.flatMap(({ range }) => range ?? []);
  return ranges.filter(({ end }) => spans.some(({ start }) => start === end.span.start)).map(({ start }) => start.span);
}

async function walkAction(
  walk: Walk,
  file: FoundFile,
  { appPath: text, configuration: entries }: Coordinator,
  parent: Lineage,
  calls: Calls,
  sample: TrialAction | undefined,
): Promise<void> {
  const appPath = sample?.schedule.appPath ?? valueAt(text, "coordinator-attribute", parent.values);
  const found = await walk.follow(appPath, "workflow", text, file);
  if (!found || appPath === undefined) return;

  const own = evaluateEntries(entries, "coordinator-action", parent.values);
  for (const [name, value] of sample?.configuration ?? []) {
    // Inputs that only a look at the data resolves come as expressions, and another action may have more of them.
    if (value !== "" && !value.includes("${coord:")) own.properties.set(name, value);
  }
  const values: Values = {
    properties: childProperties(parent.values.properties, own.properties, APP_PATH_PROPERTY.workflow, appPath),
    varying: own.varying,
    open: parent.values.open || own.hasUnknownName,
    appPath,
  };
  await walkWorkflow(walk, found, { path: found.source.path, values, entries, parent }, calls);
}
