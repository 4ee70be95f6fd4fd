import type { Database } from "better-sqlite3";
import type { ActionElement } from "../actions/attempt.ts";
import type { Instant } from "../time/instant.ts";
import type { NodeStatus } from "./statuses.ts";
import { Table } from "./table.ts";

/** A node that a run of a workflow has reached. */
export interface NodeRow {
  readonly job: number;
  readonly run: number;
  readonly name: string;
  /** Rises in the order in which nodes are reached. */
  readonly position: number;
  /** Oozie's: an action's element name, `switch`, or one like `:FORK:`. */
  readonly type: string;
  status: NodeStatus;
  /** The position of each fork that it lies within, outermost first, joined by `/`. */
  readonly branch: string;
  transition: string | null;
  attempt: number | null;
  /** The job of a sub-workflow. */
  child: number | null;
  retries: number;
  userRetries: number;
  retryAt: Instant | null;
  errorCode: string | null;
  errorMessage: string | null;
  startedAt: Instant | null;
  endedAt: Instant | null;
  detail: {
    readonly action?: ActionElement;
    /** A kill node's, as written. */
    readonly message?: string;
    readonly cred?: string;
    readonly userRetryMax?: number;
    /** In minutes. */
    readonly userRetryInterval?: number;
    readonly data?: Readonly<Record<string, string>>;
    readonly externalId?: string;
    readonly externalStatus?: string;
    readonly stubbed?: boolean;
    /** The run that really did the work, when this one skipped it. */
    readonly fromRun?: number;
    readonly note?: string;
  };
}

export class NodeTable extends Table<NodeRow> {
  constructor(database: Database) {
    super(database, "nodes", ["job", "run", "name"], ["detail"]);
  }

  insert(node: NodeRow): void {
    this.add(node);
  }

  get(job: number, run: number, name: string): NodeRow | undefined {
    return this.one("WHERE job = ? AND run = ? AND name = ?", job, run, name);
  }

  /** Of every run. */
  ofJob(job: number): NodeRow[] {
    return this.all("WHERE job = ? ORDER BY run, position", job);
  }

  ofRun(job: number, run: number): NodeRow[] {
    return this.all("WHERE job = ? AND run = ? ORDER BY position", job, run);
  }

  unfinished(job: number, run: number): NodeRow[] {
    const clause = "WHERE job = ? AND run = ? AND status NOT IN ('OK', 'ERROR', 'KILLED', 'FAILED') ORDER BY position";
    return this.all(clause, job, run);
  }
}

export interface AttemptRow {
  readonly key: number;
  /** The name of its folder. */
  readonly id: string;
  readonly job: number;
  readonly run: number;
  readonly node: string;
  /** ENDING: whatever is left of it is being killed. */
  status: "OPEN" | "ENDING" | "ENDED";
  checkpoint: string | null;
  readonly startedAt: Instant;
  endedAt: Instant | null;
  error: { readonly code: string | null; readonly message: string } | null;
}

export class AttemptTable extends Table<AttemptRow> {
  constructor(database: Database) {
    super(database, "attempts", ["key"], ["error"]);
  }

  insert(attempt: Pick<AttemptRow, "id" | "job" | "run" | "node" | "startedAt">): number {
    return this.add({ ...attempt, status: "OPEN" });
  }

  get(key: number): AttemptRow {
    return this.one("WHERE key = ?", key) as AttemptRow;
  }

  ofJob(job: number): AttemptRow[] {
    return this.all("WHERE job = ? ORDER BY key", job);
  }

  anyEnding(): boolean {
    return this.value("SELECT 1 FROM attempts WHERE status = 'ENDING' LIMIT 1") !== undefined;
  }
}
