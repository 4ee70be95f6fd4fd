/** A Java double. It is boxed because a bare `number` stands for a whole number: `6 / 2` is `3.0`, not `3`. */
export class Double {
  constructor(readonly value: number) {}
}

/** A Java long: a `number` while that is exact, and a `bigint` only beyond 2^53. */
export type Long = number | bigint;

export type Value = null | boolean | string | Long | Double | ValueList | ValueMap;
export interface ValueList extends ReadonlyArray<Value> {}
export interface ValueMap extends ReadonlyMap<string, Value> {}

export function isLong(value: Value): value is Long {
  return typeof value === "number" || typeof value === "bigint";
}

export function isList(value: Value): value is ValueList {
  return Array.isArray(value);
}

export function isMap(value: Value): value is ValueMap {
  return value instanceof Map;
}

/** Keeps the low 64 bits, as Java does on overflow. */
export function wrapLong(value: bigint): Long {
  const wrapped = BigInt.asIntN(64, value);
  return Number.isSafeInteger(Number(wrapped)) ? Number(wrapped) : wrapped;
}

/** Java's `Long.parseLong`: no spaces, no fraction and no overflow. */
export function parseLong(text: string): Long | undefined {
  if (!/^[-+]?\d+$/.test(text)) return undefined;
  if (text.length < 16) return Number(text) || 0;
  const digits = text.replace(/^([-+]?)0+(?=\d)/, "$1");
  if (digits.length > 20) return undefined;
  const whole = BigInt(digits);
  return whole === BigInt.asIntN(64, whole) ? wrapLong(whole) : undefined;
}
