import { wallTime } from "./calendar.ts";
import { civilTime, dayNumber, daysInMonth, modulo } from "./civil.ts";
import { DAY, HOUR, type Instant, MINUTE } from "./instant.ts";
import { UTC, type Zone } from "./zone.ts";

const TWO_DIGITS = Array.from({ length: 100 }, (_, value) => String(value).padStart(2, "0"));

// Java reads a number of any length in each field, and skips blanks in front of it.
const WRITTEN = /^(\d+)-[ \t]*(\d+)-[ \t]*(\d+)T[ \t]*(\d+):[ \t]*(\d+)(Z|[+-]\d{4})$/;
export const LAST_YEAR = 99_999;

/** Expressions pass dates to each other as text, so the date to read is most often the one just written. */
const lastWritten = { text: "1970-01-01T00:00Z", zone: UTC, time: 0 };

/** Whether it lies in a year that can be written and read back. */
export function isWritable(time: Instant): boolean {
  return time >= dayNumber(1, 1, 2) * DAY && time < dayNumber(LAST_YEAR, 12, 31) * DAY;
}

export function twoDigits(value: number): string {
  return TWO_DIGITS[value] as string;
}

/** What ends a date in a processing timezone: `Z`, or an offset such as `+0530`. */
export function suffixOf(zone: Zone): string {
  return zone === UTC ? "Z" : zone.id.slice("GMT".length);
}

/** Reads a date as Oozie writes it in the processing timezone `zone`, such as 2026-01-01T02:00Z. */
export function parseInstant(text: string, zone: Zone): Instant | undefined {
  if (text === lastWritten.text && zone === lastWritten.zone) return lastWritten.time;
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
  const { year, month, day, hour, minute } = civilTime(wallTime(time, zone));
  return `${String(year).padStart(4, "0")}-${twoDigits(month)}-${twoDigits(day)}T${twoDigits(hour)}:${twoDigits(minute)}`;
}

/** `zone` is the processing timezone. */
export function formatInstant(time: Instant, zone: Zone = UTC): string {
  lastWritten.text = formatWallClock(time, zone) + suffixOf(zone);
  lastWritten.zone = zone;
  lastWritten.time = time - modulo(time, MINUTE);
  return lastWritten.text;
}
