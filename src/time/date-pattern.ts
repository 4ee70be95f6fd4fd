// Java's SimpleDateFormat in the US locale, where weeks begin on Sunday and week 1 is the one that holds 1 January.
import { wallTime } from "./calendar.ts";
import { type CivilTime, civilTime, dayNumber, modulo, weekdayOf } from "./civil.ts";
import { twoDigits } from "./format.ts";
import { DAY, type Instant, MINUTE, SECOND } from "./instant.ts";
import { UTC, type Zone } from "./zone.ts";

export const MONTH_NAMES =
  "January February March April May June July August September October November December".split(" ");
export const WEEKDAY_NAMES = "Sunday Monday Tuesday Wednesday Thursday Friday Saturday".split(" ");

/** `zone` is a processing timezone, so it has no daylight saving and no name but UTC. */
export type DateFormatter = (time: Instant, zone: Zone) => string;

interface Moment extends CivilTime {
  readonly wall: number;
  /** Since 1970. */
  readonly days: number;
  readonly zone: Zone;
}

/** `width` is how often the letter is written. */
type Field = (moment: Moment, width: number) => string;

const padded = (value: number, width: number): string => String(value).padStart(width, "0");
const numeric =
  (read: (moment: Moment) => number): Field =>
  (moment, width) =>
    padded(read(moment), width);
const yearText = (year: number, width: number): string => padded(width === 2 ? year % 100 : year, width);
const nameText = (name: string | undefined, width: number): string => (width < 4 ? name?.slice(0, 3) : name) ?? "";
const monthField: Field = ({ month }, width) =>
  width < 3 ? padded(month, width) : nameText(MONTH_NAMES[month - 1], width);

const dayOfYear = (days: number, year: number): number => days - dayNumber(year, 1, 0);
/** A week belongs to the year of its last day. */
const saturdayOf = (days: number): number => days + 6 - weekdayOf(days);
const weekYear = (days: number): number => civilTime(saturdayOf(days) * DAY).year;

function offsetText(zone: Zone, separator: string): string {
  const minutes = Math.abs(zone.offsetAt(0)) / MINUTE;
  return `${zone.offsetAt(0) < 0 ? "-" : "+"}${twoDigits(Math.floor(minutes / 60))}${separator}${twoDigits(minutes % 60)}`;
}

const FIELDS: Readonly<Record<string, Field>> = {
  G: () => "AD",
  y: ({ year }, width) => yearText(year, width),
  Y: ({ days }, width) => yearText(weekYear(days), width),
  M: monthField,
  L: monthField,
  w: numeric(({ days }) => Math.ceil(dayOfYear(saturdayOf(days), weekYear(days)) / 7)),
  W: numeric(({ days, day }) => Math.ceil((day + saturdayOf(days) - days) / 7)),
  D: numeric(({ days, year }) => dayOfYear(days, year)),
  d: numeric(({ day }) => day),
  F: numeric(({ day }) => Math.ceil(day / 7)),
  E: ({ days }, width) => nameText(WEEKDAY_NAMES[weekdayOf(days)], width),
  u: numeric(({ days }) => weekdayOf(days) || 7),
  a: ({ hour }) => (hour < 12 ? "AM" : "PM"),
  H: numeric(({ hour }) => hour),
  k: numeric(({ hour }) => hour || 24),
  K: numeric(({ hour }) => hour % 12),
  h: numeric(({ hour }) => hour % 12 || 12),
  m: numeric(({ minute }) => minute),
  s: numeric(({ wall }) => Math.floor(modulo(wall, MINUTE) / SECOND)),
  S: numeric(({ wall }) => modulo(wall, SECOND)),
  z: ({ zone }, width) =>
    zone !== UTC ? `GMT${offsetText(zone, ":")}` : width < 4 ? "UTC" : "Coordinated Universal Time",
  Z: ({ zone }) => offsetText(zone, ""),
  X: ({ zone }, width) =>
    zone.offsetAt(0) === 0 ? "Z" : offsetText(zone, width === 3 ? ":" : "").slice(0, width === 1 ? 3 : undefined),
};

export interface PatternPart {
  /** A run of one letter, such as `yyyy`. */
  readonly letters?: string;
  readonly literal?: string;
}

export interface PatternProblem {
  readonly problem: string;
}

export function parseDatePattern(pattern: string): PatternPart[] | PatternProblem {
  const parts: PatternPart[] = [];
  for (const [token, letter, quoted] of pattern.matchAll(/([A-Za-z])\1*|''|'((?:[^']|'')*)'(?!')|[^A-Za-z']+|'/g)) {
    if (token === "'") return { problem: "a quote is not closed" };
    if (letter === undefined) parts.push({ literal: (quoted ?? token).replaceAll("''", "'") });
    else if (!Object.hasOwn(FIELDS, letter)) return { problem: `"${letter}" is not a pattern letter` };
    else if (token.startsWith("XXXX")) return { problem: '"X" can be written at most three times' };
    else parts.push({ letters: token });
  }
  return parts;
}

export function compileDatePattern(pattern: string): DateFormatter | PatternProblem {
  const parts = parseDatePattern(pattern);
  if ("problem" in parts) return parts;
  const writers = parts.map(({ letters, literal = "" }): ((moment: Moment) => string) => {
    const field = letters && FIELDS[letters.charAt(0)];
    return field ? (moment) => field(moment, letters.length) : () => literal;
  });
  return (time, zone) => {
    const wall = wallTime(time, zone);
    const { year, month, day, hour, minute } = civilTime(wall);
    const moment = { year, month, day, hour, minute, wall, days: Math.floor(wall / DAY), zone };
    let text = "";
    for (const write of writers) text += write(moment);
    return text;
  };
}
