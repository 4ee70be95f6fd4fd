import { parseUri } from "../storage/uri.ts";
import { ActionError } from "./action-error.ts";
import type { ActionElement, ActionHost, Attempt, Outcome } from "./attempt.ts";
import { fieldsOf } from "./fields.ts";
import { chgrp, chmod, setrep } from "./fs-attributes.ts";
import { deleteMatches } from "./fs-delete.ts";
import { failureOf } from "./fs-failure.ts";
import { carryOut, type Move, planMove } from "./fs-move.ts";
import { fullUri, makeFolder, pathOf, requireAddresses } from "./fs-paths.ts";

type Run = (command: ActionElement, nameNode: string | undefined, host: ActionHost) => Promise<void>;

/** Every command but `<move>`. Each of these can be repeated at once with the same result. */
const REPEATABLE: ReadonlyMap<string, Run> = new Map<string, Run>([
  ["mkdir", (command, nameNode, host) => makeFolder(fullUri(pathOf(command), nameNode), host)],
  ["touchz", (command, nameNode, host) => touchz(fullUri(pathOf(command), nameNode), host)],
  [
    "delete",
    (command, nameNode, host) =>
      deleteMatches(fullUri(pathOf(command), nameNode), host, usesTrash(command) ? "trash" : "nowhere"),
  ],
  ["chmod", chmod],
  ["chgrp", chgrp],
  ["setrep", (command, _nameNode, host) => setrep(command, host)],
]);

/** The commands before `next` are done. With `move`, the one at `next` has begun. */
interface Progress {
  readonly next: number;
  readonly move?: Move;
}

export async function runFs({ action, checkpoint }: Attempt, host: ActionHost): Promise<Outcome> {
  const commands = action.children.filter(({ name }) => name === "move" || REPEATABLE.has(name));
  const start: Progress = checkpoint === undefined ? { next: 0 } : JSON.parse(checkpoint);
  const save = (progress: Progress): Promise<void> => host.saveCheckpoint(JSON.stringify(progress));
  let command: ActionElement | undefined;
  try {
    const nameNode = nameNodeOf(action);
    requireAddresses(commands, nameNode, host);
    for (let next = start.next; next < commands.length; next++) {
      host.signal.throwIfAborted();
      const previous = command;
      command = commands[next] as ActionElement;
      const run = REPEATABLE.get(command.name);
      if (run) {
        if (previous && !canBeReplayedTogether(previous, command)) await save({ next });
        await run(command, nameNode, host);
        continue;
      }
      const begun = next === start.next ? start.move : undefined;
      const move = begun ?? (await planMove(command, nameNode, host));
      if (!begun) await save({ next, move });
      await carryOut(move, begun !== undefined, host);
    }
    return { status: "OK", externalId: "-" };
  } catch (thrown) {
    return { ...failureOf(thrown, command), externalId: "-" };
  }
}

/**
 * Deletes followed by creations end the same from any point, so the usual action needs no checkpoint. Other orders do
 * not: after `<chmod x/><delete x/>`, the chmod would fail.
 */
function canBeReplayedTogether(first: ActionElement, second: ActionElement): boolean {
  const deletes = (command: ActionElement): boolean => command.name === "delete" && !usesTrash(command);
  const creates = ({ name }: ActionElement): boolean => name === "mkdir" || name === "touchz" || name === "setrep";
  return deletes(first) ? deletes(second) || creates(second) : creates(first) && creates(second);
}

function usesTrash(command: ActionElement): boolean {
  return command.attributes["skip-trash"] === "false";
}

function nameNodeOf(action: ActionElement): string | undefined {
  const [nameNode] = fieldsOf(action, "name-node");
  if (nameNode === undefined || parseUri(nameNode).scheme !== undefined) return nameNode;
  if (nameNode === "") throw new ActionError("IllegalArgumentException", "the <name-node> is empty");
  throw new ActionError("FS001", `the <name-node> "${nameNode}" has no scheme, such as hdfs:`);
}

async function touchz(uri: string, { storage }: ActionHost): Promise<void> {
  const status = await storage.status(uri);
  // Oozie's code here is the name of Java's plainest exception.
  if (status?.isDirectory) throw new ActionError("Exception", `"${uri}" is a directory`);
  if (status?.size) throw new ActionError("Exception", `"${uri}" is a file that is not empty`);
  await storage.write(uri, "");
}
