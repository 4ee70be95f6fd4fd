import { civilTime, dayNumber, modulo } from "./civil.ts";
import type { CronRule } from "./cron-syntax.ts";
import { DAY, type Instant, MINUTE } from "./instant.ts";
import type { Zone } from "./zone.ts";

/** A fifth Monday in February can be 40 years away. Nothing is rarer. */
const LONGEST_SILENCE_IN_MONTHS = 41 * 12;

/** The times of a cron rule in a processing timezone, whose offset never changes. */
export class Cron {
  private readonly offset: number;

  constructor(
    private readonly rule: CronRule,
    zone: Zone,
  ) {
    this.offset = zone.offsetAt(0);
  }

  /** The time that has `skipped` others between `from` (included) and itself. Undefined if it never fires. */
  firstFrom(from: Instant, skipped = 0): Instant | undefined {
    const { times } = this.rule;
    const { year, month, earlier } = this.place(from);
    let remaining = earlier + skipped;
    for (let months = month, silent = 0; silent < LONGEST_SILENCE_IN_MONTHS; months++) {
      const days = this.daysIn(year, months);
      const day = days[Math.floor(remaining / times.length)];
      if (day !== undefined) {
        return dayNumber(year, months, day) * DAY + (times[remaining % times.length] ?? 0) * MINUTE - this.offset;
      }
      remaining -= days.length * times.length;
      silent = days.length === 0 ? silent + 1 : 0;
    }
    return undefined;
  }

  /** How often it fires from `from` (included) until `to` (not included). */
  countBetween(from: Instant, to: Instant): number {
    if (to <= from) return 0;
    const [first, last] = [this.place(from), this.place(to)];
    let count = last.earlier - first.earlier;
    for (let months = first.month; months < last.month + (last.year - first.year) * 12; months++) {
      count += this.daysIn(first.year, months).length * this.rule.times.length;
    }
    return count;
  }

  /** The month of `time`, and how often the rule has fired in it before then. */
  private place(time: Instant): { year: number; month: number; earlier: number } {
    const { times } = this.rule;
    const { year, month, day } = civilTime(time + this.offset);
    const days = this.rule.daysIn(year, month);
    const wholeDays = countBelow(days, day);
    const today = days[wholeDays] === day ? countBelow(times, modulo(time + this.offset, DAY) / MINUTE) : 0;
    return { year, month, earlier: wholeDays * times.length + today };
  }

  /** `months` may run past 12. */
  private daysIn(year: number, months: number): readonly number[] {
    return this.rule.daysIn(year + Math.floor((months - 1) / 12), ((months - 1) % 12) + 1);
  }
}

function countBelow(ascending: readonly number[], limit: number): number {
  const index = ascending.findIndex((value) => value >= limit);
  return index < 0 ? ascending.length : index;
}
