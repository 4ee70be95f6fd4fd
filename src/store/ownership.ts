// One engine owns a state folder. The lock is SQLite's on a file of its own: the system drops it with the process.
import { existsSync, watch, writeFileSync } from "node:fs";
import { join } from "node:path";
import Sqlite, { type Database } from "better-sqlite3";

const lockFile = (folder: string): string => join(folder, "owner.lock");
const wakeFile = (folder: string): string => join(folder, "wake");

/** Long enough to outlast another process's look at the lock. */
export const OUTLAST_A_LOOK_MS = 300;

/** The open lock file, or undefined when the lock is taken. */
function lock(folder: string, sql: string, timeout: number): Database | undefined {
  const database = new Sqlite(lockFile(folder), { timeout });
  try {
    return database.exec(sql);
  } catch (thrown) {
    database.close();
    if (thrown instanceof Sqlite.SqliteError && thrown.code === "SQLITE_BUSY") return undefined;
    throw thrown;
  }
}

export function hasOwner(folder: string): boolean {
  return existsSync(lockFile(folder)) && lock(folder, "SELECT count(*) FROM sqlite_schema", 0)?.close() === undefined;
}

/** Call after a commit. */
export function wakeOwner(folder: string): void {
  writeFileSync(wakeFile(folder), "!");
}

/** Becomes the owner, unless there is one. Gives the function that ends it. */
export function takeOwnership(folder: string, onWake: () => void, patienceMs: number): (() => void) | undefined {
  const held = lock(folder, "PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE", patienceMs);
  if (!held) return undefined;
  wakeOwner(folder);
  const watcher = watch(wakeFile(folder), onWake);
  return () => {
    watcher.close();
    held.close();
  };
}
