import { parseUri, resolveUri } from "../storage/uri.ts";
import type { ActionElement, ActionHost, Attempt, Outcome } from "./attempt.ts";
import { elementsOf, fieldOf } from "./fields.ts";
import { deleteMatches } from "./fs-delete.ts";
import { failureOf } from "./fs-failure.ts";
import { homeOn, makeFolder, onNameNode, pathOf, requireAddresses } from "./fs-paths.ts";

/** Oozie's code for whatever fails in its launcher before the program starts. */
const LAUNCHER_FAILED = "JA018";

/** Undefined when all went well. The schemas put deletes before mkdirs, so it is safe to repeat. */
export async function runPrepare({ action }: Attempt, host: ActionHost): Promise<Outcome | undefined> {
  const commands = elementsOf(action, "prepare").flatMap(({ children }) => children);
  const written = fieldOf(action, "name-node");
  const nameNode = parseUri(written).scheme === undefined ? undefined : written;
  let command: ActionElement | undefined;
  try {
    requireAddresses(commands, nameNode, host);
    for (command of commands) {
      host.signal.throwIfAborted();
      const uri = onNameNode(pathOf(command), nameNode);
      if (command.name === "delete") await deleteMatches(uri, host, "nowhere");
      else await makeFolder(nameNode === undefined ? uri : resolveUri(homeOn(nameNode, host), uri), host);
    }
    return undefined;
  } catch (thrown) {
    const failure = failureOf(thrown, command);
    return failure.status === "ERROR" ? { ...failure, code: LAUNCHER_FAILED } : failure;
  }
}
