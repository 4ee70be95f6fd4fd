import { errnoOf, messageOf } from "../diagnostics/failures.ts";
import { StorageError, type StorageFault } from "./file-system.ts";

type Faults = Readonly<Record<string, StorageFault>>;

/** Any other code, such as EIO or ENOSPC, may pass. */
const FAULTS: Faults = {
  EACCES: "denied",
  EPERM: "denied",
  EROFS: "denied",
  ENOENT: "not-found",
  ENOTDIR: "not-found",
  EISDIR: "not-found",
  EINVAL: "invalid",
  ELOOP: "invalid",
  ENAMETOOLONG: "invalid",
  EXDEV: "invalid",
};

/** When something is being made, these mean that a file or folder is in its way. */
const CREATION_FAULTS: Faults = {
  ...FAULTS,
  EEXIST: "already-exists",
  ENOTDIR: "already-exists",
  EISDIR: "already-exists",
};

/** Runs `work`, and turns a system error into a StorageError that starts with "cannot <verb> <path>". */
export async function onDisk<T>(verb: string, path: string, work: () => T | Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (thrown) {
    throw diskError(verb, path, thrown);
  }
}

export function diskError(verb: string, path: string, thrown: unknown): unknown {
  const code = errnoOf(thrown);
  if (typeof code !== "string" || code.startsWith("ERR_")) return thrown;
  const fault = (verb === "create" ? CREATION_FAULTS : FAULTS)[code] ?? "unavailable";
  const reason = /^\w+: ([^,]+),/.exec(messageOf(thrown))?.[1] ?? messageOf(thrown);
  return new StorageError(fault, `cannot ${verb} "${path}": ${reason} (${code})`);
}
