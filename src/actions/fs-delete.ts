import { DeleteGuard } from "../storage/delete-guard.ts";
import { hasGlobSyntax } from "../storage/glob-pattern.ts";
import { isWithin, joinUri, parentUri, parseUri } from "../storage/uri.ts";
import { ActionError } from "./action-error.ts";
import type { ActionHost } from "./attempt.ts";
import { homeOn, matchesFor } from "./fs-paths.ts";

/** Deletes what the pattern matches, or nothing at all if the guard objects to any of it. */
export async function deleteMatches(pattern: string, host: ActionHost, to: "nowhere" | "trash"): Promise<void> {
  const guard = new DeleteGuard(host.storage, host.protectedFolders, host.stateFolder);
  const judge = async (uri: string): Promise<void> => {
    const objection = await guard.objection(uri);
    if (objection) throw new ActionError("FS005", `refused to delete "${uri}": ${objection}`);
  };

  // A plain path is judged even when it is absent, so that the mistake shows on the first run.
  const { path } = parseUri(pattern);
  const isPlain = !hasGlobSyntax(path) || !path.startsWith("/");
  if (isPlain) await judge(pattern);
  const matches = await matchesFor(pattern, host);
  if (!isPlain) for (const uri of matches) await judge(uri);

  for (const uri of matches) {
    host.signal.throwIfAborted();
    if (to === "trash") await moveToTrash(uri, host);
    else await host.storage.remove(uri);
  }
  if (matches.length > 0) {
    const what = isPlain ? pattern : `${matches.length} matching ${pattern}`;
    host.log(to === "trash" ? `moved ${what} to the trash` : `deleted ${what}`);
  }
}

/** To where Hadoop puts it, so that the cluster's own cleaning finds it. */
async function moveToTrash(uri: string, host: ActionHost): Promise<void> {
  const { storage } = host;
  const trash = joinUri(homeOn(uri, host), ".Trash");
  if (isWithin(storage.identify(uri), storage.identify(trash))) {
    throw new ActionError("FS005", `"${uri}" is in the trash already`);
  }
  if (!(await storage.status(trash))) {
    await storage.mkdirs(trash);
    await storage.setPermission(trash, 0o700);
  }
  const place = joinUri(trash, `Current${parseUri(uri).path}`);
  let target = place;
  for (let copy = 1; await storage.status(target); copy++) target = `${place}.${copy}`;
  await storage.mkdirs(parentUri(target));
  // An earlier match may have taken this one with it.
  if ((await storage.rename(uri, target)) || !(await storage.status(uri))) return;
  throw new ActionError("FS005", `could not move "${uri}" to the trash at "${target}"`);
}
