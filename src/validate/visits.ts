import { UNKNOWN, type Values } from "./values.ts";

/** How often a workflow is visited with values of its own. Callers that call each other could multiply without end. */
const MOST_DISTINCT_VISITS = 32;

/** Keeps a walk finite: a sub-workflow may call itself, with a counter that goes up each time. */
export class Visits {
  private readonly byPath = new Map<string, Values[]>();

  /** The values to visit a file with, or undefined if that would show nothing new. */
  next(path: string, values: Values, isRecursive: boolean): Values | undefined {
    const earlier = this.byPath.get(path) ?? [];
    const [first] = earlier;
    const isCrowded = earlier.length >= MOST_DISTINCT_VISITS;
    const chosen = first && (isRecursive || isCrowded) ? blurred(values, first) : values;
    if (earlier.length >= 2 * MOST_DISTINCT_VISITS || earlier.some((one) => isSame(one, chosen))) return undefined;
    this.byPath.set(path, [...earlier, chosen]);
    return chosen;
  }
}

/** With every value unknown that is not the same in both. */
function blurred(values: Values, other: Values): Values {
  const entries = Array.from(values.properties, ([name, value]): [string, string] => [
    name,
    (other.properties.get(name) ?? value) === value ? value : UNKNOWN,
  ]);
  return { ...values, properties: new Map(entries) };
}

function isSame(one: Values, other: Values): boolean {
  if (one.open !== other.open || one.properties.size !== other.properties.size) return false;
  for (const name of one.properties.keys()) if (other.properties.get(name) !== one.properties.get(name)) return false;
  return true;
}
