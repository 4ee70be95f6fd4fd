// URIs as Hadoop's Path reads them: nothing is percent-encoded, and "?" and "#" are ordinary characters.

export interface Uri {
  /** In lower case. */
  readonly scheme?: string;
  /** Absent when empty, as in `hdfs:///x`. */
  readonly authority?: string;
  /** With no `.`, doubled `/` or `/` at the end, and `..` only where it leads out of the path. */
  readonly path: string;
}

const PARTS = /^(?:([a-z][a-z0-9+.-]*):)?(?:\/\/([^/]*))?(.*)$/is;
const UNTIDY = /\/\/|(?:^|\/)\.\.?(?:\/|$)|.\/$/;

export function parseUri(uri: string): Uri {
  const [, scheme, authority, path = ""] = PARTS.exec(uri) as RegExpExecArray;
  return {
    scheme: scheme?.toLowerCase(),
    authority: authority || undefined,
    path: authority !== undefined && path === "" ? "/" : tidy(path),
  };
}

export function formatUri({ scheme, authority, path }: Uri): string {
  if (scheme === undefined) return authority === undefined ? path : `//${authority}${path}`;
  return path.startsWith("/") ? `${scheme}://${authority ?? ""}${path}` : `${scheme}:${path}`;
}

/** `name` below `base`, which keeps its spelling. */
export function joinUri(base: string, name: string): string {
  if (name === "" || base === "") return base + name;
  return `${base.endsWith("/") ? base : `${base}/`}${name.replace(/^\/+/, "")}`;
}

/** The parent of a root is that root. */
export function parentUri(uri: string): string {
  const parts = parseUri(uri);
  return parts.path === "/" ? formatUri(parts) : formatUri({ ...parts, path: tidy(`${parts.path || "."}/..`) });
}

/** The last segment, or "" for a root. */
export function baseName(uri: string): string {
  const { path } = parseUri(uri);
  return path.slice(path.lastIndexOf("/") + 1);
}

/** A reference takes what it lacks from the folder: its file system, and its path too if it is relative. */
export function resolveUri(baseFolder: string, reference: string): string {
  const [base, parts] = [parseUri(baseFolder), parseUri(reference)];
  if (parts.scheme !== undefined) return formatUri(parts);
  const path = parts.path.startsWith("/") ? parts.path : tidy(joinUri(base.path, parts.path));
  return formatUri({ scheme: base.scheme, authority: parts.authority ?? base.authority, path });
}

/** `localPath` must be absolute. */
export function fileUri(localPath: string): string {
  return `file://${localPath}`;
}

export function segmentsOf(path: string): string[] {
  return path.split("/").filter(Boolean);
}

/** Whether `inner` is `outer` or lies below it. Both must be spelled alike, as `Storage.identify` does. */
export function isWithin(inner: string, outer: string): boolean {
  return inner === outer || inner.startsWith(outer.endsWith("/") ? outer : `${outer}/`);
}

/** Whether one of them is the other or lies below it. */
export function overlap(a: string, b: string): boolean {
  return isWithin(a, b) || isWithin(b, a);
}

/** Unlike POSIX this keeps a `..` above the root, so that such a path can be refused. */
function tidy(path: string): string {
  if (!UNTIDY.test(path)) return path;
  const kept: string[] = [];
  for (const segment of segmentsOf(path)) {
    if (segment === ".." && kept.length > 0 && kept.at(-1) !== "..") kept.pop();
    else if (segment !== ".") kept.push(segment);
  }
  return path.startsWith("/") ? `/${kept.join("/")}` : kept.join("/") || ".";
}
