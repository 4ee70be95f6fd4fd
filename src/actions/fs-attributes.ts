// chmod, chgrp and setrep.
import { javaTrim } from "../diagnostics/text.ts";
import { childrenOf } from "../storage/glob.ts";
import { joinUri } from "../storage/uri.ts";
import { ActionError } from "./action-error.ts";
import { elementsOf } from "./fields.ts";
import { type Command, fsError, matching, quoted, uriOf } from "./fs-paths.ts";

export function chmod(command: Command): Promise<void> {
  return applyToEach(command, (uri) => command.host.storage.setPermission(uri, permissionOf(command)));
}

export function chgrp(command: Command): Promise<void> {
  return applyToEach(command, (uri) => command.host.storage.setGroup(uri, command.element.attributes.group ?? ""));
}

/** As in Oozie, anything but a file is passed over. */
export async function setrep(command: Command): Promise<void> {
  const { storage } = command.host;
  const factor = command.element.attributes["replication-factor"];
  if (factor === undefined) return;
  const uri = uriOf(command);
  if ((await storage.status(uri))?.isDirectory === false) await storage.setReplication(uri, Number(factor));
}

function permissionOf(command: Command): number {
  const text = javaTrim(command.element.attributes.permissions ?? "");
  if (/^[0-7]{3}$/.test(text)) return Number.parseInt(text, 8);
  const problem = `"${text}" is not a permission. Write it like 755 or -rwxr-xr-x`;
  // Oozie's code for it is the name of the Java exception.
  if (text.length === 3) throw new ActionError("NumberFormatException", `chmod, ${problem}`);
  if (text.length !== 10) throw fsError("FS010", command, problem);
  const bits = Number.parseInt(
    text
      .slice(1)
      .replace(/[^-TS]/g, "1")
      .replace(/\D/g, "0"),
    2,
  );
  return bits + (/t$/i.test(text) ? 0o1000 : 0);
}

async function applyToEach(command: Command, apply: (uri: string) => Promise<void>): Promise<void> {
  const { element, host } = command;
  const pattern = uriOf(command);
  const matches = await matching(command, pattern);
  if (matches.length === 0) throw fsError("FS009", command, `nothing matches ${quoted(command, "path", pattern)}`);
  const withContents = (element.attributes["dir-files"] ?? "true").toLowerCase() === "true";
  const levels = !withContents ? 0 : elementsOf(element, "recursive").length > 0 ? Number.POSITIVE_INFINITY : 1;

  // Contents first, since the change may take away the right to list them.
  const visit = async (uri: string, below: number): Promise<void> => {
    host.signal.throwIfAborted();
    for (const { name, isDirectory, isLink } of below > 0 ? await childrenOf(host.storage, uri) : []) {
      // A link may lead anywhere, and only what was named is to change.
      if (!isLink) await visit(joinUri(uri, name), isDirectory ? below - 1 : 0);
    }
    await apply(uri);
  };
  for (const uri of matches) await visit(uri, levels);
}
