// A run follows `latest` back to a dataset's first instance, which for an empty one takes a request for each.
import type { Lookup } from "../schedule/instance-calls.ts";
import type { Exists, ResolvedDataset } from "../schedule/schedule.ts";
import { type Search, searchLookup } from "../schedule/search.ts";
import type { Instant } from "../time/instant.ts";

/** Six weeks of hours. */
export const MOST_MISSES = 1_000;

export interface BoundedSearch extends Search {
  /** Every done flag that it met, also those that the lookup passes over. */
  readonly seen: readonly string[];
  /** The last flag that it asked for, if it stopped before a run would. */
  readonly stoppedAt?: string;
}

/** An absent folder answers for all the instances in it, so an empty year costs a few requests. */
export async function boundedSearch(
  lookup: Lookup,
  dataset: ResolvedDataset,
  origin: Instant,
  exists: Exists,
  now: Instant,
): Promise<BoundedSearch> {
  const seen: string[] = [];
  const misses = new Set<string>();
  let absentFolder: string | undefined;
  let stoppedAt: string | undefined;
  const ask: Exists = async (flag) => {
    if (stoppedAt || misses.has(flag) || (absentFolder && flag.startsWith(absentFolder))) return false;
    if (misses.size >= MOST_MISSES) {
      stoppedAt = [...misses].at(-1);
    } else if (await exists(flag)) {
      seen.push(flag);
      return true;
    } else {
      misses.add(flag);
      absentFolder = await highestAbsentFolder(flag, dataset, exists);
    }
    return false;
  };
  const search = await searchLookup(lookup, dataset, origin, ask, now);
  return { ...search, seen, stoppedAt };
}

/** Of the folders whose names hang on the time. It ends in a slash. */
async function highestAbsentFolder(
  flag: string,
  { uriTemplate, isHCatalog }: ResolvedDataset,
  exists: Exists,
): Promise<string | undefined> {
  const fixed = uriTemplate.indexOf("${");
  if (isHCatalog || fixed < 0) return undefined;
  let folder: string | undefined;
  for (let cut = flag.lastIndexOf("/"); cut > fixed; cut = flag.lastIndexOf("/", cut - 1)) {
    if (await exists(flag.slice(0, cut))) break;
    folder = flag.slice(0, cut + 1);
  }
  return folder;
}
