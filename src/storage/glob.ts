import { type FileStatus, hasFault, type Storage, StorageError } from "./file-system.ts";
import { hasGlobSyntax, parseGlob, type Segment } from "./glob-pattern.ts";
import { formatUri, joinUri, parseUri } from "./uri.ts";

export class TooManyMatches extends StorageError {
  constructor(pattern: string, limit: number) {
    const hint = "Narrow it, or raise oozie.action.fs.glob.max in the site settings.";
    super("invalid", `"${pattern}" matches more than ${limit} paths`, hint);
  }
}

/** The URIs that exist and match, sorted. They are plain names, not patterns. More than `limit` is TooManyMatches. */
export async function glob(storage: Storage, pattern: string, limit: number): Promise<string[]> {
  const found = new Set<string>();
  for await (const uri of matchesOf(storage, pattern)) {
    if (found.add(uri).size > limit) throw new TooManyMatches(pattern, limit);
  }
  return [...found].sort();
}

/** Looks no further than its reader does. */
export async function* matchesOf(storage: Storage, pattern: string): AsyncGenerator<string> {
  const parts = parseUri(pattern);
  if (!hasGlobSyntax(parts.path)) {
    if (await storage.status(pattern)) yield formatUri(parts);
    return;
  }
  const root = formatUri({ ...parts, path: parts.path.startsWith("/") ? "/" : "." });
  for (const segments of parseGlob(parts.path)) yield* matchesBelow(storage, root, segments);
}

async function* matchesBelow(storage: Storage, base: string, segments: readonly Segment[]): AsyncGenerator<string> {
  const wildAt = segments.findIndex((segment) => typeof segment !== "string");
  const folder = joinUri(base, segments.slice(0, wildAt < 0 ? undefined : wildAt).join("/"));
  const [matches, ...rest] = wildAt < 0 ? [] : segments.slice(wildAt);
  if (typeof matches !== "function") {
    if (await storage.status(folder)) yield folder;
    return;
  }
  for (const { name, isDirectory } of await childrenOf(storage, folder)) {
    if (!matches(name)) continue;
    if (rest.length === 0) yield joinUri(folder, name);
    else if (isDirectory) yield* matchesBelow(storage, joinUri(folder, name), rest);
  }
}

/** Empty for a file and for a path that is absent. */
export async function childrenOf(storage: Storage, uri: string): Promise<FileStatus[]> {
  try {
    const entries = await storage.list(uri);
    // A file lists as itself, which looks just like a folder with one file in it.
    const mayBeFile = entries.length === 1 && !entries[0]?.isDirectory;
    return mayBeFile && !(await storage.status(uri))?.isDirectory ? [] : entries;
  } catch (thrown) {
    if (hasFault(thrown, "not-found")) return [];
    throw thrown;
  }
}
