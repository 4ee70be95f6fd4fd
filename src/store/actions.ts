import type { Database } from "better-sqlite3";
import type { ResolvedInputs } from "../schedule/schedule.ts";
import type { Instant } from "../time/instant.ts";
import type { Pairs } from "./revisions.ts";
import type { ActionStatus, Tally } from "./statuses.ts";
import { LIMIT, Table } from "./table.ts";

/** The options of one rerun. They do not outlive it. */
export interface RerunOrder {
  readonly request: string;
  /** The number of the action that must succeed first. */
  readonly after?: number;
  /** The number of the action that waits for this one. */
  readonly follower?: number;
  /** It reads what the run before it chose. */
  readonly keepsChoice?: boolean;
  readonly properties?: Pairs;
}

/** What `latest`, `future` or input logic chose, and the flags that this rests on. */
export interface ChosenInputs {
  readonly inputs: ResolvedInputs;
  readonly confirmed: readonly string[];
}

export interface ActionDetail {
  /** What `coord:actualTime` gives, when a refresh has moved it from the creation time. */
  readonly actualTime?: Instant;
  /** The flags not yet seen, and of those the ones that were looked for and found absent. */
  readonly missing?: readonly string[];
  readonly absent?: readonly { readonly flag: string; readonly uri: string }[];
  /** Why the last check, or the start, could not be made. */
  readonly problem?: string;
  /** The action whose rerun makes an input count as absent. */
  readonly heldBy?: { readonly job: number; readonly number: number };
  readonly chosen?: ChosenInputs;
  readonly rerun?: RerunOrder;
}

export interface ActionRun {
  status: ActionStatus;
  revision: number;
  workflow: number | null;
  errorCode: string | null;
  errorMessage: string | null;
  modifiedAt: Instant;
}

/** A coordinator action. */
export interface ActionRow extends ActionRun {
  readonly job: number;
  readonly number: number;
  readonly nominalTime: Instant;
  /** Rises with each rerun. */
  run: number;
  readonly createdAt: Instant;
  /** When its timeout clock started. */
  waitingSince: Instant;
  checkedAt: Instant | null;
  detail: ActionDetail;
  earlierRuns: readonly ActionRun[];
}

const NO_LIMIT = -1;

export class ActionTable extends Table<ActionRow> {
  constructor(database: Database) {
    super(database, "actions", ["job", "number"], ["detail", "earlierRuns"]);
  }

  insert(action: ActionRow): void {
    this.add(action);
  }

  remove({ job, number }: ActionRow): void {
    this.statement("DELETE FROM actions WHERE job = ? AND number = ?").run(job, number);
  }

  get(job: number, number: number): ActionRow | undefined {
    return this.one("WHERE job = ? AND number = ?", job, number);
  }

  /** Both ends included. */
  numbered(job: number, first = 1, last: number = Number.MAX_SAFE_INTEGER, limit: number = NO_LIMIT): ActionRow[] {
    return this.all("WHERE job = ? AND number BETWEEN ? AND ? ORDER BY number LIMIT ?", job, first, last, limit);
  }

  /** Both ends included. */
  dated(job: number, from: Instant, to: Instant = Number.MAX_SAFE_INTEGER): ActionRow[] {
    return this.all("WHERE job = ? AND nominalTime BETWEEN ? AND ? ORDER BY number", job, from, to);
  }

  /** The last before `time` and the first after it, as far as there are any. */
  around(job: number, time: Instant): ActionRow[] {
    const before = this.one("WHERE job = ? AND nominalTime < ? ORDER BY number DESC LIMIT 1", job, time);
    const after = this.one("WHERE job = ? AND nominalTime > ? ORDER BY number LIMIT 1", job, time);
    return [before, after].filter((action) => action !== undefined);
  }

  /** Newest first. */
  latest(job: number, limit: number): ActionRow[] {
    return this.all("WHERE job = ? ORDER BY number DESC LIMIT ?", job, limit);
  }

  withStatus(job: number, status: ActionStatus, limit: number = NO_LIMIT, newestFirst = false): ActionRow[] {
    const order = newestFirst ? "DESC" : "ASC";
    const clause = `INDEXED BY actions_by_status WHERE job = ? AND status = ? ORDER BY number ${order} ${LIMIT}`;
    return this.all(clause, job, status, limit);
  }

  /** Those of every coordinator that have a workflow under way. */
  started(): ActionRow[] {
    const sql = "SELECT job, status FROM tallies WHERE status IN ('RUNNING', 'SUSPENDED') AND count > 0";
    const groups = this.statement(sql).raw().all() as [number, ActionStatus][];
    return groups.flatMap(([job, status]) => this.withStatus(job, status));
  }

  /** Without reading the rows. */
  numbersWithStatus(job: number, status: ActionStatus): number[] {
    const sql = "SELECT number FROM actions WHERE job = ? AND status = ? ORDER BY number";
    return this.statement(sql).pluck().all(job, status) as number[];
  }

  tally(job: number): Tally {
    const rows = this.statement("SELECT status, count FROM tallies WHERE job = ? AND count > 0").raw().all(job);
    return Object.fromEntries(rows as [string, number][]);
  }

  noteCheck(job: number, number: number, time: Instant): void {
    this.statement("UPDATE actions SET checkedAt = ? WHERE job = ? AND number = ?").run(time, job, number);
  }
}
