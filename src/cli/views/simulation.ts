import type { ChalkInstance } from "chalk";
import { duration } from "../../jobs/times.ts";
import { runsOf } from "../../preview/wording.ts";
import type { SimulatedAction, SimulatedRun, Simulation } from "../../simulation/result.ts";
import { type Phase, phasesOf, usualWait } from "../../simulation/summary.ts";
import { formatInstant } from "../../time/format.ts";
import type { Zone } from "../../time/zone.ts";
import { oneLine, paintStatus, paragraphs, table } from "./layout.ts";
import { incidentText, PHASE_NAMES, periodText, remarks, summaryRows, verdictText } from "./simulation-words.ts";

export interface Page {
  readonly colour: ChalkInstance;
  readonly width: number;
  readonly zone: Zone;
}

const UNFOLDED_ACTIONS = 30;
const MOST_ROWS = 60;
const NARROWEST_BAR = 20;
const HEADING = ["action", "nominal time", "status", "started", "waited", "ran"];
/** Where phases share a cell, the later one here shows. */
const MARKS: readonly [Phase["kind"], string][] = [
  ["data", "."],
  ["turn", "-"],
  ["running", "#"],
];

/** Neighbours that fared alike. */
type Stretch = [SimulatedAction, ...SimulatedAction[]];

export function simulationText(simulation: Simulation, page: Page): string {
  const { colour, zone } = page;
  const { name, incidents, expectations } = simulation;
  const events = table(incidents.map((one) => [formatInstant(one.time, zone), oneLine(incidentText(one, zone))]));
  const verdicts = expectations.map((one) => [
    one.met ? colour.green("met") : colour.red("NOT MET"),
    oneLine(verdictText(one), 1000),
  ]);
  return paragraphs(
    [`${colour.bold(oneLine(name))}, ${periodText(simulation, zone)}`],
    shortened(events, colour),
    ...timelines(simulation, page),
    table(summaryRows(simulation, zone).map(([label, value]) => [colour.dim(label), oneLine(value)])),
    table(verdicts),
  );
}

/** A paragraph for each coordinator. They share their columns, so that a time is at one place in every bar. */
function timelines(simulation: Simulation, page: Page): string[][] {
  const { colour, width } = page;
  const parts = simulation.coordinators.map(({ name, actions }) => {
    const rows = fold(actions).flatMap((stretch) =>
      stretch[0].runs.map((_, index) => {
        const runs = stretch.flatMap((action) => action.runs[index] ?? []);
        return { runs, cells: cellsOf(stretch, index, runs, simulation, page), notes: remarks(stretch[0], index) };
      }),
    );
    return { name, shown: rows.slice(0, MOST_ROWS), more: rows.length - MOST_ROWS };
  });
  const all = parts.flatMap(({ shown }) => shown);
  const fixed = table([HEADING, ...all.map(({ cells }) => cells)].map((cells) => [...cells, "|"]))[0]?.length ?? 0;
  const room = width - fixed - 1;
  const hasBars = room >= NARROWEST_BAR && all.length > 0;
  const [top = "", ...lines] = table([
    HEADING,
    ...all.map(({ cells, runs }) => (hasBars ? [...cells, `|${bar(runs, simulation, room)}|`] : cells)),
  ]);
  const lineOf = new Map(all.map((row, index) => [row, lines[index] ?? ""]));
  const legend = colour.dim(MARKS.map(([kind, mark]) => `${mark} ${PHASE_NAMES[kind]}`).join("   "));
  return parts.map(({ name, shown, more }, index) => [
    ...(parts.length > 1 ? [colour.bold(oneLine(name))] : []),
    shown.length > 0 ? colour.dim(top) : "no actions",
    ...shown.flatMap((row) => [lineOf.get(row) ?? "", ...row.notes.map((text) => colour.dim(`  ${oneLine(text)}`))]),
    ...leftOut(more, colour),
    ...(hasBars && index === parts.length - 1 ? [legend] : []),
  ]);
}

function fold(actions: readonly SimulatedAction[]): Stretch[] {
  if (actions.length <= UNFOLDED_ACTIONS) return actions.map((action) => [action]);
  const usual = usualWait(actions);
  const fate = ({ nominalTime, status: last, runs, slaMisses }: SimulatedAction): string =>
    [
      last,
      ...runs.map(({ status, startTime, endTime = 0 }) =>
        startTime === undefined ? status : `${status} ${startTime > nominalTime + usual} ${endTime - startTime}`,
      ),
      ...slaMisses.map(({ kind }) => kind),
    ].join();
  return runsOf(actions, (action, before) => fate(action) === fate(before));
}

/** A stretch has the times of its first action, and the longest of its waits and runs. */
function cellsOf(
  stretch: Stretch,
  index: number,
  runs: readonly SimulatedRun[],
  { endTime: last }: Simulation,
  { colour, zone }: Page,
): string[] {
  const [{ number, nominalTime }] = stretch;
  const longest = (isRunning: boolean): string => {
    const lengths = new Set(
      runs.map((run) =>
        phasesOf(run, last).reduce(
          (sum, { kind, from, to }) => sum + ((kind === "running") === isRunning ? to - from : 0),
          0,
        ),
      ),
    );
    const most = [...lengths].reduce((a, b) => Math.max(a, b), 0);
    return most === 0 ? "-" : `${lengths.size > 1 ? "≤" : ""}${duration(most)}`;
  };
  const start = runs[0]?.startTime;
  return [
    index > 0 ? "" : `@${number}${stretch.length > 1 ? `-${stretch.at(-1)?.number}` : ""}`,
    index > 0 ? "rerun" : formatInstant(nominalTime, zone),
    paintStatus(colour, runs[0]?.status ?? ""),
    start === undefined ? "-" : formatInstant(start, zone),
    longest(false),
    longest(true),
  ];
}

function bar(runs: readonly SimulatedRun[], { startTime, endTime }: Simulation, room: number): string {
  const cells = Array<string>(room).fill(" ");
  const cellOf = (time: number): number => ((time - startTime) / (endTime - startTime)) * room;
  const phases = runs.flatMap((run) => phasesOf(run, endTime));
  for (const [kind, mark] of MARKS) {
    for (const { from, to } of phases.filter((phase) => phase.kind === kind)) {
      cells.fill(mark, Math.floor(cellOf(from)), Math.ceil(cellOf(to)));
    }
  }
  return cells.join("");
}

function shortened(lines: readonly string[], colour: ChalkInstance): string[] {
  return [...lines.slice(0, MOST_ROWS), ...leftOut(lines.length - MOST_ROWS, colour)];
}

function leftOut(count: number, colour: ChalkInstance): string[] {
  return count > 0 ? [colour.dim(`and ${count} more: --html and --format json show them all`)] : [];
}
