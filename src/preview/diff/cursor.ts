import { InvalidInput, Refusal } from "../../diagnostics/failures.ts";
import { type Choice, chooseRanges, countChosen, type NumberRange, nextChosen } from "../../schedule/choice.ts";
import type { Schedule, Slot } from "../../schedule/schedule.ts";
import type { Instant } from "../../time/instant.ts";

/** A place among the chosen actions of a coordinator. */
export class Cursor {
  /** Undefined after the last. */
  slot: Slot | undefined;

  constructor(
    readonly schedule: Schedule,
    private readonly only: readonly NumberRange[] | undefined,
  ) {
    this.advance();
  }

  get time(): Instant {
    return this.slot?.nominalTime ?? Infinity;
  }

  advance(): void {
    const next = nextChosen(this.schedule, this.only, this.slot);
    this.slot = next && next.nominalTime < this.schedule.end ? next : undefined;
  }

  /** Passes this action and all others before `time`. */
  skipTo(time: Instant): { count: number; last: Instant } {
    const { schedule, only, time: first } = this;
    this.advance();
    if (this.time >= time) return { count: 1, last: first };
    const until = Math.min(time, schedule.end);
    const before = schedule.countBefore(until);
    const number = Math.min(before, only?.findLast(([from]) => from <= before)?.[1] ?? before);
    const count = countChosen(schedule, only, until) - countChosen(schedule, only, first);
    this.slot = schedule.slotNumbered(number);
    const last = this.time;
    this.advance();
    return { count, last };
  }
}

/** Numbers are those of the working tree. Throws a Refusal if the choice leaves neither version an action. */
export function cursorsOver(old: Schedule, current: Schedule, choice: Choice): [Cursor, Cursor] {
  if (choice.action) {
    const only = chooseRanges(current, choice) ?? [];
    return [
      new Cursor(
        old,
        only.flatMap((range) => sameTimes(range, current, old)),
      ),
      new Cursor(current, only),
    ];
  }
  const before = new Cursor(old, rangesOrNone(old, choice));
  return [before, new Cursor(current, before.slot ? rangesOrNone(current, choice) : chooseRanges(current, choice))];
}

function sameTimes([first, last]: NumberRange, from: Schedule, to: Schedule): NumberRange[] {
  const timeOf = (number: number): Instant | undefined =>
    number <= from.countBefore(from.end) ? from.slotNumbered(number)?.nominalTime : undefined;
  const before = (time: Instant): number => to.countBefore(Math.max(to.start, Math.min(time, to.end)));
  const range = [before(timeOf(first) ?? from.end) + 1, before((timeOf(last) ?? from.end - 1) + 1)] as const;
  return range[0] <= range[1] ? [range] : [];
}

function rangesOrNone(schedule: Schedule, choice: Choice): NumberRange[] | undefined {
  try {
    return chooseRanges(schedule, choice);
  } catch (thrown) {
    if (thrown instanceof Refusal && !(thrown instanceof InvalidInput)) return [];
    throw thrown;
  }
}
