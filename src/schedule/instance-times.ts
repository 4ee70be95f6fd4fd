// Which times of a dataset an action asks for. Mistakes are raised with `fail`, as an expression's are.
import { fail } from "../el/error.ts";
import { add, type CalendarUnit, startOf } from "../time/calendar.ts";
import { formatInstant } from "../time/format.ts";
import type { Instant } from "../time/instant.ts";
import type { Zone } from "../time/zone.ts";
import { writable } from "./date-functions.ts";
import { INSTANCE_LIMIT } from "./instance-calls.ts";
import type { Member, Series } from "./series.ts";

export interface Offset {
  readonly amount: number;
  readonly unit: CalendarUnit;
}

function refuseAbsurd(count: number): void {
  if (count <= INSTANCE_LIMIT) return;
  fail(
    `the range spans ${count} instances, and the limit is ${INSTANCE_LIMIT}`,
    "Shorten it, or use a dataset with a longer period.",
  );
}

/** A dataset's series as one action sees it. Ranges come out newest first. */
export class InstanceTimes {
  /** How many of those asked for lie before the first instance. */
  dropped = 0;
  private readonly current: Member | undefined;

  constructor(
    readonly series: Series,
    readonly nominalTime: Instant,
    private readonly processingZone: Zone,
  ) {
    this.current = series.current(nominalTime);
  }

  /** `coord:current`. Oozie finds the oldest, and then steps forward a period at a time. */
  range(from: number, to: number): Instant[] {
    const { series, current } = this;
    const times: Instant[] = [];
    if (current) {
      refuseAbsurd(to - Math.max(from, -current.index) + 1);
      const oldest = Math.max(from, -current.index - series.stepsToSettle);
      for (let n = oldest, time = series.at(current.index + n); n <= to; n++, time = series.step(time, 1)) {
        if (time >= series.first) times.push(time);
      }
    }
    if (times.length > 0) writable(times.at(-1) as Instant);
    this.dropped += Math.max(0, to - from + 1) - times.length;
    return times.reverse();
  }

  /** `coord:offset`: the last instance at or before that far from the current one. */
  offset({ amount, unit }: Offset): Instant | undefined {
    const { series, current } = this;
    const target = current && add(current.time, amount, unit, series.zone);
    if (target === undefined || target < series.first) {
      this.dropped++;
      return undefined;
    }
    const index = series.indexAt(writable(target));
    if (series.period.unit !== "MINUTE") this.refuseDrift(target, index);
    return series.at(index);
  }

  /** The instances from the first at or after `start` to the last at or before `end`. */
  offsetRange(start: Offset, end: Offset): Instant[] {
    const { series, current } = this;
    if (!current) {
      this.dropped++;
      return [];
    }
    const reach = ({ amount, unit }: Offset): Instant => writable(add(current.time, amount, unit, series.zone));
    const [earliest, latest] = [reach(start), reach(end)];
    const [from, to] = [series.indexAt(earliest - 1) + 1 - current.index, series.indexAt(latest) - current.index];
    refuseAbsurd(to - Math.max(from, -current.index) + 1);

    // Oozie steps there from the current instance. Only over a short way can that differ from a jump.
    const lowest = Math.max(earliest, series.at(-series.stepsToSettle));
    let n = Math.abs(from) > series.stepsToSettle ? series.indexAt(lowest) - current.index : 0;
    let time = series.step(current.time, n);
    const goesBack = time > lowest;
    for (; time > lowest; n--) time = series.step(time, -1);
    // Having gone back too far, it takes one step forward, wherever that lands.
    for (const last = goesBack ? n + 1 : Number.POSITIVE_INFINITY; time < lowest && n < last; n++)
      time = series.step(time, 1);
    const oldest = n;
    for (; time <= latest; n++) time = series.step(time, 1);

    const times: Instant[] = [];
    for (n--; n >= oldest; n--) {
      const found = this.offset({ amount: n * series.period.amount, unit: series.period.unit });
      if (found === undefined) break;
      times.push(found);
    }
    this.dropped = Math.max(0, Math.min(to, -current.index - 1) - from + 1);
    return times;
  }

  /** From `start`, which must be an instance, to `coord:current(to)`. */
  rangeFrom(start: Instant, to: number): Instant[] {
    const { series, current } = this;
    const show = (time: Instant): string => formatInstant(time, this.processingZone);
    const first = series.current(start);
    if (!first || !current) {
      const late = first ? `the nominal time is ${show(this.nominalTime)}` : `the range starts at ${show(start)}`;
      return fail(
        `${late}, before the dataset's first instance at ${show(series.first)}`,
        "Make initial-instance earlier, or start later.",
      );
    }
    if (first.time !== start) {
      fail(
        `the range starts at ${show(start)}, which is not an instance of the dataset`,
        `The nearest are ${show(first.time)} and ${show(series.step(first.time, 1))}. Check its initial-instance and timezone.`,
      );
    }
    const from = first.index - current.index;
    if (from > to)
      fail(`the range starts at ${show(start)}, which is current(${from}), after its end at current(${to})`);
    return this.range(from, to);
  }

  /** `coord:endOfDays(n)` and its kind: the midnight that ends the nth day from the nominal one. */
  endOf(unit: "DAY" | "WEEK" | "MONTH", n: number): Instant {
    const { zone } = this.series;
    return writable(add(startOf(this.nominalTime, unit, zone), n + 1, unit, zone));
  }

  /** Oozie steps to the target a period at a time, and fails when that has taken it off the series. */
  private refuseDrift(target: Instant, index: number): void {
    const { series } = this;
    let reached = Math.max(0, index - 1);
    while (series.stepwise(reached) < target) reached++;
    const time = series.stepwise(reached);
    if (time === target ? time === series.at(reached) : series.step(time, -1) === series.at(reached - 1)) return;
    fail(
      "coord:offset cannot count from this initial-instance: some months lack its day, or some days its local time",
      "Use coord:current, or an initial-instance on day 1 to 28 at a time that daylight saving never skips.",
    );
  }
}
