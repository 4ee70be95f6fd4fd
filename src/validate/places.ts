// Every text of a coordinator or a bundle that Oozie evaluates, with what may be used there.
import type { PropertyEntry } from "../config/properties.ts";
import type { Bundle, Coordinator, DataEvent, Dataset, DatasetsFile } from "../definition/model.ts";
import type { Text } from "../diagnostics/text.ts";
import type { Scope } from "../el/catalog.ts";
import { memoizeWeakly } from "../el/memoize.ts";
import { BAD_BUNDLE } from "../schedule/bundle.ts";
import { BAD_EXPRESSION, UNCLASSIFIED } from "../schedule/findings.ts";
import { attribute, textsIn, type XmlElement } from "../xml/element.ts";
import { type Analysis, analyse } from "./rules/expressions.ts";

/** A text that holds an expression. */
export interface Place {
  readonly text: Text;
  readonly scope: Scope;
  /** What Oozie says when evaluation fails here. */
  readonly oozieCode?: string;
  /** Whether a `${...}` in the result still gets another chance: a second evaluation, or a child job's properties. */
  readonly expandsLater?: boolean;
  readonly analysis: Analysis;
}

export function placesIn(
  texts: readonly (Text | undefined)[],
  { scope, oozieCode, expandsLater }: Omit<Place, "text" | "analysis">,
): Place[] {
  const places: Place[] = [];
  for (const text of texts) {
    if (!text || !/[$#]\{/.test(text.value)) continue;
    places.push({ text, scope, oozieCode, expandsLater, analysis: analyse(text.value, scope) });
  }
  return places;
}

export function textsOfEntries(entries: readonly PropertyEntry[]): Text[] {
  return entries.flatMap(({ name, value }) => [name, value]);
}

/** A bundle may run one coordinator many times over. */
export const coordinatorPlaces: (coordinator: Coordinator) => Place[] = memoizeWeakly((coordinator) => {
  const { name, frequency, start, end, timezone, controls, includes, appPath, inputLogic, sla } = coordinator;
  const events = [...coordinator.inputs, ...coordinator.outputs];
  const attributes = [start, end, timezone, controls.concurrency, controls.execution, controls.throttle, ...includes];
  return [
    ...placesIn([name], { scope: "workflow-submit", oozieCode: UNCLASSIFIED }),
    ...scheduled([frequency], "frequency"),
    ...scheduled([controls.timeout], "timeout"),
    ...scheduled([...attributes, ...events.map(({ dataset }) => dataset), appPath], "coordinator-attribute"),
    ...coordinator.datasets.flatMap(datasetPlaces),
    ...scheduled(events.flatMap(instancesOf), "instance", true),
    ...scheduled(inputLogic ? logicTexts(inputLogic) : [], "coordinator-attribute"),
    ...scheduled(textsOfEntries(coordinator.configuration), "coordinator-action", true),
    ...scheduled(sla ? textsIn(sla) : [], "coordinator-sla"),
  ];
});

/** A file is checked for every coordinator that includes it. */
export const includedPlaces: (file: DatasetsFile) => Place[] = memoizeWeakly((file) =>
  file.datasets.flatMap(datasetPlaces),
);

function datasetPlaces(dataset: Dataset): Place[] {
  return [
    ...scheduled([dataset.frequency], "frequency"),
    ...scheduled([dataset.initialInstance], "initial-instance"),
    ...scheduled([dataset.timezone, dataset.doneFlag], "coordinator-attribute"),
    ...scheduled([dataset.uriTemplate], "uri-template", true),
  ];
}

export function bundlePlaces({ name, kickOffTime, coordinators }: Bundle): Place[] {
  const kind = { scope: "bundle", oozieCode: BAD_BUNDLE } as const;
  return [
    ...placesIn([name, kickOffTime], kind),
    ...coordinators.flatMap((one) => [
      ...placesIn([one.name, one.critical, one.enabled, one.appPath], kind),
      ...placesIn(textsOfEntries(one.configuration), { ...kind, expandsLater: true }),
    ]),
  ];
}

function scheduled(texts: readonly (Text | undefined)[], scope: Scope, expandsLater: boolean = false): Place[] {
  return placesIn(texts, { scope, oozieCode: BAD_EXPRESSION, expandsLater });
}

function instancesOf({ instances, range }: DataEvent): (Text | undefined)[] {
  return [...instances, range?.start, range?.end];
}

function logicTexts(element: XmlElement): (Text | undefined)[] {
  const own = ["name", "dataset", "min", "wait"].map((name) => attribute(element, name));
  return [...own, ...element.children.flatMap(logicTexts)];
}
