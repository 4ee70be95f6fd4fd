import { homedir } from "node:os";
import { DeleteGuard } from "../storage/delete-guard.ts";
import { hasGlobSyntax } from "../storage/glob-pattern.ts";
import { fileUri, joinUri, parentUri, parseUri, resolveUri } from "../storage/uri.ts";
import { type Command, fsError, matching, quoted, uriOf } from "./fs-paths.ts";

export async function remove(command: Command): Promise<void> {
  const { storage, protectedFolders, stateFolder, signal } = command.host;
  const pattern = uriOf(command);
  const matches = await matching(command, pattern);
  const guard = new DeleteGuard(storage, protectedFolders, stateFolder);
  // Every match is judged before any is deleted.
  for (const uri of hasGlobSyntax(parseUri(pattern).path) ? matches : [pattern]) {
    const objection = await guard.objection(uri);
    if (objection) throw fsError("FS005", command, `refused for ${quoted(command, "path", uri)}: ${objection}`);
  }
  for (const uri of matches) {
    signal.throwIfAborted();
    await (command.element.attributes["skip-trash"] === "false" ? moveToTrash(command, uri) : storage.remove(uri));
  }
}

/** Where Hadoop's own trash puts it, so that the cluster empties it in due course. */
async function moveToTrash(command: Command, uri: string): Promise<void> {
  const { storage, user, localRoot } = command.host;
  const onLocalDisk = storage.localPath(uri) !== undefined;
  const home = onLocalDisk
    ? fileUri(localRoot === undefined ? homedir() : `${localRoot}/user/${user}`)
    : resolveUri(uri, `/user/${user}`);
  let target = joinUri(home, `.Trash/Current${parseUri(uri).path}`);
  if (await storage.status(target)) target += `.${command.attempt.id.replaceAll(":", "")}`;
  await storage.mkdirs(parentUri(target));
  if (!(await storage.rename(uri, target)))
    throw fsError("FS005", command, `could not move "${uri}" to the trash at "${target}"`);
}
