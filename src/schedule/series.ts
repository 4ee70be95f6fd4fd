import { add, endOf, unitsBetween } from "../time/calendar.ts";
import type { Instant } from "../time/instant.ts";
import type { Zone } from "../time/zone.ts";
import type { Period } from "./schedule.ts";

export interface Member {
  /** From 0. */
  readonly index: number;
  readonly time: Instant;
}

const STEPS_TO_SETTLE = { MINUTE: 0, DAY: 400, WEEK: 400, MONTH: 48 };

/** Times one period apart: a coordinator's nominal times, or a dataset's instances. */
export class Series {
  readonly first: Instant;
  /** This many single steps have met every short month, and every change of offset in a year. */
  readonly stepsToSettle: number;
  private readonly steps: Instant[];

  constructor(
    start: Instant,
    readonly period: Period,
    readonly zone: Zone,
  ) {
    this.first = period.endOf && period.unit !== "MINUTE" ? endOf(start, period.unit, zone) : start;
    this.stepsToSettle = STEPS_TO_SETTLE[period.unit];
    this.steps = [this.first];
  }

  at(index: number): Instant {
    return this.step(this.first, index);
  }

  /** Two steps of one need not be one step of two: 31 January and a month is 28 February. */
  step(time: Instant, periods: number): Instant {
    return add(time, periods * this.period.amount, this.period.unit, this.zone);
  }

  /** Where `index` single steps from the first lead. A short month or a skipped hour moves all later ones. */
  stepwise(index: number): Instant {
    const { steps } = this;
    const taken = Math.min(index, this.stepsToSettle);
    while (steps.length <= taken) steps.push(this.step(steps.at(-1) as Instant, 1));
    const time = steps[taken] as Instant;
    return time === this.at(taken) ? this.at(index) : this.step(time, index - taken);
  }

  /** Of the last member at or before `time`. It is negative before the first. */
  indexAt(time: Instant): number {
    let index = Math.floor(unitsBetween(this.first, time, this.period.unit, this.zone) / this.period.amount);
    while (this.at(index) > time) index--;
    while (this.at(index + 1) <= time) index++;
    return index;
  }

  /**
   * What Oozie takes for the last member at or before `time`. It steps past `time` and back again, so near a month's
   * end or a change of offset its answer can be a little off the series.
   */
  current(time: Instant): Member | undefined {
    if (time < this.first) return undefined;
    const units = unitsBetween(this.first, time, this.period.unit, this.zone);
    let index = units > 2 ? Math.floor(units / this.period.amount) : 0;
    let reached = this.at(index);
    for (; reached <= time; index++) reached = this.step(reached, 1);
    return { index: index - 1, time: this.step(reached, -1) };
  }
}
