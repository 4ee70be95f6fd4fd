import type { Database } from "better-sqlite3";
import type { Instant } from "../time/instant.ts";
import { Table } from "./table.ts";

export interface LogLine {
  readonly key: number;
  readonly job: number;
  /** An action's number or a node's name; empty for the job itself. */
  readonly part: string;
  readonly time: Instant;
  readonly message: string;
}

export class LogTable extends Table<LogLine> {
  constructor(database: Database) {
    super(database, "log", ["key"]);
  }

  append(line: Omit<LogLine, "key">): void {
    this.add(line);
  }

  ofJob(job: number): LogLine[] {
    return this.all("WHERE job = ? ORDER BY key", job);
  }

  /** Its cost follows the number of new lines, not of jobs. */
  after(key: number, jobs: readonly number[]): LogLine[] {
    return this.all(
      "WHERE key > ? AND +job IN (SELECT value FROM json_each(?)) ORDER BY key",
      key,
      JSON.stringify(jobs),
    );
  }

  ofPart(job: number, part: string): LogLine[] {
    return this.all("WHERE job = ? AND part = ? ORDER BY key", job, part);
  }

  lastKey(): number {
    return this.value("SELECT max(key) FROM log") ?? 0;
  }
}
