import { formatUri, parentUri, parseUri, resolveUri } from "../storage/uri.ts";
import { ActionError } from "./action-error.ts";
import type { ActionElement, ActionHost } from "./attempt.ts";
import { fullUri, homeOn, matchesFor, onNameNode, pathOf } from "./fs-paths.ts";

/** A move whose sources have been found. Plain data, saved before anything is moved. */
export interface Move {
  readonly sources: readonly string[];
  readonly target: string;
}

/** Changes nothing. */
export async function planMove(command: ActionElement, nameNode: string | undefined, host: ActionHost): Promise<Move> {
  const [sourcePath, targetPath] = [pathOf(command, "source"), pathOf(command, "target")];
  const source = fullUri(sourcePath, nameNode);
  const target = parseUri(targetPath).scheme
    ? onNameNode(targetPath, nameNode)
    : resolveUri(homeOn(source, host), targetPath);
  if (rootOf(source) !== rootOf(target)) {
    throw new ActionError("FS007", `"${target}" is not on the same file system as "${source}"`);
  }
  const sources = await matchesFor(source, host);
  if (sources.length === 0) throw new ActionError("FS006", `the source "${source}" does not exist`);
  if (sources.length > 1 && !(await host.storage.status(target))?.isDirectory) {
    throw new ActionError("FS012", `${sources.length} paths match "${source}", but "${target}" is not a folder`);
  }
  return { sources, target };
}

/** When it was `begun` before, a source that has gone while the target is there has been moved. */
export async function carryOut({ sources, target }: Move, begun: boolean, host: ActionHost): Promise<void> {
  const { storage } = host;
  for (const source of sources) {
    host.signal.throwIfAborted();
    if (await storage.rename(source, target)) continue;
    const [gone, taken] = [!(await storage.status(source)), await storage.status(target)];
    if (begun && gone && taken) continue;
    let reason = "the target is inside the source, or already holds that name";
    if (gone) reason = "the source has gone";
    else if (taken && !taken.isDirectory) reason = "the target exists";
    else if (!(await storage.status(parentUri(target)))?.isDirectory) reason = "the target's folder does not exist";
    throw new ActionError("FS008", `could not move "${source}" to "${target}": ${reason}`);
  }
}

function rootOf(uri: string): string {
  return formatUri({ ...parseUri(uri), path: "/" });
}
