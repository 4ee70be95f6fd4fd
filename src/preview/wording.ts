import { formatWallClock } from "../time/format.ts";
import { type Instant, MINUTE } from "../time/instant.ts";
import { UTC, type Zone } from "../time/zone.ts";

export function count(amount: number, noun: string): string {
  return `${withCommas(amount)} ${noun}${amount === 1 ? "" : "s"}`;
}

/** `toLocaleString` would load Intl, which takes longer than a short dry run. */
export function withCommas(amount: number): string {
  return String(amount).replace(/\B(?=(\d{3})+$)/g, ",");
}

/** In hours where they are whole, and never in days, which need not have 24. */
export function duration(minutes: number): string {
  return minutes > 0 && minutes % 60 === 0 ? count(minutes / 60, "hour") : count(minutes, "minute");
}

/** Such as 02:30. */
export function timeOfDay(minutes: number): string {
  return formatWallClock(minutes * MINUTE, UTC).slice(-5);
}

/** Such as 2026-03-08T03:00-07:00. The offset tells the two readings of a repeated hour apart. */
export function localTime(time: Instant, zone: Zone): string {
  const offset = zone.offsetAt(time);
  return `${formatWallClock(time, zone)}${offset < 0 ? "-" : "+"}${timeOfDay(Math.abs(offset) / MINUTE)}`;
}

/** Splits a list wherever an item does not follow the one before it. */
export function runsOf<T>(items: Iterable<T>, follows: (item: T, before: T) => boolean): [T, ...T[]][] {
  const runs: [T, ...T[]][] = [];
  for (const item of items) {
    const run = runs.at(-1);
    if (run && follows(item, run.at(-1) as T)) run.push(item);
    else runs.push([item]);
  }
  return runs;
}
