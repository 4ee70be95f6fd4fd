import { type Choice, chooseRanges, type NumberRange, slotAt } from "../schedule/choice.ts";
import type { Schedule, Slot } from "../schedule/schedule.ts";
import { DAY, type Instant } from "../time/instant.ts";
import { clockChanges } from "../time/offset-changes.ts";
import type { Zone } from "../time/zone.ts";

export interface Selection extends Choice {
  readonly limit?: number;
  /** Only the actions around clock changes. */
  readonly dst?: boolean;
}

/** With the one before. A window that lags by a period meets the change only at the second action after it. */
const ACTIONS_AFTER_CHANGE = 2;

export function choosesActions({ action, from, to, at, dst }: Selection): boolean {
  return [action, from, to, at, dst].some(Boolean);
}

/** Those of the coordinator and of the datasets that it uses. */
export function zonesOf({ timeZone, inputs, outputs }: Schedule): Zone[] {
  return [...new Set([timeZone, ...[...inputs, ...outputs].map(({ dataset }) => dataset.timeZone)])];
}

/** The actions that a selection means. Clock changes are found only as far as the actions are read. */
export class ChosenActions {
  private readonly asked: readonly NumberRange[];
  private counted: number | undefined;

  /** Throws Refusal if there is no such action. */
  constructor(
    private readonly schedule: Schedule,
    readonly selection: Selection,
  ) {
    const total = schedule.countBefore(schedule.end);
    const ranges = askedRanges(schedule, selection) ?? [[1, total]];
    this.asked = ranges.flatMap(([first, last]) => (first <= total ? [[first, Math.min(last, total)] as const] : []));
  }

  count(): number {
    this.counted ??= [...this.ranges()].reduce((sum, [first, last]) => sum + last - first + 1, 0);
    return this.counted;
  }

  *slots(): Generator<Slot> {
    for (const [first, last] of this.ranges()) {
      let slot = this.schedule.slotNumbered(first);
      for (; slot && slot.number <= last; slot = this.schedule.nextSlot(slot)) yield slot;
    }
  }

  private *ranges(): Generator<NumberRange> {
    let left = this.selection.limit ?? Number.POSITIVE_INFINITY;
    for (const asked of this.asked) {
      for (const [first, last] of this.selection.dst ? this.aroundChanges(asked) : [asked]) {
        const size = Math.min(last - first + 1, left);
        if (size > 0) yield [first, first + size - 1];
        left -= size;
        if (left === 0) return;
      }
    }
  }

  private *aroundChanges([first, last]: NumberRange): Generator<NumberRange> {
    const { schedule } = this;
    const timeOf = (number: number): Instant | undefined => schedule.slotNumbered(number)?.nominalTime;
    // The first action may well read the day before it.
    const from = timeOf(first - ACTIONS_AFTER_CHANGE) ?? schedule.start - DAY;
    let unseen = first;
    for (const change of clockChanges(zonesOf(schedule), from, timeOf(last + 1) ?? schedule.end)) {
      const before = schedule.countBefore(change);
      const range = [Math.max(unseen, before), Math.min(last, before + ACTIONS_AFTER_CHANGE)] as const;
      if (range[0] > range[1]) continue;
      yield range;
      unseen = range[1] + 1;
    }
  }
}

function askedRanges(schedule: Schedule, selection: Selection): NumberRange[] | undefined {
  const { at } = selection;
  // A date alone is a range, and for a time the refusal can say more.
  if (!at?.includes("T")) return chooseRanges(schedule, selection);
  const { number } = slotAt(schedule, at);
  return [[number, number]];
}
