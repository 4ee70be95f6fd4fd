import { closeSync, mkdirSync, openSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import Sqlite, { type Database } from "better-sqlite3";
import { errnoOf, messageOf, Trouble } from "../diagnostics/failures.ts";
import { MIGRATIONS } from "./migrations.ts";

const WAIT_FOR_WRITER_MS = 60_000;

export function stateFolder(option: string | undefined, env: NodeJS.ProcessEnv = process.env): string {
  const shared = env.XDG_STATE_HOME || join(homedir(), ".local/state");
  return resolve(option ?? (env.OOZIE_STATE_DIR || join(shared, "oozie")));
}

export function databaseFile(folder: string): string {
  return join(folder, "oozie.db");
}

export function isDatabaseError(thrown: unknown): boolean {
  return thrown instanceof Sqlite.SqliteError;
}

/** Opens the state, making it or bringing it up to date if need be. Without a folder it lives in memory. */
export function openDatabase(folder: string | undefined, migrations: readonly string[] = MIGRATIONS): Database {
  try {
    const database = new Sqlite(folder === undefined ? ":memory:" : privateFile(folder), {
      timeout: WAIT_FOR_WRITER_MS,
    });
    // WAL defaults to NORMAL, which can lose commits when the power fails.
    database.exec("PRAGMA synchronous = FULL; PRAGMA temp_store = MEMORY; PRAGMA cache_size = -4000");
    if (versionOf(database) !== migrations.length) migrate(database, migrations);
    return database;
  } catch (thrown) {
    if (thrown instanceof Trouble) throw thrown;
    throw new Trouble(`cannot open the state in ${folder}: ${messageOf(thrown)}`, {
      hint: "Check that folder, or name another with --state or OOZIE_STATE_DIR.",
    });
  }
}

/** The state holds job properties, secrets among them. */
function privateFile(folder: string): string {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  // Exclusive, because closing a database file that this process has open elsewhere would drop its locks.
  try {
    closeSync(openSync(databaseFile(folder), "wx", 0o600));
  } catch (thrown) {
    if (errnoOf(thrown) !== "EEXIST") throw thrown;
  }
  return databaseFile(folder);
}

function versionOf(database: Database): number {
  return database.pragma("user_version", { simple: true }) as number;
}

function migrate(database: Database, migrations: readonly string[]): void {
  const steps = database.transaction(() => {
    // Read again under the write lock: another process may have just done this.
    const version = versionOf(database);
    if (version > migrations.length) {
      throw new Trouble(`${database.name} was written by a newer oozie (state format ${version})`, {
        hint: "Upgrade oozie, or name another folder with --state.",
      });
    }
    for (const step of migrations.slice(version)) database.exec(step);
    database.pragma(`user_version = ${migrations.length}`);
  });
  useWriteAheadLog(database);
  steps.immediate();
}

/** SQLite does not wait for this switch when two processes make the state at once, so the loser asks again. */
function useWriteAheadLog(database: Database, tries = 100): void {
  try {
    database.pragma("journal_mode = WAL");
  } catch (thrown) {
    if (tries === 0 || errnoOf(thrown) !== "SQLITE_BUSY") throw thrown;
    database.exec("BEGIN IMMEDIATE; COMMIT");
    useWriteAheadLog(database, tries - 1);
  }
}
