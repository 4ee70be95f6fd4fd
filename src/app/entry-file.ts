import { basename, dirname, join } from "node:path";
import { upwardFrom } from "../config/folders.ts";
import type { Settings } from "../config/settings.ts";
import type { JobKind } from "../definition/model.ts";
import { isWithin } from "../storage/uri.ts";
import {
  best,
  type FileIndex,
  foldersAround,
  isTooWide,
  probeSuffixes,
  type Root,
  sharedSuffix,
  stepsBetween,
} from "./file-index.ts";
import { defaultFileName } from "./kinds.ts";
import { type Disk, gitRootOf, isFile } from "./walk.ts";

const CONFIGURATION_FOLDER = /^(?:conf|configs?|configurations?|properties|envs?|environments)$/;
const LEVELS_ABOVE_A_GUESSED_ROOT = 2;

/** The checkout that holds a folder: its git root, else the settings file's folder, else the current folder. */
export function rootAround(folder: string, settings: Settings, disk?: Disk): Root {
  const gitRoot = gitRootOf(folder, disk);
  // A home folder under git holds dot files, and is no project.
  if (gitRoot && (!isTooWide(gitRoot) || gitRoot === settings.folder)) return { folder: gitRoot, marked: true };
  const inside = isWithin(folder, settings.folder);
  if (inside && settings.file) return { folder: settings.folder, marked: true };
  const guess = inside ? settings.folder : folder;
  const parent = dirname(guess);
  return { folder: CONFIGURATION_FOLDER.test(basename(guess)) && !isTooWide(parent) ? parent : guess, marked: false };
}

/**
 * The local files that may be the one at the application path of a job configuration in `folder`: those with the
 * longest matching suffix, and of them the nearest. More than one means that there is no telling.
 */
export function entryCandidates(path: string, folder: string, root: Root, index: FileIndex): string[] {
  const choose = (files: readonly string[]): string[] =>
    best(
      best(files, (file) => sharedSuffix(path, file)),
      (file) => -stepsBetween(folder, file),
    );
  const sharesFolder = (file: string): boolean => sharedSuffix(path, file) > 1;

  const probed = probeSuffixes(path, foldersAround(folder, root), index.disk);
  const name = basename(path);
  // Outside the checkout may lie the original of which this folder is a copy: one shared folder name is too little.
  const hasOwn = probed.includes(join(folder, name));
  const eligible = hasOwn
    ? probed.filter((file) => isWithin(file, root.folder) || sharedSuffix(path, file) > 2)
    : probed;
  if (eligible.some(sharesFolder)) return choose(eligible);

  const inRoot = new Set([...index.named(root, name), ...probed.filter((file) => isWithin(file, root.folder))]);
  if (inRoot.size > 0 || root.marked) return choose([...inRoot]);

  // Up there may be other projects, so a bare name is not enough.
  for (const above of upwardFrom(root.folder).slice(1, 1 + LEVELS_ABOVE_A_GUESSED_ROOT)) {
    const files = isTooWide(above) ? [] : index.named({ folder: above, marked: false }, name).filter(sharesFolder);
    if (files.length > 0) return choose(files);
  }
  return [];
}

/** Where the file would be, if the path names the application's own folder and a definition that it does not hold. */
export function misnamed(path: string, folder: string, kind: JobKind): string | undefined {
  const isThatFolder = basename(dirname(path)) === basename(folder) && isFile(join(folder, defaultFileName(kind)));
  return isThatFolder ? join(folder, basename(path)) : undefined;
}
