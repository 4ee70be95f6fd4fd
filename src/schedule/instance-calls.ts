// Oozie finds out what an instance asks for by reading the echo of its function, so a property may hold the call too.
import { type Diagnostic, error } from "../diagnostics/diagnostic.ts";
import type { Text } from "../diagnostics/text.ts";
import { ElError, fail, quote } from "../el/error.ts";
import { memoize } from "../el/memoize.ts";
import type { CalendarUnit } from "../time/calendar.ts";
import { unitNamed } from "./date-functions.ts";
import { BAD_EXPRESSION } from "./findings.ts";

export interface InstanceCall {
  /** Without `coord:`. Empty for text that is no call. */
  readonly name: string;
  readonly args: readonly string[];
  /** The arguments as whole numbers, or NaN. */
  readonly numbers: readonly [number, number, number];
}

/** What can be resolved only by looking at the data: the instances that exist, numbered `from` to `to`. */
export interface Lookup {
  readonly direction: "latest" | "future";
  readonly from: number;
  readonly to: number;
  /** How many instances past the first it may look at. */
  readonly reach: number;
}

/** A mistake in instances that has a code of its own. Others are raised with `fail`. */
export class InstanceError extends ElError {
  constructor(
    readonly oozieCode: string,
    message: string,
    hint: string,
  ) {
    super("evaluation", message, { start: 0, end: 0 }, { hint });
  }
}

/** The most instances that one event may have, and the most that `latest` or `future` looks at. */
export const INSTANCE_LIMIT = 100_000;

const BAD_RANGE = "E1010";
export const START_UNITS: ReadonlyMap<string, "DAY" | "WEEK" | "MONTH"> = new Map([
  ["endOfDays", "DAY"],
  ["endOfWeeks", "WEEK"],
  ["endOfMonths", "MONTH"],
]);
const PAIRED = ["current", "offset", "latest", "future"];

/** Oozie compares two offsets after multiplying each by its unit's field number in java.util.Calendar. */
const CALENDAR_FIELDS: Readonly<Record<CalendarUnit, number>> = {
  YEAR: 1,
  MONTH: 2,
  WEEK: 3,
  DAY: 5,
  HOUR: 10,
  MINUTE: 12,
};

export const readCall: (text: string) => InstanceCall = memoize((text) => {
  const [, name = "", list = ""] = /^(?:\$\{)?\s*(?:coord:)?(\w+)\((.*)\)\s*\}?$/s.exec(text.trim()) ?? [];
  const args = list.split(",").map((argument) => argument.trim().replace(/^['"]|['"]$/g, ""));
  const number = (index: number): number => (args[index] ? Math.trunc(Number(args[index])) : Number.NaN);
  return { name, args, numbers: [number(0), number(1), number(2)] };
});

/** The finding for what was raised about the instance or range at `text`. Any other exception is thrown on. */
export function instanceFinding(thrown: unknown, rule: string, text: Text, prefix = ""): Diagnostic {
  if (!(thrown instanceof ElError)) throw thrown;
  const oozieCode = thrown instanceof InstanceError ? thrown.oozieCode : BAD_EXPRESSION;
  return error(rule, text.span, prefix + thrown.message, { hint: thrown.hint, oozieCode });
}

/** Fails unless these can be the two ends of a range, whatever their numbers. */
export function checkPair(start: InstanceCall, end: InstanceCall): void {
  const fixedStart = start.name === "absolute" || START_UNITS.has(start.name);
  const isPair = start.name === end.name && (PAIRED.includes(start.name) || START_UNITS.has(start.name));
  if (!isPair && !(fixedStart && end.name === "current")) {
    const describe = ({ name }: InstanceCall): string => (name ? `coord:${name}` : "plain text");
    throw new InstanceError(
      BAD_RANGE,
      `a range cannot go from ${describe(start)} to ${describe(end)}`,
      "Use one of coord:current, offset, latest and future at both ends, or go from coord:absolute or coord:endOf... to coord:current.",
    );
  }
  const unread = [start, end].find(({ name, numbers }) => name !== "absolute" && (numbers[0] | 0) !== numbers[0]);
  if (unread) fail(`coord:${unread.name} needs a whole number, not ${quote(unread.args[0] ?? "")}`);
}

export function checkOrder(start: InstanceCall, end: InstanceCall): void {
  const weight = ({ name, args, numbers }: InstanceCall): number =>
    numbers[0] * (name === "offset" ? CALENDAR_FIELDS[unitNamed(args[1] ?? "")] : 1);
  if (!PAIRED.includes(start.name) || weight(start) <= weight(end)) return;
  const show = ({ name, args }: InstanceCall): string => `${name}(${args.join(", ")})`;
  const mixesUnits = start.name === "offset" && start.args[1] !== end.args[1];
  throw new InstanceError(
    BAD_RANGE,
    `the range starts at ${show(start)}, ${mixesUnits ? "which Oozie takes to be " : ""}after its end at ${show(end)}`,
    mixesUnits ? "Write both ends in one unit." : "Put the older instance in <start-instance>.",
  );
}

export function isLookup({ name }: InstanceCall): boolean {
  return /^(latest|future)(Range)?$/.test(name);
}

/** The lookup of one `<instance>`, or of the two ends of a range. */
export function lookupOf(start: InstanceCall, end: InstanceCall = start): Lookup {
  const isRange = start.name.endsWith("Range");
  const [from, to] = [start.numbers[0], isRange ? start.numbers[1] : end.numbers[0]];
  const asked = from === to ? from : `${from} to ${to}`;
  if (start.name.startsWith("latest")) {
    if (from <= to && to <= 0) return { direction: "latest", from, to, reach: INSTANCE_LIMIT };
    return fail(`coord:latest has no instance ${asked}`, "The newest is latest(0), and the one before it latest(-1).");
  }
  const reach = end.numbers[isRange ? 2 : 1];
  if (!(from >= 0 && to >= from)) fail(`coord:future has no instance ${asked}`, "It counts forward from 0.");
  if (!(reach > 0 && reach <= INSTANCE_LIMIT))
    fail(`the limit of coord:future must be from 1 to ${INSTANCE_LIMIT}, not ${reach}`);
  return { direction: "future", from, to, reach };
}

export function describeLookup({ direction, from, to, reach }: Lookup): string {
  const args = [from, ...(from === to ? [] : [to]), ...(direction === "future" ? [reach] : [])];
  return `\${coord:${direction}${from === to ? "" : "Range"}(${args.join(", ")})}`;
}
