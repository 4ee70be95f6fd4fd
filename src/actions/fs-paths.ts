// How the paths of <fs> and <prepare> commands become URIs.
import { homedir } from "node:os";
import { javaTrim } from "../diagnostics/text.ts";
import { glob } from "../storage/glob.ts";
import { fileUri, formatUri, parseUri, resolveUri } from "../storage/uri.ts";
import { ActionError } from "./action-error.ts";
import type { ActionElement, ActionHost } from "./attempt.ts";

export function pathOf(command: ActionElement, attribute: string = "path"): string {
  const path = javaTrim(command.attributes[attribute] ?? "");
  if (path === "") throw new ActionError("IllegalArgumentException", `the ${attribute} is empty`);
  return path;
}

/** Oozie's rule for `<fs>`: a path has a scheme, or it is absolute and the action has a name node. */
export function fullUri(path: string, nameNode: string | undefined): string {
  const parts = parseUri(path);
  if (parts.scheme === undefined && nameNode === undefined) {
    throw new ActionError("FS001", `"${path}" has no scheme, such as hdfs: or file:`);
  }
  if (parts.scheme === undefined && !parts.path.startsWith("/")) {
    throw new ActionError("FS011", `"${path}" is a relative path`);
  }
  return onNameNode(path, nameNode);
}

/** Fills in what the path does not say about its file system. */
export function onNameNode(path: string, nameNode: string | undefined): string {
  const [parts, base] = [parseUri(path), parseUri(nameNode ?? "")];
  const scheme = parts.scheme ?? base.scheme;
  if (scheme !== base.scheme || !parts.path.startsWith("/")) return formatUri(parts);
  return formatUri({ scheme, authority: parts.authority ?? base.authority, path: parts.path });
}

/** The user's folder on the file system of `uri`. Relative paths start there, and the trash lies in it. */
export function homeOn(uri: string, host: ActionHost): string {
  if (parseUri(uri).scheme !== "file") return resolveUri(uri, `/user/${host.user}`);
  return fileUri(host.localRoot ? `${host.localRoot}/user/${host.user}` : (host.environment.HOME ?? homedir()));
}

export function matchesFor(pattern: string, host: ActionHost): Promise<string[]> {
  return glob(host.storage, pattern, host.site.integer("oozie.action.fs.glob.max"));
}

/** So that two clusters with one address stop the action before its first command has acted on the wrong one. */
export function requireAddresses(
  commands: readonly ActionElement[],
  nameNode: string | undefined,
  host: ActionHost,
): void {
  for (const { attributes } of commands) {
    const uri = onNameNode(javaTrim(attributes.path ?? attributes.source ?? ""), nameNode);
    if (parseUri(uri).scheme === "hdfs") host.storage.requireAddress(uri);
  }
}

/** Something in the way is fine, even a file. */
export async function makeFolder(uri: string, { storage }: ActionHost): Promise<void> {
  if (!(await storage.status(uri))) await storage.mkdirs(uri);
}
