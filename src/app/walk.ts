import { type Dirent, existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import ignore, { type Ignore } from "ignore";
import { upwardFrom } from "../config/folders.ts";
import { errnoOf } from "../diagnostics/failures.ts";
import { nearestName } from "../diagnostics/near-names.ts";
import { memoize } from "../el/memoize.ts";

interface IgnoreFile {
  /** The length of the part of a path that its patterns do not see. */
  readonly skip: number;
  readonly patterns: Ignore;
}

/** A file or a link to one. Any path that cannot be looked at is none. */
export function isFile(path: string): boolean {
  return existsSync(path) && statSync(path).isFile();
}

export interface Disk {
  readonly exists: (path: string) => boolean;
  readonly isFile: (path: string) => boolean;
}

export const LIVE_DISK: Disk = { exists: existsSync, isFile };

/** Looks at each path once, so it must not outlive one pass over the files. */
export function rememberingDisk(): Disk {
  return { exists: memoize(LIVE_DISK.exists), isFile: memoize(LIVE_DISK.isFile) };
}

export function isFolder(path: string): boolean {
  return existsSync(path) && statSync(path).isDirectory();
}

/** What a path that leads nowhere may be a slip for: one of its names differs a little from one that is there. */
export function nearFile(path: string): string | undefined {
  const absent = upwardFrom(path).findLast((above) => !existsSync(above));
  if (absent === undefined || !isFolder(dirname(absent))) return undefined;
  const meant = (name: string): string => join(dirname(absent), name, path.slice(absent.length));
  const names = entriesOf(dirname(absent)).map(({ name }) => name);
  const near = nearestName(basename(absent), names);
  return near !== undefined && isFile(meant(near)) ? meant(near) : undefined;
}

export function gitRootOf(folder: string, disk: Disk = LIVE_DISK): string | undefined {
  return upwardFrom(folder).find((candidate) => disk.exists(join(candidate, ".git")));
}

/**
 * The absolute path of every file below the folder, in a stable order. It passes over hidden folders, node_modules,
 * links to folders and what git ignores. Undefined as soon as more than `limit` names have been seen.
 */
export function walkFiles(folder: string): string[];
export function walkFiles(folder: string, limit: number): string[] | undefined;
export function walkFiles(folder: string, limit: number = Number.POSITIVE_INFINITY): string[] | undefined {
  return walk(folder, limit)?.files;
}

/** The folder and those below it that `walkFiles` looks in, empty ones too. */
export function walkFolders(folder: string): string[] {
  return walk(folder, Number.POSITIVE_INFINITY)?.folders ?? [];
}

function walk(folder: string, limit: number): { files: string[]; folders: string[] } | undefined {
  const files: string[] = [];
  const folders: string[] = [];
  let seen = 0;
  const visit = (current: string, inherited: readonly IgnoreFile[]): void => {
    folders.push(current);
    const entries = entriesOf(current);
    seen += entries.length;
    const hasOwn = entries.some(({ name }) => name === ".gitignore");
    const rules = hasOwn ? [...inherited, ...ignoreFile(current, ".gitignore")] : inherited;
    for (const entry of entries) {
      if (seen > limit) return;
      const path = join(current, entry.name);
      if (entry.isDirectory()) {
        const hidden = entry.name.startsWith(".") || entry.name === "node_modules";
        if (!hidden && !isIgnored(`${path}/`, rules)) visit(path, rules);
      } else if ((entry.isFile() || isFile(path)) && !isIgnored(path, rules)) {
        files.push(path);
      }
    }
  };
  visit(folder, rulesAbove(folder));
  return seen > limit ? undefined : { files, folders };
}

function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1));
  } catch (thrown) {
    if (["EACCES", "EPERM", "ENOENT"].includes(errnoOf(thrown) ?? "")) return [];
    throw thrown;
  }
}

/** A folder that was asked for by name is walked even if git ignores it. */
function rulesAbove(folder: string): IgnoreFile[] {
  const root = gitRootOf(folder);
  if (!root) return [];
  const above = upwardFrom(folder).filter((parent) => parent !== folder && parent.length >= root.length);
  const rules = [
    ...ignoreFile(root, ".git/info/exclude"),
    ...above.reverse().flatMap((parent) => ignoreFile(parent, ".gitignore")),
  ];
  return folder !== root && isIgnored(`${folder}/`, rules) ? [] : rules;
}

function ignoreFile(folder: string, name: string): IgnoreFile[] {
  const path = join(folder, name);
  if (!isFile(path)) return [];
  const patterns = ignore({ ignorecase: false, allowRelativePaths: true }).add(readFileSync(path, "utf8"));
  return [{ skip: join(folder, "/").length, patterns }];
}

/** The deepest file that has a view on the path decides. */
function isIgnored(path: string, rules: readonly IgnoreFile[]): boolean {
  return rules.reduce((verdict, { skip, patterns }) => {
    const { ignored, unignored } = patterns.test(path.slice(skip));
    return ignored || (verdict && !unignored);
  }, false);
}
