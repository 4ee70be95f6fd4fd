// The arithmetic of Java's GregorianCalendar, which is not that of JavaScript's date libraries where offsets change.
import { civilTime, dayNumber, daysInMonth, modulo, type WallTime, weekdayOf } from "./civil.ts";
import { DAY, HOUR, type Instant, MINUTE } from "./instant.ts";
import type { Zone } from "./zone.ts";

export type CalendarUnit = "MINUTE" | "HOUR" | "DAY" | "WEEK" | "MONTH" | "YEAR";

export function wallTime(time: Instant, zone: Zone): WallTime {
  return time + zone.offsetAt(time);
}

/** A reading that the clock skips counts from before the change. One that it repeats means the second time. */
function instantOf(wall: WallTime, zone: Zone): Instant {
  const later = zone.offsetAt(wall + DAY);
  return wall - (zone.offsetAt(wall - later) === later ? later : zone.offsetAt(wall - DAY));
}

/** `Calendar.add`. */
export function add(time: Instant, amount: number, unit: CalendarUnit, zone: Zone): Instant {
  if (amount === 0) return time;
  switch (unit) {
    case "MINUTE":
      return time + amount * MINUTE;
    case "HOUR":
      return time + amount * HOUR;
    case "DAY":
      return addDays(time, amount, zone);
    case "WEEK":
      return addDays(time, amount * 7, zone);
    case "MONTH":
      return addMonths(time, amount, zone);
    case "YEAR":
      return addMonths(time, amount * 12, zone);
  }
}

/** Java adds whole days of 24 hours, and then makes up for a change of offset unless that would change the date. */
function addDays(time: Instant, days: number, zone: Zone): Instant {
  const plain = time + days * DAY;
  const offset = zone.offsetAt(time);
  const corrected = plain + offset - zone.offsetAt(plain);
  if (corrected === plain) return plain;
  return dayOf(corrected, zone) === Math.floor((plain + offset) / DAY) ? corrected : plain;
}

function addMonths(time: Instant, months: number, zone: Zone): Instant {
  const wall = wallTime(time, zone);
  const { year, month, day } = civilTime(wall);
  const days = dayNumber(year, month + months, Math.min(day, daysInMonth(year, month + months)));
  return instantOf(days * DAY + modulo(wall, DAY), zone);
}

function dayOf(time: Instant, zone: Zone): number {
  return Math.floor(wallTime(time, zone) / DAY);
}

/** The midnight that begins the day, week or month of `time`. Weeks begin on Sunday. */
export function startOf(time: Instant, unit: "DAY" | "WEEK" | "MONTH", zone: Zone): Instant {
  const today = dayOf(time, zone);
  const daysPast = unit === "DAY" ? 0 : unit === "WEEK" ? weekdayOf(today) : civilTime(today * DAY).day - 1;
  return instantOf((today - daysPast) * DAY, zone);
}

/** The midnight that ends it. For a time that is such a midnight, that is the next one. */
export function endOf(time: Instant, unit: "DAY" | "WEEK" | "MONTH", zone: Zone): Instant {
  return startOf(add(time, 1, unit, zone), unit, zone);
}

/** 23, 24 or 25. Like Oozie, it judges by the hour that the clock shows 24 hours after 00:30. */
export function hoursInDay(time: Instant, zone: Zone): number {
  const halfPastMidnight = instantOf(dayOf(time, zone) * DAY + 30 * MINUTE, zone);
  const { hour } = civilTime(wallTime(halfPastMidnight + DAY, zone));
  return hour === 1 ? 23 : hour === 23 ? 25 : 24;
}

export function daysInMonthAt(time: Instant, zone: Zone): number {
  const { year, month } = civilTime(wallTime(time, zone));
  return daysInMonth(year, month);
}

const LENGTHS = { MINUTE, HOUR, DAY, WEEK: 7 * DAY };

/** Roughly how many units lie between two times: it can be one too many or too few. */
export function unitsBetween(from: Instant, to: Instant, unit: Exclude<CalendarUnit, "YEAR">, zone: Zone): number {
  if (unit !== "MONTH") return Math.trunc((to - from) / LENGTHS[unit]);
  const [first, last] = [civilTime(wallTime(from, zone)), civilTime(wallTime(to, zone))];
  return (last.year - first.year) * 12 + last.month - first.month;
}
