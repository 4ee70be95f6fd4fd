import type { Database } from "better-sqlite3";
import type { Instant } from "../time/instant.ts";
import { LIMIT, Table } from "./table.ts";

/** Something that the engine steps: a job, or one of its coordinator actions, nodes or attempts. */
export interface Item {
  readonly job: number;
  readonly kind: "job" | "action" | "node" | "attempt";
  readonly part: string;
}

export function itemName({ job, kind, part }: Item): string {
  return `${job} ${kind} ${part}`;
}

/**
 * Everything that needs an engine, and nothing else. With no due time, an item waits for work that the running
 * engine has in hand, which a new engine must take up again.
 */
export class AgendaTable extends Table<Item & { dueAt: Instant | null }> {
  constructor(database: Database) {
    super(database, "agenda", ["job", "kind", "part"]);
  }

  set({ job, kind, part }: Item, dueAt: Instant | null): void {
    const sql =
      "INSERT INTO agenda VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE SET dueAt = excluded.dueAt WHERE dueAt IS NOT excluded.dueAt";
    this.statement(sql).run(job, kind, part, dueAt);
  }

  remove({ job, kind, part }: Item): void {
    this.statement("DELETE FROM agenda WHERE job = ? AND kind = ? AND part = ?").run(job, kind, part);
  }

  due(now: Instant, limit: number): Item[] {
    return this.all(`WHERE dueAt <= ? ORDER BY dueAt ${LIMIT}`, now, limit);
  }

  nextDueAt(): Instant | undefined {
    return this.value("SELECT min(dueAt) FROM agenda WHERE dueAt IS NOT NULL");
  }

  makeAllDue(now: Instant): void {
    this.statement("UPDATE agenda SET dueAt = ?").run(now);
  }

  isEmpty(): boolean {
    return this.value("SELECT 1 FROM agenda LIMIT 1") === undefined;
  }
}
