// `--action`, `--from` and `--to`: a part of a coordinator, by the numbers that its actions have in the whole.
import { Refusal, UsageError } from "../diagnostics/failures.ts";
import { formatInstant, parseInstant } from "../time/format.ts";
import type { Instant } from "../time/instant.ts";
import type { Zone } from "../time/zone.ts";
import type { Schedule, Slot } from "./schedule.ts";

/** Both ends are included. */
export type NumberRange = readonly [first: number, last: number];

export interface Choice {
  readonly action?: readonly string[];
  /** Nominal times, both included. */
  readonly from?: string;
  readonly to?: string;
  /** Stands for both `from` and `to`. */
  readonly at?: string;
}

/** From items such as "1" and "3-5". */
export function parseNumberRanges(items: readonly string[]): NumberRange[] {
  return items.map((item) => {
    const [, first, last = first] = /^(\d{1,15})(?:\s*-\s*(\d{1,15}))?$/.exec(item) ?? [];
    if (Number(first) >= 1 && Number(last) >= Number(first)) return [Number(first), Number(last)];
    throw new UsageError(`"${item}" is not an action number or a range of them`, { hint: "Write them like 1,3-5." });
  });
}

/** In rising order and apart from each other. Undefined when nothing is asked, which means all. */
export function chooseRanges(
  schedule: Schedule,
  { action, at, from = at, to = at }: Choice,
): NumberRange[] | undefined {
  if (action === undefined && from === undefined && to === undefined) return undefined;
  const { start, end, processingZone: zone } = schedule;
  const within = (time: Instant): Instant => Math.max(start, Math.min(time, end));
  const bound = (side: "from" | "to", text: string): Instant =>
    readBound(at === undefined ? side : "at", side, text, zone);
  const fromTime = from === undefined ? start : within(bound("from", from));
  const lowest = schedule.countBefore(fromTime) + 1;
  const highest = to === undefined ? Number.MAX_SAFE_INTEGER : schedule.countBefore(within(bound("to", to) + 1));

  const ranges: NumberRange[] = [];
  const asked = action ? parseNumberRanges(action).sort((a, b) => a[0] - b[0]) : [[lowest, highest] as const];
  for (const [first, last] of asked) {
    const range = [Math.max(first, lowest, (ranges.at(-1)?.[1] ?? 0) + 1), Math.min(last, highest)] as const;
    if (range[0] <= range[1]) ranges.push(range);
  }
  if (countChosen(schedule, ranges, end) > 0) return ranges;
  const named = (number: number): string[] => {
    const slot = number >= 1 ? schedule.slotNumbered(number) : undefined;
    return slot && slot.nominalTime < end ? [`${number} (${formatInstant(slot.nominalTime, zone)})`] : [];
  };
  const nearest = [...named(lowest - 1), ...named(lowest)];
  const whole = `Its actions are ${[...named(1), ...named(schedule.countBefore(end))].join(" to ")}.`;
  throw new Refusal("the coordinator has no such action", {
    hint: from && !action ? `${whole} The nearest: ${nearest.join(" and ")}.` : whole,
  });
}

/** A date alone means the whole of that day. */
function readBound(option: string, side: "from" | "to", text: string, zone: Zone): Instant {
  const example = formatInstant(Date.UTC(2026, 0, 31, 14), zone);
  const suffix = example.slice("2026-01-31T14:00".length);
  const time = parseInstant(
    text.includes("T") ? text : `${text}T${side === "from" ? "00:00" : "23:59"}${suffix}`,
    zone,
  );
  if (time !== undefined) return time;
  throw new UsageError(`--${option} "${text}" is not a time`, {
    hint: `Write it like ${example}, or as a date alone.`,
  });
}

export function countChosen(schedule: Schedule, only: readonly NumberRange[] | undefined, end: Instant): number {
  const all = schedule.countBefore(end);
  return only?.reduce((sum, [first, last]) => sum + Math.max(0, Math.min(last, all) - first + 1), 0) ?? all;
}

/** The first chosen slot, or the one after `slot`. Like the schedule's own, it ignores `end`. */
export function nextChosen(
  schedule: Schedule,
  only: readonly NumberRange[] | undefined,
  slot?: Slot,
): Slot | undefined {
  const next = slot ? schedule.nextSlot(slot) : schedule.firstSlot();
  if (!next || !only) return next;
  const range = only.find(([, last]) => last >= next.number);
  return range && (range[0] <= next.number ? next : schedule.slotNumbered(range[0]));
}

/** The action of nominal time `at`, by default the first. A refusal names the nearest. */
export function slotAt(schedule: Schedule, at: string | undefined): Slot {
  const { start, end, processingZone: zone } = schedule;
  const time = at === undefined ? (schedule.firstSlot()?.nominalTime ?? start) : parseInstant(at, zone);
  if (time === undefined) {
    throw new UsageError(`--at "${at}" is not a time`, { hint: `Write it like ${formatInstant(start, zone)}.` });
  }
  const earlier = schedule.countBefore(Math.max(start, Math.min(time, end)));
  const near = [earlier, earlier + 1]
    .flatMap((number) => (number > 0 && schedule.slotNumbered(number)) || [])
    .filter(({ nominalTime }) => nominalTime < end);
  const slot = near.find(({ nominalTime }) => nominalTime === time);
  if (slot) return slot;
  const times = near.map(({ nominalTime }) => formatInstant(nominalTime, zone));
  throw new Refusal(`the coordinator has no action at ${formatInstant(time, zone)}`, {
    hint: times.length > 0 ? `The nearest: ${times.join(" and ")}.` : "It has none between its start and its end.",
  });
}
