import type { Database } from "better-sqlite3";
import type { JobKind } from "../definition/model.ts";
import type { Slot } from "../schedule/schedule.ts";
import type { Instant } from "../time/instant.ts";
import type { JobStatus, WorkflowStatus } from "./statuses.ts";
import { Table } from "./table.ts";

interface JobBase {
  readonly key: number;
  readonly id: string;
  name: string;
  readonly user: string;
  appPath: string;
  readonly setup: number;
  /** The current one. For a workflow it is also the number of the run. */
  revision: number;
  readonly parent: number | null;
  /** The number of the parent's action, the name of its node, or the name that a bundle gives this job. */
  readonly parentPart: string | null;
  readonly createdAt: Instant;
  startedAt: Instant | null;
  endedAt: Instant | null;
  modifiedAt: Instant;
}

export interface WorkflowJob extends JobBase {
  readonly kind: "workflow";
  status: WorkflowStatus;
  detail: {
    /** For each fork that is open, by its branch: how many of its paths have not reached the join. */
    readonly openPaths?: Readonly<Record<string, number>>;
    readonly lastErrorNode?: string;
    readonly reachedTwice?: string;
    /** Why it was killed or failed. */
    readonly reason?: string;
    /** How many nodes this run has reached. */
    readonly reached: number;
    /** Nodes whose result this run takes from the run before. */
    readonly skip?: readonly string[];
    /** This run carries on from the failed nodes, and so do its sub-workflows. */
    readonly fromFailed?: boolean;
  };
}

/** What an operator has asked of a coordinator or a bundle. Its status follows from this and from its parts. */
export interface Orders {
  readonly suspended?: boolean;
  readonly pauseTime?: Instant;
  /** An end that does not depend on how its parts ended. */
  readonly verdict?: "KILLED" | "FAILED" | "IGNORED";
}

export interface CoordinatorJob extends JobBase {
  readonly kind: "coordinator";
  status: JobStatus;
  detail: Orders & {
    readonly start: Instant;
    readonly end: Instant;
    readonly timeZone: string;
    readonly frequency: { readonly text: string; readonly unit: string };
    /** Negative means no limit, for the timeout (in minutes) and the concurrency alike. */
    readonly timeout: number;
    readonly concurrency: number;
    readonly throttle: number;
    readonly execution: "FIFO" | "LIFO" | "LAST_ONLY" | "NONE";
    /** The next action to make, whether or not it comes before `end`. */
    readonly next?: Slot;
    /** When only a part runs: ranges of action numbers, both ends included, in rising order. */
    readonly only?: readonly (readonly [number, number])[];
    /** How many actions it makes in all. */
    readonly total: number;
    /** It makes no more actions, as after a kill. */
    readonly stopped?: boolean;
    /** Its bundle has not started yet. */
    readonly held?: boolean;
    readonly critical?: boolean;
    readonly replayLate?: boolean;
    /** Regular expressions for the places that its actions write. */
    readonly outputPatterns: readonly string[];
    readonly failure?: string;
  };
}

export interface BundleJob extends JobBase {
  readonly kind: "bundle";
  status: JobStatus;
  detail: Orders & { readonly kickOffTime?: Instant; readonly end?: Instant };
}

export type Job = WorkflowJob | CoordinatorJob | BundleJob;

export interface JobFilter {
  readonly kind?: JobKind;
  readonly name?: string;
  readonly statuses?: readonly JobStatus[];
  /** Leaves out the jobs that other jobs started. */
  readonly submittedOnly?: boolean;
  readonly limit: number;
}

export class JobTable extends Table<Job> {
  /** Within a transaction each job is one object, so that no part of a change works on a stale copy. */
  private readonly known = new Map<number, Job>();
  /** The changes not yet written. One step changes a job many times, and a write for each would be most of its cost. */
  private readonly unwritten = new Map<Job, { readonly stored: Job | undefined; readonly patch: Partial<Job> }>();

  constructor(private readonly connection: Database) {
    super(connection, "jobs", ["key"], ["detail"]);
  }

  forget(): void {
    this.known.clear();
    this.unwritten.clear();
  }

  flush(): void {
    for (const [job, { stored, patch }] of this.unwritten) {
      if (stored) super.update(stored, patch);
      else this.add(job);
    }
    this.unwritten.clear();
  }

  override update(job: Job, patch: Partial<Job>): void {
    const change = this.unwritten.get(job) ?? { stored: { ...job }, patch: {} };
    this.unwritten.set(job, change);
    Object.assign(change.patch, patch);
    Object.assign(job, patch);
  }

  nextKey(): number {
    this.flush();
    return (this.value<number>("SELECT seq FROM sqlite_sequence WHERE name = 'jobs'") ?? 0) + 1;
  }

  insert(job: Job): void {
    this.unwritten.set(job, { stored: undefined, patch: {} });
    this.known.set(job.key, job);
  }

  get<T extends Job = Job>(key: number): T {
    const job = this.known.get(key) ?? this.one("WHERE key = ?", key);
    if (!job) throw new Error(`job ${key} is not in the state`);
    return this.canonical(job) as T;
  }

  /** An id begins with its key. */
  withId(id: string): Job | undefined {
    const job = this.one("WHERE key = ? AND id = ?", Number.parseInt(id, 10) || 0, id);
    return job && this.canonical(job);
  }

  /** The job, the job that started it, and so on. */
  lineage(job: Job): Job[] {
    return job.parent === null ? [job] : [job, ...this.lineage(this.get(job.parent))];
  }

  coordinatorsOf(bundle: BundleJob): CoordinatorJob[] {
    return this.coordinatorsWhere("AND parent = ? ORDER BY key", bundle.key);
  }

  /** Newest first. */
  coordinators(): CoordinatorJob[] {
    return this.coordinatorsWhere("ORDER BY +key DESC");
  }

  /** Newest first. */
  list({ kind, name, statuses, submittedOnly, limit }: JobFilter): Job[] {
    const tests: [sql: string, ...parameters: unknown[]][] = [["1"]];
    if (kind) tests.push([kind === "workflow" ? "kind = ?" : "kind <> 'workflow' AND kind = ?", kind]);
    if (name !== undefined) tests.push(["name = ?", name]);
    if (statuses) tests.push(["status IN (SELECT value FROM json_each(?))", JSON.stringify(statuses)]);
    if (submittedOnly) tests.push(["parent IS NULL"]);
    const clause = `WHERE ${tests.map(([sql]) => sql).join(" AND ")} ORDER BY key DESC LIMIT ?`;
    return this.all(clause, ...tests.flatMap(([, ...parameters]) => parameters), limit).map((job) =>
      this.canonical(job),
    );
  }

  private coordinatorsWhere(rest: string, ...parameters: unknown[]): CoordinatorJob[] {
    // The first test repeats the partial index's own, or SQLite would not use it.
    const jobs = this.all(`WHERE kind <> 'workflow' AND kind = 'coordinator' ${rest}`, ...parameters);
    return jobs.map((job) => this.canonical(job) as CoordinatorJob);
  }

  protected override all(clause: string, ...parameters: unknown[]): Job[] {
    this.flush();
    return super.all(clause, ...parameters);
  }

  private canonical(job: Job): Job {
    if (!this.connection.inTransaction) return job;
    if (!this.known.has(job.key)) this.known.set(job.key, job);
    return this.known.get(job.key) as Job;
  }
}
