// Dates as days since 1970, by arithmetic alone: a `Date` for each instance would cost more than the rest of a dry run.
import { DAY, HOUR, MINUTE } from "./instant.ts";

/** A reading of a wall clock, as milliseconds since that clock showed 1970-01-01 00:00. */
export type WallTime = number;

export interface CivilTime {
  readonly year: number;
  /** From 1. */
  readonly month: number;
  readonly day: number;
  readonly hour: number;
  readonly minute: number;
}

// Counting years from 1 March puts the leap day last, and the calendar repeats every 400 years.
const DAYS_IN_400_YEARS = 146_097;
const DAYS_BEFORE_1970 = 719_468;

export function modulo(value: number, divisor: number): number {
  return value - Math.floor(value / divisor) * divisor;
}

/** A `month` outside 1 to 12, or a `day` outside the month, carries over. */
export function dayNumber(year: number, month: number, day: number): number {
  const years = year + Math.floor((month - 3) / 12);
  const leapDays = Math.floor(years / 4) - Math.floor(years / 100) + Math.floor(years / 400);
  return years * 365 + leapDays + Math.floor((153 * modulo(month - 3, 12) + 2) / 5) + day - 1 - DAYS_BEFORE_1970;
}

export function daysInMonth(year: number, month: number): number {
  return dayNumber(year, month + 1, 1) - dayNumber(year, month, 1);
}

/** 0 is Sunday. */
export function weekdayOf(days: number): number {
  return modulo(days + 4, 7);
}

export function civilTime(wall: WallTime): CivilTime {
  const days = Math.floor(wall / DAY);
  const era = Math.floor((days + DAYS_BEFORE_1970) / DAYS_IN_400_YEARS);
  const ofEra = (days + DAYS_BEFORE_1970 - era * DAYS_IN_400_YEARS) | 0;
  const years = ((ofEra - ((ofEra / 1460) | 0) + ((ofEra / 36_524) | 0) - ((ofEra / 146_096) | 0)) / 365) | 0;
  const ofYear = ofEra - (365 * years + (years >> 2) - ((years / 100) | 0));
  const sinceMarch = ((5 * ofYear + 2) / 153) | 0;
  const ofDay = wall - days * DAY;
  return {
    year: era * 400 + years + (sinceMarch >= 10 ? 1 : 0),
    month: ((sinceMarch + 2) % 12) + 1,
    day: ofYear - (((153 * sinceMarch + 2) / 5) | 0) + 1,
    hour: (ofDay / HOUR) | 0,
    minute: ((ofDay / MINUTE) | 0) % 60,
  };
}
