import { statSync } from "node:fs";
import type { Database, Transaction } from "better-sqlite3";
import { ActionTable } from "./actions.ts";
import { AgendaTable } from "./agenda.ts";
import { databaseFile, openDatabase } from "./database.ts";
import { JobTable } from "./jobs.ts";
import { LogTable } from "./log.ts";
import { AttemptTable, NodeTable } from "./nodes.ts";
import { HoldTable, OutputTable } from "./outputs.ts";
import { DocumentTable, RevisionTable, SetupTable } from "./revisions.ts";

/** All the state of one state folder. */
export class Store {
  readonly jobs: JobTable;
  readonly revisions: RevisionTable;
  readonly documents: DocumentTable;
  readonly setups: SetupTable;
  readonly nodes: NodeTable;
  readonly attempts: AttemptTable;
  readonly actions: ActionTable;
  readonly outputs: OutputTable;
  readonly holds: HoldTable;
  readonly agenda: AgendaTable;
  readonly log: LogTable;
  private readonly transaction: Transaction<(body: () => unknown) => unknown>;

  constructor(
    readonly folder: string,
    private readonly database: Database = openDatabase(folder),
  ) {
    this.jobs = new JobTable(database);
    this.revisions = new RevisionTable(database);
    this.documents = new DocumentTable(database);
    this.setups = new SetupTable(database);
    this.nodes = new NodeTable(database);
    this.attempts = new AttemptTable(database);
    this.actions = new ActionTable(database);
    this.outputs = new OutputTable(database);
    this.holds = new HoldTable(database);
    this.agenda = new AgendaTable(database);
    this.log = new LogTable(database);
    this.transaction = database.transaction((body) => {
      const result = body();
      this.jobs.flush();
      return result;
    });
  }

  /** For commands about existing jobs, which should leave no folder behind when there are none. */
  static ifPresent(folder: string): Store {
    return new Store(
      folder,
      openDatabase(statSync(databaseFile(folder), { throwIfNoEntry: false }) ? folder : undefined),
    );
  }

  /** All of `body` or none of it. Inside another write it undoes only its own part. */
  write<T>(body: () => T): T {
    return this.within("immediate", body);
  }

  /** One consistent view, which blocks no writer. */
  read<T>(body: () => T): T {
    return this.within("deferred", body);
  }

  close(): void {
    this.database.close();
  }

  private within<T>(mode: "immediate" | "deferred", body: () => T): T {
    this.jobs.flush();
    try {
      return this.transaction[mode](body) as T;
    } catch (thrown) {
      this.jobs.forget();
      throw thrown;
    } finally {
      if (!this.database.inTransaction) this.jobs.forget();
    }
  }
}
