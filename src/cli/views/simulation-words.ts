// What the text and the chart of a simulation both say.
import { duration } from "../../jobs/times.ts";
import type { Incident, SimulatedAction, Simulation, SlaMiss, Verdict } from "../../simulation/result.ts";
import { type Phase, summarize, type Waits } from "../../simulation/summary.ts";
import { formatInstant } from "../../time/format.ts";
import type { Zone } from "../../time/zone.ts";
import { counted } from "../../validate/report/wording.ts";
import { tallyText } from "./layout.ts";

export const PHASE_NAMES: Readonly<Record<Phase["kind"], string>> = {
  data: "waits for data",
  turn: "waits for its turn",
  running: "runs",
};

const BACKLOGS_NAMED = 3;

export function periodText({ startTime, endTime }: Simulation, zone: Zone): string {
  return `simulated from ${formatInstant(startTime, zone)} to ${formatInstant(endTime, zone)}`;
}

/** Labels with their values. A label that repeats the one before is empty. */
export function summaryRows(simulation: Simulation, zone: Zone): [label: string, value: string][] {
  const summary = summarize(simulation);
  const several = simulation.coordinators.length > 1;
  const waitText = (waits: Waits | undefined): string => {
    if (!waits) return "none";
    const { count, median, longest, longestOf } = waits;
    const which = `${several ? longestOf.coordinator : ""}@${longestOf.number}`;
    return `${counted(count, "run")}: median ${duration(median)}, longest ${duration(longest)} (${which})`;
  };
  const slowest = summary.backlogs.toSorted((a, b) => b.timeToClear - a.timeToClear);
  const backlogs = slowest
    .slice(0, BACKLOGS_NAMED)
    .map(
      ({ coordinator, actions, timeToClear, clearedTime }) =>
        `${several ? `${coordinator}: ` : ""}${counted(actions, "action")}, cleared in ${duration(timeToClear)}, at ${formatInstant(clearedTime, zone)}`,
    );
  if (slowest.length > BACKLOGS_NAMED) backlogs.push(`and ${slowest.length - BACKLOGS_NAMED} that cleared sooner`);
  const [first = "none", ...others] = backlogs;
  const count = (value: number): string => String(value || "none");
  return [
    ["actions", tallyText(summary.statuses) || "none"],
    ["waits for data", waitText(summary.waitsForData)],
    ["waits for a turn", waitText(summary.waitsForTurn)],
    ["timeouts", count(summary.timeouts)],
    ["skips", count(summary.skips)],
    ["reruns", count(summary.reruns)],
    ["SLA misses", count(summary.slaMisses)],
    ["backlog", first],
    ...others.map((text): [string, string] => ["", text]),
  ];
}

export function incidentText({ until, text }: Incident, zone: Zone): string {
  return until === undefined ? text : `${text}, until ${formatInstant(until, zone)}`;
}

export function verdictText({ text, met, instead }: Verdict): string {
  return met || !instead ? text : `${text}: ${instead}`;
}

/** Why a run did not succeed, and after the last run, whether it was ignored and the SLAs that it missed. */
export function remarks({ status, runs, slaMisses }: SimulatedAction, index: number): string[] {
  const run = runs[index];
  const reason = run?.reason && run.status !== "SUCCEEDED" ? [run.reason] : [];
  const ignored = status === "IGNORED" ? ["then IGNORED"] : [];
  return index === runs.length - 1 ? [...reason, ...ignored, ...slaMisses.map(slaText)] : reason;
}

function slaText({ kind, of, by }: SlaMiss): string {
  return `SLA: missed the ${kind}${of ? ` of ${of}` : ""}${by === undefined ? "" : ` by ${duration(by)}`}`;
}
