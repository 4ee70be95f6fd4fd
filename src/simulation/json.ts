import { formatInstant } from "../time/format.ts";
import type { Zone } from "../time/zone.ts";
import type { Simulation } from "./result.ts";
import { summarize } from "./summary.ts";

/** Writes instants as dates. Durations stay milliseconds. */
function withDates(zone: Zone): (key: string, value: unknown) => unknown {
  return (key, value) =>
    typeof value === "number" && /^(?:time|since|until)$|Time$/.test(key) ? formatInstant(value, zone) : value;
}

export function simulationJson(simulation: Simulation, zone: Zone): string {
  return `${JSON.stringify({ ...simulation, summary: summarize(simulation) }, withDates(zone), 2)}\n`;
}

/** One line for each coordinator action, with the times of its last run. */
export function simulationLines({ coordinators }: Simulation, zone: Zone, isBundle: boolean): string {
  const replacer = withDates(zone);
  const lines = coordinators.flatMap(({ name, actions }) =>
    actions.map(({ number, nominalTime, status, runs }) => {
      const { startTime = null, endTime = null } = runs.at(-1) ?? {};
      const line = { coordinator: isBundle ? name : undefined, number, nominalTime, status, startTime, endTime };
      return `${JSON.stringify(line, replacer)}\n`;
    }),
  );
  return lines.join("");
}
