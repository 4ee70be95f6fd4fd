import { dirname, join } from "node:path";
import type { Mapping } from "../config/settings-file.ts";
import { isWithin, parseUri, segmentsOf } from "../storage/uri.ts";
import { type Root, sharedSuffix } from "./file-index.ts";

/** What one file, known by its cluster path and its local one, says about the others. */
export interface Learned {
  /** The widest reading: all the folders that both paths end in are taken off. */
  readonly mapping: Mapping;
  /** Below this cluster path, a file that the checkout lacks is missing rather than someone else's. */
  readonly known: string;
  /** The top of the folders that both paths end in, if there are two or more: the checkout is deployed as it is. */
  readonly mirror?: Mapping;
}

/** Folders that everyone deploys into. */
const COMMON_GROUND = /^\/(?:tmp|(?:user|home)(?:\/[^/]+)?)?$/;

export function learnPrefix(clusterFile: string, localFile: string, root: Root): Learned {
  // From the file's own folder upward.
  const ladder: Mapping[] = [[dirname(clusterFile), dirname(localFile)]];
  for (let shared = sharedSuffix(clusterFile, localFile); shared > 1; shared--) {
    const [prefix, folder] = ladder.at(-1) as Mapping;
    if (root.marked && folder === root.folder) break;
    ladder.push([dirname(prefix), dirname(folder)]);
  }
  const [known] = ladder.findLast(([prefix]) => !COMMON_GROUND.test(prefix)) ?? (ladder[0] as Mapping);
  return { mapping: ladder.at(-1) as Mapping, known, mirror: ladder.length > 2 ? ladder.at(-2) : undefined };
}

/** The mapping with the longest prefix that covers the path. Scheme and authority do not count. */
export function longestMapping(mappings: readonly Mapping[], path: string): Mapping | undefined {
  return mappings
    .map(([prefix, folder]): Mapping => [parseUri(prefix).path, folder])
    .filter(([prefix]) => isWithin(path, prefix))
    .sort(([a], [b]) => segmentsOf(b).length - segmentsOf(a).length)[0];
}

export function applyMapping([prefix, folder]: Mapping, path: string): string | undefined {
  return isWithin(path, prefix) ? join(folder, path.slice(prefix.length)) : undefined;
}
