import { fail, quote } from "../el/error.ts";
import { memoize } from "../el/memoize.ts";
import { add, type CalendarUnit } from "../time/calendar.ts";
import { compileDatePattern } from "../time/date-pattern.ts";
import { formatInstant, formatWallClock, isWritable, LAST_YEAR, parseInstant, suffixOf } from "../time/format.ts";
import { type Instant, SECOND } from "../time/instant.ts";
import { findZone, zoneHint } from "../time/named-zone.ts";
import type { Zone } from "../time/zone.ts";
import { dateHint, type Functions } from "./findings.ts";

const UNITS: ReadonlyMap<string, CalendarUnit> = new Map([
  ...(["MINUTE", "HOUR", "DAY", "WEEK", "MONTH", "YEAR"] as const).map((unit) => [unit, unit] as const),
  ...(["DAY", "WEEK", "MONTH"] as const).map((unit) => [`END_OF_${unit}`, unit] as const),
]);

const formatterOf = memoize(compileDatePattern);

export function unitNamed(name: string): CalendarUnit {
  return UNITS.get(name) ?? fail(`${quote(name)} is not a unit of time`, "Use MINUTE, HOUR, DAY, WEEK, MONTH or YEAR.");
}

export function dateIn(text: string, zone: Zone): Instant {
  return parseInstant(text, zone) ?? fail(`${quote(text)} is not a date`, dateHint(zone));
}

export function writable(time: Instant): Instant {
  return isWritable(time) ? time : fail(`the date would lie outside the years 1 to ${LAST_YEAR}`);
}

/** The functions that turn one date into another. `zone` is the processing timezone. */
export function dateFunctions(zone: Zone): Functions {
  return {
    "coord:dateOffset": (date: string, amount: number, unit: string) =>
      formatInstant(writable(add(dateIn(date, zone), amount, unitNamed(unit), zone)), zone),
    // It is the other zone's wall clock, and yet it ends like any date.
    "coord:dateTzOffset": (date: string, id: string) =>
      formatWallClock(dateIn(date, zone), findZone(id) ?? fail(`${quote(id)} is not a timezone`, zoneHint(id))) +
      suffixOf(zone),
    "coord:epochTime": (date: string, inMilliseconds: string) =>
      String(dateIn(date, zone) / (inMilliseconds.toLowerCase() === "true" ? 1 : SECOND)),
    "coord:formatTime": (date: string, pattern: string) => {
      const formatter = formatterOf(pattern);
      if (typeof formatter === "function") return formatter(dateIn(date, zone), zone);
      return fail(
        `${quote(pattern)} is not a date pattern: ${formatter.problem}`,
        "Put plain text between single quotes, as in yyyy-MM-dd'T'HH.",
      );
    },
  };
}
