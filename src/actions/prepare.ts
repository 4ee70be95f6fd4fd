import type { ActionHost, Attempt } from "./attempt.ts";
import { elementsOf } from "./fields.ts";
import { SIMPLE_COMMANDS } from "./fs.ts";

/** `<prepare>` only deletes and makes folders, so until the program starts it is safe to repeat. */
export async function runPrepare(attempt: Attempt, host: ActionHost): Promise<void> {
  for (const element of elementsOf(attempt.action, "prepare").flatMap(({ children }) => children)) {
    host.signal.throwIfAborted();
    await SIMPLE_COMMANDS.get(element.name)?.({ element, attempt, host });
  }
}
