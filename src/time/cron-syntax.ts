// Five cron fields, read as Quartz reads them. Quartz passes over text after a complete item, so `MONDAY` is `MON`.
import { dayNumber, daysInMonth, modulo, weekdayOf } from "./civil.ts";
import { MONTH_NAMES, WEEKDAY_NAMES } from "./date-pattern.ts";

/** One way to name days. Weekdays count from 1, which is Sunday. */
export type DayChoice =
  | { readonly kind: "dates"; readonly days: readonly number[] }
  | { readonly kind: "near-date"; readonly day: number }
  | { readonly kind: "last" | "near-last"; readonly before: number }
  | { readonly kind: "weekdays"; readonly weekdays: readonly number[] }
  | { readonly kind: "nth-weekday"; readonly weekday: number; readonly ordinal: number | "last" };

export interface CronRule {
  readonly minutes: readonly number[];
  readonly hours: readonly number[];
  readonly months: readonly number[];
  /** A day must meet one of these, if there are any. */
  readonly days: readonly DayChoice[];
  /** Minutes since midnight, ascending. */
  readonly times: readonly number[];
  /** The days of that month on which it fires, ascending. */
  daysIn(year: number, month: number): readonly number[];
}

/** `start` and `end` are offsets in the expression. */
export class CronProblem extends Error {
  constructor(
    message: string,
    readonly start: number,
    readonly end: number,
    readonly hint?: string,
  ) {
    super(message);
  }
}

interface FieldKind {
  readonly label: string;
  readonly min: number;
  readonly max: number;
  readonly names?: readonly string[];
  readonly hint?: string;
}

const FIELD_KINDS: readonly FieldKind[] = [
  { label: "minute", min: 0, max: 59 },
  { label: "hour", min: 0, max: 23 },
  { label: "day of month", min: 1, max: 31 },
  { label: "month", min: 1, max: 12, names: MONTH_NAMES },
  {
    label: "day of week",
    min: 1,
    max: 7,
    names: WEEKDAY_NAMES,
    hint: "Sunday is 1 and Saturday 7. Names such as SUN are clearer.",
  },
];

interface Field {
  readonly kind: FieldKind;
  readonly text: string;
  refuse(problem: string): never;
}

type DayTest = (day: number, weekday: number, monthLength: number) => boolean;

export function parseCron(expression: string): CronRule | CronProblem {
  const texts = expression.split(" ");
  if (texts.length !== FIELD_KINDS.length) {
    const hint = "Write minute, hour, day of month, month and day of week, with one space between them.";
    return new CronProblem(`it has ${texts.length} fields, not 5`, 0, expression.length, hint);
  }
  const [minute, hour, monthDay, month, weekday] = FIELD_KINDS.map((kind, index): Field => {
    const [start, text] = [texts.slice(0, index).join(" ").length + Math.sign(index), texts[index] ?? ""];
    const refuse = (problem: string): never => {
      throw new CronProblem(`the ${kind.label} "${text}" ${problem}`, start, start + text.length, kind.hint);
    };
    return { kind, text: text.toUpperCase(), refuse };
  }) as [Field, Field, Field, Field, Field];
  try {
    const [minutes, hours, months] = [valuesOf(minute), valuesOf(hour), valuesOf(month)];
    const days = dayChoices(monthDay, weekday);
    const times = hours.flatMap((value) => minutes.map((past) => value * 60 + past));
    return { minutes, hours, months, days, times, daysIn: dayFinder(months, days) };
  } catch (thrown) {
    if (thrown instanceof CronProblem) return thrown;
    throw thrown;
  }
}

function dayFinder(months: readonly number[], choices: readonly DayChoice[]): CronRule["daysIn"] {
  const tests = choices.map(dayTest);
  const test: DayTest = (...day) => tests.length === 0 || tests.some((one) => one(...day));
  // Months differ only in their length and first weekday.
  const byShape = new Map<number, number[]>();
  return (year, month) => {
    if (!months.includes(month)) return [];
    const [length, first] = [daysInMonth(year, month), weekdayOf(dayNumber(year, month, 1))];
    const days =
      byShape.get(length * 7 + first) ??
      Array.from({ length }, (_, index) => index + 1).filter((day) => test(day, ((first + day - 1) % 7) + 1, length));
    byShape.set(length * 7 + first, days);
    return days;
  };
}

/** Oozie takes a day of month together with a day of week to mean either. */
function dayChoices(monthDay: Field, weekday: Field): DayChoice[] {
  if (monthDay.text === "?" && weekday.text === "?") weekday.refuse('cannot be "?" when the day of month is too');
  const isOpen = ({ text }: Field): boolean => text === "?" || text === "*";
  return [
    ...(isOpen(monthDay) ? [] : [monthDayChoice(monthDay)]),
    ...(isOpen(weekday) ? [] : [weekdayChoice(weekday)]),
  ];
}

function monthDayChoice(field: Field): DayChoice {
  refuseListWithLast(field);
  const [last, before = "0", nearest] = /^L(?:-(\d+))?(W)?$/.exec(field.text) ?? [];
  if (last !== undefined) {
    if (Number(before) > 30) field.refuse("goes back more than 30 days");
    return { kind: nearest ? "near-last" : "last", before: Number(before) };
  }
  const days = valuesOf(field);
  return /(^|,)\d+W/.test(field.text) ? { kind: "near-date", day: days[0] ?? 0 } : { kind: "dates", days };
}

function weekdayChoice(field: Field): DayChoice {
  refuseListWithLast(field);
  if (field.text === "L") return { kind: "weekdays", weekdays: [7] };
  const weekdays = valuesOf(field);
  const weekday = weekdays[0] ?? 0;
  if (/^(\d+|[A-Z]{3})L/.test(field.text)) return { kind: "nth-weekday", weekday, ordinal: "last" };
  const [, ...ordinals] = field.text.split("#");
  if (ordinals.length === 0) return { kind: "weekdays", weekdays };
  const ordinal = Number.parseInt(ordinals[0] ?? "", 10);
  if (ordinals.length > 1 || !(ordinal >= 1 && ordinal <= 5)) field.refuse('needs one "#" with 1 to 5 after it');
  return { kind: "nth-weekday", weekday, ordinal };
}

function dayTest(choice: DayChoice): DayTest {
  switch (choice.kind) {
    case "dates":
      return (day) => choice.days.includes(day);
    case "near-date":
      return nearestWeekdayTest(() => choice.day);
    case "last":
      return (day, _, length) => day === length - choice.before;
    case "near-last":
      return nearestWeekdayTest((length) => length - choice.before);
    case "weekdays":
      return (_, weekday) => choice.weekdays.includes(weekday);
    case "nth-weekday":
      return (day, weekday, length) =>
        weekday === choice.weekday &&
        (choice.ordinal === "last" ? day + 7 > length : Math.ceil(day / 7) === choice.ordinal);
  }
}

/** Monday to Friday, without leaving the month. */
function nearestWeekdayTest(targetIn: (monthLength: number) => number): DayTest {
  return (day, weekday, length) => {
    const target = targetIn(length);
    const targetWeekday = modulo(weekday - 1 + target - day, 7) + 1;
    if (target < 1) return false;
    if (targetWeekday === 7) return day === (target === 1 ? 3 : target - 1);
    if (targetWeekday === 1) return day === (target === length ? target - 2 : target + 1);
    return day === target;
  };
}

function refuseListWithLast(field: Field): void {
  if (field.text.includes("L") && field.text.includes(",")) field.refuse('cannot have "L" in a list');
}

function valuesOf(field: Field): number[] {
  const items = field.text.split(",").filter(Boolean);
  if (items.length === 0) field.refuse("is empty");
  return [...new Set(items.flatMap((item) => itemValues(item, field)))].sort((a, b) => a - b);
}

function itemValues(item: string, field: Field): number[] {
  const { min, max, names = [] } = field.kind;
  const value = (text: string): number =>
    Number(text) >= min && Number(text) <= max ? Number(text) : field.refuse(`is not within ${min} to ${max}`);
  const named = (text: string): number =>
    names.findIndex((name) => name.slice(0, 3).toUpperCase() === text) + 1 || field.refuse("cannot be read");
  const [, firstName, lastName] = /^([A-Z]{3})(?:-(.{0,3}))?/.exec(item) ?? [];
  if (firstName !== undefined) return cycle(named(firstName), named(lastName ?? firstName), 1, field.kind);

  const [read, first, last, step, rest = ""] = /^(?:\*|(\d+)(?:-(\d+))?|(?=\/))(?:\/(\d+))?(.?)/.exec(item) ?? [];
  const allowed = field.kind.label === "day of week" ? "L#" : field.kind.label === "day of month" ? "W" : "";
  if (read === undefined || (/[-/LW#]/.test(rest) && !allowed.includes(rest))) field.refuse("cannot be read");
  if (last === undefined && Number(step) > max) field.refuse(`has a step above ${max}`);
  const from = first === undefined ? min : value(first);
  const openEnd = first === undefined || step !== undefined ? max : from;
  // Quartz lets any range end in 0, which comes round to the field's last value.
  const to = last === undefined ? openEnd : Number(last) && value(last);
  // A step of 0 leaves just the first value, or all of them after `*`.
  return step !== undefined && Number(step) === 0 && first !== undefined
    ? [from]
    : cycle(from, to, Number(step) || 1, field.kind);
}

/** A range that ends before it starts goes round, as in `22-2`. */
function cycle(from: number, to: number, step: number, { min, max }: FieldKind): number[] {
  const size = max - min + 1;
  const length = Math.floor(modulo(to - from, size) / step) + 1;
  return Array.from({ length }, (_, index) => min + ((from - min + index * step) % size));
}
