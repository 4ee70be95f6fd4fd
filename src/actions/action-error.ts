import { Refusal } from "../diagnostics/failures.ts";
import { StorageError, type StorageFault } from "../storage/file-system.ts";
import type { Outcome } from "./attempt.ts";

export type BadOutcome = Exclude<Outcome, { status: "OK" }>;

/** Ends an attempt with this outcome, from any depth. */
export class ActionError extends Error {
  constructor(
    readonly code: string,
    message: string,
    readonly status: BadOutcome["status"] = "ERROR",
  ) {
    super(message);
  }
}

/** For work on this machine that leaves nothing running: a full disk or a bad setting fails just the action. */
export function failingAs(code: string): (thrown: unknown) => never {
  return (thrown) => {
    const expected = thrown instanceof Refusal || (thrown instanceof Error && "syscall" in thrown);
    throw expected ? new ActionError(code, thrown.message) : thrown;
  };
}

const STORAGE_CODES: Partial<Record<StorageFault, string>> = { "not-found": "JA008", denied: "JA002" };

/** The outcome that an exception stands for. One that nobody expected is thrown again. */
export function outcomeOf(thrown: unknown): BadOutcome {
  if (thrown instanceof ActionError) return { status: thrown.status, code: thrown.code, message: thrown.message };
  if (!(thrown instanceof StorageError)) throw thrown;
  return {
    status: thrown.fault === "unavailable" ? "TRANSIENT" : "ERROR",
    code: STORAGE_CODES[thrown.fault] ?? "JA009",
    message: thrown.hint === undefined ? thrown.message : `${thrown.message}. ${thrown.hint}`,
  };
}
