// <chmod>, <chgrp> and <setrep>.
import { javaTrim } from "../diagnostics/text.ts";
import { StorageError } from "../storage/file-system.ts";
import { childrenOf } from "../storage/glob.ts";
import { joinUri } from "../storage/uri.ts";
import { ActionError } from "./action-error.ts";
import type { ActionElement, ActionHost } from "./attempt.ts";
import { elementsOf } from "./fields.ts";
import { fullUri, matchesFor, pathOf } from "./fs-paths.ts";

const MAX_JAVA_SHORT = 32767;

export function chmod(command: ActionElement, nameNode: string | undefined, host: ActionHost): Promise<void> {
  const permissions = javaTrim(command.attributes.permissions ?? "");
  return changeAll(command, nameNode, host, (uri) => host.storage.setPermission(uri, parsePermissions(permissions)));
}

export function chgrp(command: ActionElement, nameNode: string | undefined, host: ActionHost): Promise<void> {
  return changeAll(command, nameNode, host, (uri) => host.storage.setGroup(uri, command.attributes.group ?? ""));
}

/** As in Oozie, this takes neither the action's name node nor a glob, and the cluster's refusal is no error. */
export async function setrep(command: ActionElement, host: ActionHost): Promise<void> {
  const [path, factor] = [pathOf(command), command.attributes["replication-factor"]];
  if (factor === undefined) return;
  if (!/^[+-]?\d+$/.test(factor) || Math.abs(Number(factor)) > MAX_JAVA_SHORT) {
    throw new ActionError("NumberFormatException", `"${factor}" is not a replication factor`);
  }
  const uri = fullUri(path, undefined);
  try {
    await host.storage.setReplication(uri, Number(factor));
  } catch (thrown) {
    if (!(thrown instanceof StorageError) || ["unavailable", "no-address"].includes(thrown.fault)) throw thrown;
    host.log(`<setrep> changed nothing: ${thrown.message}`);
  }
}

async function changeAll(
  command: ActionElement,
  nameNode: string | undefined,
  host: ActionHost,
  change: (uri: string) => Promise<void>,
): Promise<void> {
  const pattern = fullUri(pathOf(command), nameNode);
  const matches = await matchesFor(pattern, host);
  if (matches.length === 0) throw new ActionError("FS009", `nothing matches "${pattern}"`);
  const dirFiles = (command.attributes["dir-files"] ?? "true").toLowerCase() === "true";
  const recursive = elementsOf(command, "recursive").length > 0;

  // A folder comes after what it holds, as its new permissions may shut us out.
  const visit = async (uri: string, withChildren: boolean): Promise<void> => {
    for (const { name, isDirectory, isLink } of withChildren ? await childrenOf(host.storage, uri) : []) {
      if (!isLink) await visit(joinUri(uri, name), recursive && isDirectory);
    }
    host.signal.throwIfAborted();
    await change(uri);
  };
  for (const uri of matches) await visit(uri, dirFiles);
}

/** `755` or `-rwxr-xr-x`. */
function parsePermissions(text: string): number {
  if (/^[0-7]{3}$/.test(text)) return Number.parseInt(text, 8);
  if (text.length !== 10) {
    const code = text.length === 3 ? "NumberFormatException" : "FS010";
    throw new ActionError(code, `"${text}" is not a permission such as 755 or -rwxr-xr-x`);
  }
  const bits = [...text.slice(1)].map((letter) => ("-TS".includes(letter) ? 0 : 1));
  return Number.parseInt(`${/t$/i.test(text) ? 1 : 0}${bits.join("")}`, 2);
}
