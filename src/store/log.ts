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

  ofJob(job: number, afterKey = 0): LogLine[] {
    return this.all("WHERE job = ? AND key > ? ORDER BY key", job, afterKey);
  }

  ofPart(job: number, part: string): LogLine[] {
    return this.all("WHERE job = ? AND part = ? ORDER BY key", job, part);
  }

  lastKey(): number {
    return this.value("SELECT max(key) FROM log") ?? 0;
  }
}
