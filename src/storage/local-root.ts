// Where the cluster's paths lie under `--local DIR`.
import { join } from "node:path";
import { type Storage, StorageError } from "./file-system.ts";
import { fileUri, parseUri, segmentsOf, type Uri } from "./uri.ts";

export const HDFS_SCHEMES: readonly string[] = ["hdfs", "webhdfs", "swebhdfs", "viewfs"];
export const S3_SCHEMES: readonly string[] = ["s3", "s3a", "s3n"];
const S3_FOLDER = ".s3";

const SCHEME = [...HDFS_SCHEMES, ...S3_SCHEMES].join("|");
// The path is only looked at, so that a URI inside it is found too.
const EMBEDDED_URI = new RegExp(
  `(?<![\\w+./])(?:${SCHEME}):(?://[\\w.:@%-]+|//(?=/)|(?=/[^/]))(?=([^\\s"',;]*))`,
  "gi",
);

/** The folder that stands for the root of this URI's file system, if it is one that `--local` replaces. */
export function standInFolder(localRoot: string, { scheme, authority }: Uri): string | undefined {
  if (scheme === undefined || HDFS_SCHEMES.includes(scheme)) return localRoot;
  if (!S3_SCHEMES.includes(scheme)) return undefined;
  const bucket = authority?.slice(authority.lastIndexOf("@") + 1) ?? "";
  if (!/^\w/.test(bucket)) throw new StorageError("invalid", `"${bucket}" is not the name of an S3 bucket`);
  return join(localRoot, S3_FOLDER, bucket);
}

/** The segments of the cluster's path for a local one, which must lie in `localRoot`. */
export function logicalSegments(localRoot: string, localPath: string): string[] {
  const segments = segmentsOf(localPath.slice(localRoot.length));
  return segments[0] === S3_FOLDER ? segments.slice(2) : segments;
}

export function refuseClimbing(uri: string, path: string): void {
  if (path === "/.." || path.startsWith("/../")) {
    throw new StorageError("invalid", `"${uri}" climbs above the root of its file system`, 'Remove the "..".');
  }
}

/**
 * Under `--local`, turns each HDFS or S3 URI in a program's argument into a `file:` one. Only the scheme and authority
 * change, so globs and whatever follows stay as written. Throws a StorageError for one that climbs out of the folder.
 */
export function rewriteUris(text: string, { localRoot }: Storage): string {
  if (localRoot === undefined) return text;
  return text.replace(EMBEDDED_URI, (origin: string, path: string): string => {
    refuseClimbing(origin + path, parseUri(origin + path).path);
    return fileUri(standInFolder(localRoot, parseUri(origin)) as string);
  });
}
