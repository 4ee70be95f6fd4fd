// The `<fs>` action. It runs inside the engine, so it keeps a record of how far it has come.
import { hasFault } from "../storage/file-system.ts";
import { ActionError } from "./action-error.ts";
import type { ActionHost, Attempt, Outcome } from "./attempt.ts";
import { chgrp, chmod, setrep } from "./fs-attributes.ts";
import { remove } from "./fs-delete.ts";
import { move, planMove } from "./fs-move.ts";
import { type Command, uriOf } from "./fs-paths.ts";

interface Progress {
  /** The index of the first command that may not be done. */
  readonly next: number;
  /** When that is a move which was begun: what it moves. */
  readonly sources?: readonly string[];
}

async function mkdir(command: Command): Promise<void> {
  const { storage } = command.host;
  const uri = uriOf(command);
  // As in Oozie, a file of that name will do.
  if (!(await storage.status(uri))) await storage.mkdirs(uri);
}

async function touchz(command: Command): Promise<void> {
  const { storage } = command.host;
  const uri = uriOf(command);
  const status = await storage.status(uri);
  if (status?.isDirectory) throw new ActionError("Exception", `touchz, "${uri}" is a folder`);
  if (status?.size) throw new ActionError("Exception", `touchz, "${uri}" is a file that is not empty`);
  await storage.write(uri, "");
}

export const SIMPLE_COMMANDS: ReadonlyMap<string, (command: Command) => Promise<void>> = new Map(
  Object.entries({ mkdir, touchz, chmod, chgrp, setrep, delete: remove }),
);

export async function runFs(attempt: Attempt, host: ActionHost): Promise<Outcome> {
  const elements = attempt.action.children.filter(({ name }) => name === "move" || SIMPLE_COMMANDS.has(name));
  const saved: Progress = attempt.checkpoint === undefined ? { next: 0 } : JSON.parse(attempt.checkpoint);
  const save = (progress: Progress): Promise<void> => host.saveCheckpoint(JSON.stringify(progress));

  for (const [index, element] of elements.entries()) {
    if (index < saved.next) continue;
    host.signal.throwIfAborted();
    const command: Command = { element, attempt, host };
    const simple = SIMPLE_COMMANDS.get(element.name);
    try {
      if (simple) {
        await simple(command);
      } else {
        const begun = index === saved.next ? saved.sources : undefined;
        const sources = begun ?? (await planMove(command));
        // Repeating what came before a move could delete the only copy.
        if (!begun) await save({ next: index, sources });
        await move(command, sources, begun !== undefined);
      }
    } catch (thrown) {
      throw withOozieCode(thrown);
    }
    // Repeating a move or a delete could take what the commands after it make.
    if ((!simple || element.name === "delete") && index + 1 < elements.length) await save({ next: index + 1 });
  }
  return { status: "OK" };
}

function withOozieCode(thrown: unknown): unknown {
  if (hasFault(thrown, "denied")) return new ActionError("FS014", `FS014: ${(thrown as Error).message}`);
  return hasFault(thrown, "already-exists")
    ? new ActionError("FileAlreadyExistsException", (thrown as Error).message)
    : thrown;
}
