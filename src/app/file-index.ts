import { homedir } from "node:os";
import { basename, dirname, join } from "node:path";
import { upwardFrom } from "../config/folders.ts";
import { isWithin, segmentsOf } from "../storage/uri.ts";
import { type Disk, LIVE_DISK, walkFiles } from "./walk.ts";

/** Where a checkout begins. */
export interface Root {
  readonly folder: string;
  /** By `.git` or a settings file. Otherwise it is a guess, and the checkout may begin higher up. */
  readonly marked: boolean;
}

// A folder that holds more names than this is not searched: a part of an index cannot say that a name is unique.
const MARKED_LIMIT = 300_000;
const UNMARKED_LIMIT = 10_000;

/** Finds files by name. It walks a root on the first question about it, so many applications should share one. */
export class FileIndex {
  private readonly roots = new Map<string, Map<string, string[]>>();

  constructor(readonly disk: Disk = LIVE_DISK) {}

  named(root: Root, name: string): readonly string[] {
    if (!this.roots.has(root.folder)) {
      this.add(root.folder, walkFiles(root.folder, root.marked ? MARKED_LIMIT : UNMARKED_LIMIT) ?? []);
    }
    return this.roots.get(root.folder)?.get(name) ?? [];
  }

  /** For a caller that has walked the folder already. */
  add(folder: string, files: readonly string[]): void {
    const byName = new Map<string, string[]>();
    for (const file of files) {
      const name = basename(file);
      if (!byName.get(name)?.push(file)) byName.set(name, [file]);
    }
    this.roots.set(folder, byName);
  }
}

/** A folder that holds unrelated things: the home folder, all above it, and the likes of /tmp. */
export function isTooWide(folder: string): boolean {
  return segmentsOf(folder).length < 2 || isWithin(homedir(), folder);
}

/** `start` and the folders above it that may still be part of the checkout. */
export function foldersAround(start: string, root: Root): string[] {
  return upwardFrom(start).filter(
    (folder) => folder === start || isWithin(folder, root.folder) || (!root.marked && !isTooWide(folder)),
  );
}

/** The files that some end of `path` names, seen from any of the folders. It costs no walk. */
export function probeSuffixes(path: string, folders: readonly string[], disk: Disk): string[] {
  const segments = segmentsOf(path);
  const files = new Set<string>();
  for (const folder of folders) {
    segments.forEach((first, from) => {
      // Applications share the folders above them and the start of their paths, so this is the question that repeats.
      if (!disk.exists(`${folder}/${first}`)) return;
      const suffix = segments.slice(from).join("/");
      if (!suffix.includes("../")) files.add(join(folder, suffix));
    });
  }
  return [...files].filter(disk.isFile);
}

/** How many segments the two paths share at their end. */
export function sharedSuffix(one: string, other: string): number {
  const [a, b] = [segmentsOf(one), segmentsOf(other)];
  let shared = 0;
  while (shared < a.length && a.at(-1 - shared) === b.at(-1 - shared)) shared++;
  return shared;
}

/** The steps up and down from a folder to a file. Going up counts for more, so what lies below is nearest. */
export function stepsBetween(folder: string, file: string): number {
  const up = upwardFrom(folder).findIndex((above) => isWithin(file, above));
  const down = segmentsOf(dirname(file)).length - (segmentsOf(folder).length - up);
  return up * 100 + down;
}

/** The items with the highest score. */
export function best<T>(items: readonly T[], score: (item: T) => number): T[] {
  const scores = items.map(score);
  const highest = scores.reduce((a, b) => Math.max(a, b), Number.NEGATIVE_INFINITY);
  return items.filter((_, at) => scores[at] === highest);
}
