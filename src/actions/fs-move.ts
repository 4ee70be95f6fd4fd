import { javaTrim } from "../diagnostics/text.ts";
import { baseName, joinUri, parseUri, resolveUri } from "../storage/uri.ts";
import { type Command, fsError, matching, quoted, uriOf } from "./fs-paths.ts";

/** A target with no scheme lies on the source's file system. */
function targetOf(command: Command): string {
  const source = uriOf(command, "source");
  const written = javaTrim(command.element.attributes.target ?? "");
  if (!parseUri(written).path.startsWith("/"))
    throw fsError("FS011", command, `the target ${quoted(command, "target", written)} is relative`);
  const target = parseUri(written).scheme === undefined ? resolveUri(source, written) : uriOf(command, "target");
  const systemOf = (uri: string): string => command.host.storage.identify(resolveUri(uri, "/"));
  if (systemOf(source) !== systemOf(target))
    throw fsError("FS007", command, `"${target}" is not on the file system of "${source}"`);
  return target;
}

/** What the command will move. It changes nothing. */
export async function planMove(command: Command): Promise<string[]> {
  const [pattern, target] = [uriOf(command, "source"), targetOf(command)];
  const sources = await matching(command, pattern);
  if (sources.length === 0)
    throw fsError("FS006", command, `the source ${quoted(command, "source", pattern)} does not exist`);
  if (sources.length > 1 && !(await command.host.storage.status(target))?.isDirectory) {
    throw fsError(
      "FS012",
      command,
      `"${pattern}" matches ${sources.length} paths, and the target "${target}" is not a folder`,
    );
  }
  return sources;
}

/** `resumed`: some of the sources may have been moved already. */
export async function move(command: Command, sources: readonly string[], resumed: boolean): Promise<void> {
  const { storage, signal } = command.host;
  const target = targetOf(command);
  const hasArrived = async (source: string): Promise<boolean> =>
    !(await storage.status(source)) &&
    (await storage.status(sources.length > 1 ? joinUri(target, baseName(source)) : target)) !== undefined;
  for (const source of sources) {
    signal.throwIfAborted();
    if (resumed && (await hasArrived(source))) continue;
    if (await storage.rename(source, target)) continue;
    throw fsError(
      "FS008",
      command,
      `could not move "${source}" to "${target}": the target exists, lies inside the source, or has no parent folder`,
    );
  }
}
