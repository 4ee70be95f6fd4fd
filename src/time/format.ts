import { civilTime, dayNumber, daysInMonth } from "./civil.ts";
import { DAY, HOUR, type Instant, MINUTE } from "./instant.ts";
import { UTC, type Zone } from "./zone.ts";

const TWO_DIGITS = Array.from({ length: 100 }, (_, value) => String(value).padStart(2, "0"));

// Java reads a number of any length in each field, and skips blanks in front of it.
const WRITTEN = /^(\d+)-[ \t]*(\d+)-[ \t]*(\d+)T[ \t]*(\d+):[ \t]*(\d+)(Z|[+-]\d{4})$/;
const LAST_YEAR = 99_999;

export function twoDigits(value: number): string {
  return TWO_DIGITS[value] as string;
}

/** What ends a date in a processing timezone: `Z`, or an offset such as `+0530`. */
export function suffixOf(zone: Zone): string {
  return zone === UTC ? "Z" : zone.id.slice("GMT".length);
}

/** Reads a date as Oozie writes it in the processing timezone `zone`, such as 2026-01-01T02:00Z. */
export function parseInstant(text: string, zone: Zone): Instant | undefined {
  const match = WRITTEN.exec(text.trim());
  if (!match || match[6] !== suffixOf(zone)) return undefined;
  const [year, month, day] = [Number(match[1]), Number(match[2]), Number(match[3])];
  const [hour, minute] = [Number(match[4]), Number(match[5])];
  if (year < 1 || year > LAST_YEAR || month < 1 || month > 12 || hour > 23 || minute > 59) return undefined;
  if (day < 1 || day > daysInMonth(year, month)) return undefined;
  return dayNumber(year, month, day) * DAY + hour * HOUR + minute * MINUTE - zone.offsetAt(0);
}

/** The wall clock of any zone, such as 2026-01-01T02:00. */
export function formatWallClock(time: Instant, zone: Zone): string {
  const { year, month, day, hour, minute } = civilTime(time + zone.offsetAt(time));
  return `${String(year).padStart(4, "0")}-${twoDigits(month)}-${twoDigits(day)}T${twoDigits(hour)}:${twoDigits(minute)}`;
}

/** `zone` is the processing timezone. */
export function formatInstant(time: Instant, zone: Zone = UTC): string {
  return formatWallClock(time, zone) + suffixOf(zone);
}
