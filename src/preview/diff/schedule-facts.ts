import type { ResolvedEvent, Schedule } from "../../schedule/schedule.ts";
import { formatInstant } from "../../time/format.ts";
import { elementFacts } from "./element-facts.ts";
import { type Fact, plainFacts } from "./facts.ts";

/** What holds for all the actions of a coordinator. */
export function scheduleFacts(schedule: Schedule): Fact[] {
  const { name, start, end, frequency, timeZone, processingZone, controls, definition, properties } = schedule;
  const time = (instant: number): string => formatInstant(instant, processingZone);
  // `latest` and `future` have no instances to compare, so their dataset stands for them.
  const searched = ({ name, dataset, functions }: ResolvedEvent): Fact[] => {
    if (![...functions].some((called) => /latest|future/.test(called))) return [];
    const { uriTemplate, frequency: every, initialInstance, timeZone: zone } = dataset;
    const value = `${uriTemplate} every ${every.amount} ${every.unit} from ${time(initialInstance)} ${zone.id}`;
    return [{ what: "dataset of input", name, value }];
  };
  return [
    ...plainFacts({
      name,
      start: time(start),
      end: time(end),
      frequency: `${frequency.text} ${frequency.unit}`,
      timezone: timeZone.id,
      ...controls,
    }),
    ...schedule.inputs.flatMap(searched),
    ...elementFacts("input logic", definition.inputLogic, properties),
    ...elementFacts("SLA", definition.sla, properties),
  ];
}

/** Only for the events that both versions have: the actions show those that come and go. */
export function eventFacts(schedule: Schedule, other: Schedule): Fact[] {
  const shared = (side: "inputs" | "outputs"): ResolvedEvent[] =>
    schedule[side].filter(({ name }) => other[side].some((event) => event.name === name));
  return [
    ...shared("inputs").map(({ name, dataset }) => ({ what: "done flag of input", name, value: dataset.doneFlag })),
    ...shared("outputs").flatMap(({ name, dataset, nocleanup }) => [
      { what: "done flag of output", name, value: dataset.doneFlag },
      { what: "nocleanup of output", name, value: String(nocleanup) },
    ]),
  ];
}
