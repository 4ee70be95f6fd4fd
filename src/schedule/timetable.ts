import type { Cron } from "../time/cron.ts";
import type { Instant } from "../time/instant.ts";
import type { Slot, Timetable } from "./schedule.ts";
import type { Series } from "./series.ts";

/** Nominal time n is the start plus n periods, not the time before it plus one. */
export function periodicTimetable(series: Series): Timetable {
  const slotNumbered = (number: number): Slot | undefined =>
    number < 1 ? undefined : { number, nominalTime: series.at(number - 1) };
  const countBefore = (end: Instant): number => (end <= series.first ? 0 : series.indexAt(end - 1) + 1);
  return {
    firstSlot: (from = series.first) => slotNumbered(countBefore(from) + 1),
    nextSlot: (slot) => slotNumbered(slot.number + 1),
    slotNumbered,
    countBefore,
  };
}

export function cronTimetable(cron: Cron, start: Instant): Timetable {
  const slot = (number: number, nominalTime: Instant | undefined): Slot | undefined =>
    nominalTime === undefined ? undefined : { number, nominalTime };
  return {
    firstSlot: (from = start) => slot(cron.countBetween(start, from) + 1, cron.firstFrom(Math.max(start, from))),
    nextSlot: ({ number, nominalTime }) => slot(number + 1, cron.firstFrom(nominalTime + 1)),
    slotNumbered: (number) => (number < 1 ? undefined : slot(number, cron.firstFrom(start, number - 1))),
    countBefore: (end) => cron.countBetween(start, end),
  };
}
