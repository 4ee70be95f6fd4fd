import { distance } from "fastest-levenshtein";

const fold = (name: string): string => name.toLowerCase().replace(/[-_.]/g, "");

/** The candidate that `name` is most likely a slip for, if any is close. */
export function nearestName(name: string, candidates: Iterable<string>): string | undefined {
  const folded = fold(name);
  let best: string | undefined;
  let bestDistance = Math.min(3, Math.max(1, Math.floor(folded.length / 3))) + 1;
  for (const candidate of candidates) {
    const apart = distance(folded, fold(candidate));
    if (apart < bestDistance && candidate !== name) [best, bestDistance] = [candidate, apart];
  }
  return best;
}

export function didYouMean(name: string, candidates: Iterable<string>): string | undefined {
  const nearest = nearestName(name, candidates);
  return nearest === undefined ? undefined : `Did you mean "${nearest}"?`;
}
