// A simulation as one HTML file that loads nothing and runs no script.
import { XMLBuilder } from "fast-xml-parser";
import { printable } from "../../diagnostics/render.ts";
import { duration } from "../../jobs/times.ts";
import type { SimulatedAction, SimulatedRun, Simulation } from "../../simulation/result.ts";
import { phasesOf } from "../../simulation/summary.ts";
import { FAILED_ACTION_STATUSES, isOneOf } from "../../store/statuses.ts";
import { formatInstant, formatWallClock } from "../../time/format.ts";
import { DAY, HOUR, type Instant, MINUTE } from "../../time/instant.ts";
import type { Zone } from "../../time/zone.ts";
import { GANTT_STYLE, ZOOMS } from "./gantt-style.ts";
import { incidentText, PHASE_NAMES, periodText, remarks, summaryRows, verdictText } from "./simulation-words.ts";

type Element = Record<string, unknown>;
/** The style that puts a mark at a time, or over a stretch. */
type Place = (from: Instant, to?: Instant) => string;

const TICK_STEPS = [MINUTE, 5 * MINUTE, 15 * MINUTE, HOUR, 3 * HOUR, 6 * HOUR, 12 * HOUR, DAY, 2 * DAY];
const MOST_TICKS = 7;

/** The builder escapes every text and attribute, so a name from a definition stays text. */
const builder = new XMLBuilder({ preserveOrder: true, ignoreAttributes: false, attributeNamePrefix: "" });

function element(tag: string, attributes: Record<string, string>, ...children: (Element | string)[]): Element {
  return parent(tag, attributes, children);
}

/** For lists that may be too long to pass as arguments. */
function parent(tag: string, attributes: Record<string, string>, children: readonly (Element | string)[]): Element {
  const nodes = children.map((child) => (typeof child === "string" ? { "#text": printable(child) } : child));
  return { [tag]: nodes, ":@": attributes };
}

export function ganttPage(simulation: Simulation, zone: Zone): string {
  const body = [
    element("h1", {}, simulation.name),
    element("p", {}, periodText(simulation, zone)),
    facts(simulation, zone),
    legend(),
    chart(simulation, zone),
  ];
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
${builder.build([element("title", {}, `${simulation.name}: simulation`)])}
<style>${GANTT_STYLE}</style>
${builder.build([parent("body", {}, body)]).replaceAll("</input>", "")}
</html>
`;
}

function facts(simulation: Simulation, zone: Zone): Element {
  const section = (title: string, rows: readonly (readonly [string, string])[]): Element[] => {
    const lines = rows.map(([label, value]) => element("tr", {}, element("th", {}, label), element("td", {}, value)));
    return lines.length > 0 ? [element("section", {}, element("h2", {}, title), parent("table", {}, lines))] : [];
  };
  const { incidents, expectations } = simulation;
  return parent("div", { class: "facts" }, [
    ...section("Summary", summaryRows(simulation, zone)),
    ...section(
      "Scenario",
      incidents.map((one) => [formatInstant(one.time, zone), incidentText(one, zone)]),
    ),
    ...section(
      "Expectations",
      expectations.map((one) => [one.met ? "met" : "NOT MET", verdictText(one)]),
    ),
  ]);
}

function legend(): Element {
  const key = (kind: string, name: string, mark = ""): Element =>
    element("span", {}, element("i", { class: kind }, mark), name);
  const zooms = ZOOMS.map((zoom) => {
    const choice = { type: "radio", name: "zoom", id: `zoom-${zoom}`, ...(zoom === 1 && { checked: "checked" }) };
    return element("label", {}, element("input", choice), `${zoom}×`);
  });
  return parent("p", { class: "legend" }, [
    ...Object.entries(PHASE_NAMES).map(([kind, name]) => key(kind, name)),
    key("stop", "ends without success", "✕"),
    key("event", "scenario"),
    element("span", {}, "zoom"),
    ...zooms,
  ]);
}

function chart(simulation: Simulation, zone: Zone): Element {
  const { startTime, endTime, coordinators, incidents } = simulation;
  const share = (length: number): string => `${+((100 * length) / (endTime - startTime || 1)).toFixed(4)}%`;
  const within = (time: Instant): Instant => Math.min(Math.max(time, startTime), endTime);
  const place: Place = (from, to) =>
    `left:${share(within(from) - startTime)}${to === undefined ? "" : `;width:${share(within(to) - within(from))}`}`;
  const events = incidents.map((one) =>
    element("i", { class: "event", style: place(one.time, one.until), title: incidentText(one, zone) }),
  );
  const ticks = ZOOMS.map((zoom) => {
    const labels = tickTimes(startTime, endTime, zoom, zone).map((time) =>
      element("span", { style: place(time) }, formatWallClock(time, zone).replace("T00:00", "")),
    );
    return parent("div", { class: `ticks at-${zoom}` }, labels);
  });
  const rows = coordinators.flatMap(({ name, actions }) => [
    row("row name", name, [], name),
    ...actions.map((action) => actionRow(action, endTime, place, zone)),
  ]);
  const sheet = [parent("div", { class: "events" }, events), row("row axis", zone.id, ticks), ...rows];
  return element("div", { class: "chart", tabindex: "0" }, parent("div", { class: "sheet" }, sheet));
}

function row(kind: string, label: string, marks: readonly Element[], title?: string): Element {
  const attributes = { class: kind, ...(title && { title: printable(title) }) };
  return element("div", attributes, element("b", {}, label), parent("div", { class: "track" }, marks));
}

function actionRow(action: SimulatedAction, last: Instant, place: Place, zone: Zone): Element {
  const { number, nominalTime, status, runs, slaMisses } = action;
  const label = `${`@${number}`.padEnd(6)} ${formatInstant(nominalTime, zone)} ${status}${slaMisses.length > 0 ? ", SLA miss" : ""}`;
  const story = runs.flatMap((run, index) => [
    ...phasesOf(run, last).map(
      ({ kind, from, to }) => `${formatInstant(from, zone)} ${PHASE_NAMES[kind]}, ${duration(to - from)}`,
    ),
    `${formatInstant(run.endTime ?? last, zone)} ${run.status}`,
    ...remarks(action, index),
  ]);
  const marks = runs.flatMap((run) => runMarks(run, last, place));
  const isBad = slaMisses.length > 0 || isOneOf(status, FAILED_ACTION_STATUSES);
  return row(isBad ? "row bad" : "row", label, marks, story.join("\n"));
}

function runMarks(run: SimulatedRun, last: Instant, place: Place): Element[] {
  const stopped = run.endTime !== undefined && run.status !== "SUCCEEDED";
  const marks = phasesOf(run, last).map(({ kind, from, to }) =>
    element("i", { class: stopped ? `${kind} failed` : kind, style: place(from, to) }),
  );
  return stopped ? [...marks, element("i", { class: "stop", style: place(run.endTime) }, "✕")] : marks;
}

/** Round times, less any whose label would run off the edge. */
function tickTimes(from: Instant, to: Instant, zoom: number, zone: Zone): Instant[] {
  const least = (to - from) / (MOST_TICKS * zoom);
  const step = TICK_STEPS.find((length) => length >= least) ?? Math.ceil(least / DAY) * DAY;
  const times: Instant[] = [];
  const offset = zone.offsetAt(from);
  for (let time = Math.ceil((from + offset) / step) * step - offset; time <= to - least; time += step) times.push(time);
  return times;
}
