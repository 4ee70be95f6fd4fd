import type { Database } from "better-sqlite3";
import type { CheckoutData } from "../app/checkout.ts";
import type { SiteValues } from "../config/site.ts";
import type { StorageOptions } from "../storage/file-system.ts";
import type { Instant } from "../time/instant.ts";
import type { WorkflowStatus } from "./statuses.ts";
import { Table } from "./table.ts";

export type Pairs = readonly (readonly [string, string])[];

/** A job's definition and properties, from its submission, an update or (for a workflow) a rerun. */
export interface Revision {
  readonly job: number;
  readonly number: number;
  /** The definition file, as the job names it. */
  readonly uri: string;
  /** The definition, then its includes. */
  readonly documents: readonly number[];
  readonly properties: Pairs;
  readonly defaults: Pairs;
  readonly createdAt: Instant;
  /** How this run of a workflow ended, once a later one has replaced it. */
  ending: { readonly status: WorkflowStatus; readonly endedAt: Instant | null } | null;
}

export class RevisionTable extends Table<Revision> {
  constructor(database: Database) {
    super(database, "revisions", ["job", "number"], ["documents", "properties", "defaults", "ending"]);
  }

  insert(revision: Revision): void {
    this.add(revision);
  }

  ofJob(job: number): Revision[] {
    return this.all("WHERE job = ? ORDER BY number", job);
  }

  get(job: number, number: number): Revision {
    return this.one("WHERE job = ? AND number = ?", job, number) as Revision;
  }
}

export interface StoredDocument {
  readonly key: number;
  readonly digest: string;
  readonly path: string;
  readonly text: string;
}

/** Each distinct file is stored once, however many jobs run it. */
export class DocumentTable extends Table<StoredDocument> {
  constructor(database: Database) {
    super(database, "documents", ["key"]);
  }

  keep(document: Omit<StoredDocument, "key">): number {
    return this.value<number>("SELECT key FROM documents WHERE digest = ?", document.digest) ?? this.add(document);
  }

  get(key: number): StoredDocument {
    return this.one("WHERE key = ?", key) as StoredDocument;
  }
}

/** How a submission runs, whichever engine picks it up. The jobs that it starts share it. */
export interface Setup {
  readonly storage: StorageOptions;
  readonly site: SiteValues;
  readonly environment: Readonly<Record<string, string>>;
  /** With `--local`: where its files are. */
  readonly checkout?: CheckoutData;
  /** By action type or node name. */
  readonly stubs: readonly (readonly [string, "ok" | "error"])[];
  readonly stubOutputs: readonly (readonly [node: string, key: string, value: string])[];
  readonly createInputs: boolean;
}

export class SetupTable extends Table<{ key: number; body: Setup }> {
  constructor(database: Database) {
    super(database, "setups", ["key"], ["body"]);
  }

  insert(body: Setup): number {
    return this.add({ body });
  }

  get(key: number): Setup {
    return this.one("WHERE key = ?", key)?.body as Setup;
  }
}
