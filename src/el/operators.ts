import { cannotUse, toBoolean, toDouble, toInt, toLong, toText } from "./coerce.ts";
import { fail, quote } from "./error.ts";
import type { BinaryOperator, UnaryOperator } from "./syntax.ts";
import { Double, isList, isLong, isMap, type Value, wrapLong } from "./value.ts";

type Operation = (left: Value, right: Value) => Value;

/** Arithmetic is done in doubles when a side is one, or is text that might be one. */
function isFractional(value: Value): boolean {
  return value instanceof Double || (typeof value === "string" && /[.eE]/.test(value));
}

function arithmetic(small: (a: number, b: number) => number, large: (a: bigint, b: bigint) => bigint): Operation {
  return (left, right) => {
    if (isFractional(left) || isFractional(right)) return new Double(small(toDouble(left), toDouble(right)));
    const a = toLong(left);
    const b = toLong(right);
    if (typeof a === "number" && typeof b === "number") {
      const result = small(a, b);
      // Adding zero turns -0 into 0.
      if (Number.isSafeInteger(result)) return result + 0;
    }
    return wrapLong(large(BigInt(a), BigInt(b)));
  };
}

const remainder = arithmetic(
  (a, b) => a % b,
  (a, b) => (b === 0n ? fail("division by zero") : a % b),
);

/** Java's `Double.compare`: -0.0 is below 0.0, and NaN is above everything and equal to itself. */
function compareDoubles(a: number, b: number): number {
  if (Object.is(a, b)) return 0;
  if (a === b) return Object.is(a, -0) ? -1 : 1;
  return a < b || Number.isNaN(b) ? -1 : 1;
}

function order<T>(a: T, b: T): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

function compareNumbers(left: Value, right: Value): number | undefined {
  if (left instanceof Double || right instanceof Double) return compareDoubles(toDouble(left), toDouble(right));
  return isLong(left) || isLong(right) ? order(toLong(left), toLong(right)) : undefined;
}

function equals(left: Value, right: Value): boolean {
  if (left === right) return true;
  if (left === null || right === null) return false;
  const numeric = compareNumbers(left, right);
  if (numeric !== undefined) return numeric === 0;
  if (typeof left === "boolean" || typeof right === "boolean") return toBoolean(left) === toBoolean(right);
  return toText(left) === toText(right);
}

/** NaN, which satisfies no comparison, when a side is null. Two texts compare as text even if both hold numbers. */
function compare(left: Value, right: Value): number {
  if (left === right) return 0;
  if (left === null || right === null) return Number.NaN;
  const numeric = compareNumbers(left, right);
  if (numeric !== undefined) return numeric;
  if (equals(left, right)) return 0;
  if (typeof left === "string" || typeof right === "string") return order(toText(left), toText(right));
  if (typeof left === "boolean" && typeof right === "boolean") return order(left, right);
  return cannotUse(typeof left === "boolean" ? right : left, "one side of a comparison");
}

/** The operators that take two values. `&&` and `||` decide for themselves whether to evaluate the second. */
export const BINARY: Readonly<Record<Exclude<BinaryOperator, "&&" | "||">, Operation>> = {
  "+": arithmetic(
    (a, b) => a + b,
    (a, b) => a + b,
  ),
  "-": arithmetic(
    (a, b) => a - b,
    (a, b) => a - b,
  ),
  "*": arithmetic(
    (a, b) => a * b,
    (a, b) => a * b,
  ),
  "/": (left, right) => (left === null && right === null ? 0 : new Double(toDouble(left) / toDouble(right))),
  "%": (left, right) => (left === null && right === null ? 0 : remainder(left, right)),
  "+=": (left, right) => toText(left) + toText(right),
  "==": equals,
  "!=": (left, right) => !equals(left, right),
  "<": (left, right) => compare(left, right) < 0,
  ">": (left, right) => compare(left, right) > 0,
  "<=": (left, right) => compare(left, right) <= 0,
  ">=": (left, right) => compare(left, right) >= 0,
  ";": (_, right) => right,
};

export const UNARY: Readonly<Record<UnaryOperator, (operand: Value) => Value>> = {
  "-": (operand) => {
    if (isFractional(operand)) return new Double(-toDouble(operand));
    const whole = operand === "" ? cannotUse(operand, "a number") : toLong(operand);
    return typeof whole === "number" ? 0 - whole : wrapLong(-whole);
  },
  "!": (operand) => !toBoolean(operand),
  empty: (operand) =>
    operand === null ||
    operand === "" ||
    (isList(operand) ? operand.length === 0 : isMap(operand) && operand.size === 0),
};

/** `target[key]`. What is not in a map or a list is null. */
export function member(target: Value, key: Value): Value {
  if (key === null) return null;
  if (isMap(target)) return target.get(toText(key)) ?? null;
  if (isList(target)) return target[toInt(key)] ?? null;
  return fail(`${quote(toText(target))} is not a map, so it has no ${quote(toText(key))}`);
}
