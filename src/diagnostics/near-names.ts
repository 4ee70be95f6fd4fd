import { distance } from "fastest-levenshtein";

const fold = (name: string): string => name.toLowerCase().replace(/[-_.]/g, "");

/** The edit distance, with two letters that have changed places counted as one slip. */
function slips(one: string, other: string): number {
  const edits = distance(one, other);
  const letters = (name: string): string => [...name].sort().join("");
  return edits === 2 && letters(one) === letters(other) ? 1 : edits;
}

/** The candidate that `name` is most likely a slip for, if any is close. */
export function nearestName(name: string, candidates: Iterable<string>): string | undefined {
  const folded = fold(name);
  let best: string | undefined;
  let bestDistance = Math.min(3, Math.max(1, Math.floor(folded.length / 3))) + 1;
  // Any letter is one edit from any other.
  if (folded.length === 1) bestDistance = 1;
  for (const candidate of candidates) {
    const apart = slips(folded, fold(candidate));
    if (apart < bestDistance && candidate !== name) [best, bestDistance] = [candidate, apart];
  }
  return best;
}

export function didYouMean(name: string, candidates: Iterable<string>): string | undefined {
  const nearest = nearestName(name, candidates);
  return nearest === undefined ? undefined : `Did you mean "${nearest}"?`;
}
