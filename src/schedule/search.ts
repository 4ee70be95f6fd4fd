// Looks at the data for the instances of one input.
import { type Instant, MINUTE } from "../time/instant.ts";
import { describeLookup, type Lookup } from "./instance-calls.ts";
import type { Exists, Instance, ResolvedDataset } from "./schedule.ts";

/** How many of the absent instances that a lookup met first are watched until it looks again. */
const WATCHED = 3;
/** A lookup that fails rests this long for each request that it made: ten requests a second, taken over time. */
const REST_PER_REQUEST = 100;

export interface Search {
  readonly complete: boolean;
  readonly found: readonly Instance[];
  readonly missing: readonly string[];
  readonly watch: readonly string[];
  readonly recheckAt?: Instant;
}

const flagsOf = (instances: readonly Instance[]): string[] => instances.map(({ flag }) => flag);

/** Each of `wanted` is met by the first of its alternatives that exists. It goes past a gap only if `exhaustive`. */
export async function searchFixed(
  wanted: readonly (readonly Instance[])[],
  exists: Exists,
  exhaustive: boolean,
): Promise<Search> {
  const found: Instance[] = [];
  const absent: string[] = [];
  for (const [index, alternatives] of wanted.entries()) {
    const before = found.length;
    for (const instance of alternatives) {
      if (found.length === before && (await exists(instance.flag))) found.push(instance);
    }
    if (found.length > before) continue;
    absent.push(...flagsOf(alternatives));
    if (!exhaustive) return { complete: false, found, missing: flagsOf(wanted.slice(index).flat()), watch: absent };
  }
  return { complete: absent.length === 0, found, missing: absent, watch: absent };
}

/** `latest` goes back from the instance at `origin`, and `future` forward. Both count only those that exist. */
export async function searchLookup(
  lookup: Lookup,
  dataset: ResolvedDataset,
  origin: Instant,
  exists: Exists,
  now: Instant,
): Promise<Search> {
  const { series } = dataset;
  const step = lookup.direction === "latest" ? -1 : 1;
  const [skipped, last] = step < 0 ? [-lookup.to, -lookup.from] : [lookup.from, lookup.to];
  const start = series.current(origin)?.index ?? -1;
  const present: Instance[] = [];
  const absent = new Set<string>();
  let looks = 0;
  for (let index = start; index >= 0 && looks <= lookup.reach && present.length <= last; index += step, looks++) {
    const instance = dataset.instanceAt(series.at(index));
    if (await exists(instance.flag)) present.push(instance);
    else if (absent.size < WATCHED) absent.add(instance.flag);
  }
  const found = present.slice(skipped);
  if (present.length > last) return { complete: true, found, missing: [], watch: [] };
  const recheckAt = now + Math.max(MINUTE, looks * REST_PER_REQUEST);
  return { complete: false, found, missing: [describeLookup(lookup)], watch: [...absent], recheckAt };
}
