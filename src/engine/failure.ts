import { Failure, InvalidInput, messageOf } from "../diagnostics/failures.ts";
import { hasFault } from "../storage/file-system.ts";

export interface Fault {
  readonly code: string;
  readonly message: string;
}

/** Storage that may answer later. */
export function isTransient(thrown: unknown): boolean {
  return hasFault(thrown, "unavailable");
}

/** An exception as it is stored with the node or action that it ends. */
export function faultOf(thrown: unknown, defaultCode: string): Fault {
  if (!(thrown instanceof Failure)) return { code: defaultCode, message: `internal error: ${messageOf(thrown)}` };
  const hint = thrown instanceof InvalidInput || !thrown.hint ? "" : `. ${thrown.hint}`;
  return { code: thrown.oozieCode ?? defaultCode, message: thrown.message + hint };
}
