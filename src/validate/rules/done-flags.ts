// How a reader learns that its input is complete.
import type { Coordinator, Dataset } from "../../definition/model.ts";
import { type Diagnostic, warning } from "../../diagnostics/diagnostic.ts";
import { displayPath } from "../../diagnostics/render.ts";
import type { Span } from "../../diagnostics/source.ts";
import { quote } from "../../el/error.ts";
import { isHCatalogUri } from "../../schedule/hcatalog.ts";
import type { ResolvedDataset } from "../../schedule/schedule.ts";

import { child } from "../../xml/element.ts";
import type { CoordinatorSubject } from "../subjects.ts";
import { callsIn } from "./expression-uses.ts";
import { groupBy, placeOf } from "./sample.ts";

/** A last segment such as `_DONE` or `day.csv.gz`. */
const NAMES_A_FILE = /\/(?:_[^/]*|[^/]*\.[A-Za-z][A-Za-z0-9]*)$/;

/** A folder such as `done_flag` or `_markers`, whose entries are made when the data is complete. */
const HOLDS_MARKERS = /\/_?(?:done|success|ready)?[-_]?(?:flags?|markers?|triggers?|done)\//i;

/** Whether its instances are signals, and hold no data. */
export function isMarker({ doneFlag, uriTemplate }: ResolvedDataset): boolean {
  return doneFlag === "" && HOLDS_MARKERS.test(uriTemplate);
}

export function lintEmptyFlags({ coordinator, schedule }: CoordinatorSubject): Diagnostic[] {
  const inline = new Map(coordinator.datasets.map((dataset) => [dataset.name.value, dataset]));
  const read =
    schedule?.inputs.flatMap(({ dataset }) =>
      dataset.doneFlag === "" && !dataset.isHCatalog && !isMarker(dataset) ? dataset.definition : [],
    ) ??
    coordinator.inputs
      .flatMap(({ dataset }) => inline.get(dataset.value) ?? [])
      .filter(({ doneFlag }) => doneFlag?.value === "");
  // Two inputs of one dataset are the usual way to wait until the next folder has been begun.
  return [...groupBy(read, (dataset) => dataset)].flatMap(([dataset, { length: readers }]) => {
    const template = dataset.uriTemplate.value;
    if (readers > 1 || isHCatalogUri(template) || NAMES_A_FILE.test(template) || HOLDS_MARKERS.test(template))
      return [];
    const message = `${quote(dataset.name.value)} counts as ready as soon as its folder exists, even while it is being written`;
    return warning("empty-done-flag", flagSpan(dataset), message, {
      hint: "Remove <done-flag> to wait for _SUCCESS, or name the file that its writer makes last.",
    });
  });
}

export function lintLatest({ inputs }: Coordinator): Diagnostic[] {
  return inputs.flatMap(({ element, name }) => {
    const [call] = [...callsIn(element, "coord:latest"), ...callsIn(element, "coord:latestRange")];
    if (!call) return [];
    const message = `${quote(name.value)} takes whatever is newest when the action is created, however old or new that is`;
    return warning("latest-input", call.text.spanOf(call.start, call.end), message, {
      hint: "Use coord:current, so that a late delivery is waited for and a backlog reads the data of its own time.",
    });
  });
}

export function lintFlagAgreement(subjects: readonly CoordinatorSubject[]): Diagnostic[] {
  const uses = subjects.flatMap((subject) => {
    const { inputs = [], outputs = [] } = subject.schedule ?? {};
    const located = (
      events: typeof inputs,
    ): { subject: CoordinatorSubject; dataset: ResolvedDataset; path: string }[] =>
      events.flatMap(({ dataset }) => (dataset.isHCatalog ? [] : { subject, dataset, path: placeOf(dataset) }));
    const reads = located(inputs);
    // One that reads the folder too only adds a flag to it: the data comes from elsewhere.
    const writes = located(outputs).map((use) => ({ ...use, isMaker: !reads.some(({ path }) => path === use.path) }));
    return { reads, writes };
  });
  const writers = groupBy(
    uses.flatMap(({ writes }) => writes),
    ({ path }) => path,
  );
  return uses
    .flatMap(({ reads }) => reads)
    .flatMap(({ dataset, path }) => {
      const [flag, all] = [dataset.doneFlag, writers.get(path) ?? []];
      const maker = all.find(({ isMaker }) => isMaker);
      if (
        !maker ||
        flag === "" ||
        all.some((writer) => writer.dataset.doneFlag === flag || mentions(writer.subject, flag))
      )
        return [];
      const theirs = maker.dataset.doneFlag === "" ? "no flag" : quote(maker.dataset.doneFlag);
      const message = `this waits for ${quote(flag)}, but ${displayPath(maker.subject.coordinator.source.path)} writes that folder with ${theirs}`;
      return warning("done-flag-mismatch", flagSpan(dataset.definition), message, {
        hint: "Use one flag in both, best by including one file of datasets.",
      });
    });
}

function mentions({ workflows }: CoordinatorSubject, flag: string): boolean {
  return workflows.some(({ workflow }) => workflow.source.text.includes(`/${flag}"`));
}

function flagSpan({ doneFlag, element, name }: Dataset): Span {
  return (doneFlag?.value ? doneFlag : (child(element, "done-flag") ?? name)).span;
}
