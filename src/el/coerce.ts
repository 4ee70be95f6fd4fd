import { javaTrim } from "../diagnostics/text.ts";
import { fail, quote } from "./error.ts";
import { formatDouble } from "./java-double.ts";
import { Double, isList, isLong, isMap, type Long, parseLong, type Value, type ValueMap } from "./value.ts";

const DOUBLE = /^[-+]?(?:NaN|Infinity|(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?[dDfF]?)$/;
const [INT_MIN, INT_MAX] = [-(2 ** 31), 2 ** 31 - 1];

export function toText(value: Value): string {
  if (typeof value === "string") return value;
  if (value === null) return "";
  if (typeof value !== "object") return String(value);
  if (value instanceof Double) return formatDouble(value.value);
  if (isList(value)) return `[${value.map(itemText).join(", ")}]`;
  return `{${Array.from(value, ([key, item]) => `${key}=${itemText(item)}`).join(", ")}}`;
}

function itemText(value: Value): string {
  return value === null ? "null" : toText(value);
}

export function cannotUse(value: Value, as: string, hint?: string): never {
  return fail(`cannot use ${quote(itemText(value))} as ${as}`, hint);
}

/** Any text but "true", in any case, is false. */
export function toBoolean(value: Value): boolean {
  if (typeof value === "boolean") return value;
  if (typeof value === "string") return value.toLowerCase() === "true";
  return value === null ? false : cannotUse(value, "true or false", "Compare it with something, as in n gt 0.");
}

export function toLong(value: Value): Long {
  if (isLong(value)) return value;
  if (value === null || value === "") return 0;
  if (typeof value !== "string") return cannotUse(value, "a number");
  const hint = (): string | undefined =>
    DOUBLE.test(value) ? "For a fraction, make the other side one too: 3.0 in place of 3." : undefined;
  return parseLong(value) ?? cannotUse(value, "a whole number", hint());
}

export function toDouble(value: Value): number {
  if (value instanceof Double) return value.value;
  if (typeof value !== "string" || value === "") return Number(toLong(value));
  const trimmed = javaTrim(value);
  return DOUBLE.test(trimmed) ? Number.parseFloat(trimmed) : cannotUse(value, "a number");
}

/** As in Java, a long loses its high bits, a double is cut off and clamped, and text must fit. */
export function toInt(value: Value): number {
  if (typeof value === "number") return value | 0;
  if (typeof value === "bigint") return Number(BigInt.asIntN(32, value));
  if (value instanceof Double) return Math.max(INT_MIN, Math.min(INT_MAX, value.value)) | 0;
  const whole = typeof value === "string" && value !== "" ? parseLong(value) : toLong(value);
  if (whole === undefined) return cannotUse(value, "a whole number");
  return whole >= INT_MIN && whole <= INT_MAX ? Number(whole) : cannotUse(value, "a 32-bit number");
}

export function toMap(value: Value): ValueMap | null {
  if (value === null || value === "") return null;
  return isMap(value) ? value : cannotUse(value, "a map", "Pass the result of wf:actionData.");
}
