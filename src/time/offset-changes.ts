import { DAY, type Instant, MINUTE } from "./instant.ts";
import type { Zone } from "./zone.ts";

/** Beyond the last change that any zone has announced, so that its present rules hold. */
export const PRESENT_RULES: Instant = Date.UTC(2037, 0, 1);
/** No zone keeps its summer or winter time for less than this. */
export const SHORTEST_SEASON: number = 28 * DAY;
const LONGER_THAN_A_YEAR = 400 * DAY;

/** When the clocks of any of the zones change, after `from` and up to `until`, in order. */
export function* clockChanges(zones: readonly Zone[], from: Instant, until: Instant): Generator<Instant> {
  const upcoming = zones.map((zone) => nextChange(zone, from, until));
  for (let change = Math.min(...upcoming); change <= until; change = Math.min(...upcoming)) {
    yield change;
    for (const [index, zone] of zones.entries()) {
      if (upcoming[index] === change) upcoming[index] = nextChange(zone, change, until);
    }
  }
}

/** Infinity if there is none. */
function nextChange(zone: Zone, from: Instant, until: Instant): Instant {
  const offset = zone.offsetAt(from);
  // A year without a change under the present rules means that none will come.
  const last = Math.min(until, Math.max(from, PRESENT_RULES) + LONGER_THAN_A_YEAR);
  for (let checkpoint = from; checkpoint < last; checkpoint += SHORTEST_SEASON) {
    const next = Math.min(checkpoint + SHORTEST_SEASON, last);
    if (zone.offsetAt(next) === offset) continue;
    let [before, after] = [Math.floor(checkpoint / MINUTE), Math.ceil(next / MINUTE)];
    while (after - before > 1) {
      const middle = Math.floor((before + after) / 2);
      if (zone.offsetAt(middle * MINUTE) === offset) before = middle;
      else after = middle;
    }
    return after * MINUTE;
  }
  return Number.POSITIVE_INFINITY;
}
