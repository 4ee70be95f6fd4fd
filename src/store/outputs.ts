// A "place" is a URI as `Storage.identify` spells it.
import type { Database } from "better-sqlite3";
import { Table } from "./table.ts";

export interface OutputRow {
  readonly job: number;
  readonly number: number;
  readonly place: string;
}

/** The place and each folder above it. */
export function placesAbove(place: string): string[] {
  return [...Array.from(place.matchAll(/\//g), (slash) => place.slice(0, slash.index)), place];
}

abstract class PlaceTable<Row extends OutputRow> extends Table<Row> {
  constructor(
    database: Database,
    private readonly table: string,
    jsonColumns?: readonly (keyof Row & string)[],
  ) {
    super(database, table, ["job", "number", "place"], jsonColumns);
  }

  insert(row: Row): void {
    this.add(row, "INSERT OR IGNORE");
  }

  ofAction(job: number, number: number): Row[] {
    return this.all("WHERE job = ? AND number = ?", job, number);
  }

  removeOfAction(job: number, number: number): void {
    this.statement(`DELETE FROM ${this.table} WHERE job = ? AND number = ?`).run(job, number);
  }

  /** The rows for this place or a folder that holds it. */
  covering(place: string): Row[] {
    return this.all("WHERE place IN (SELECT value FROM json_each(?))", JSON.stringify(placesAbove(place)));
  }

  below(place: string): Row[] {
    // "0" is the character after "/".
    return this.all("WHERE place > ? AND place < ?", `${place}/`, `${place}0`);
  }
}

/** Which action writes where. */
export class OutputTable extends PlaceTable<OutputRow> {
  constructor(database: Database) {
    super(database, "outputs");
  }
}

/** An output that a rerun is about to replace. */
export interface HoldRow extends OutputRow {
  readonly request: string;
  /** HELD: absent for every job. STALE: its rerun did not succeed, so absent for the rest of that request and of its coordinator. */
  status: "HELD" | "STALE";
  /** The URIs still to delete, in order. */
  cleanup: readonly string[] | null;
}

export class HoldTable extends PlaceTable<HoldRow> {
  constructor(database: Database) {
    super(database, "holds", ["cleanup"]);
  }

  any(): boolean {
    return this.value("SELECT 1 FROM holds LIMIT 1") !== undefined;
  }

  /** Actions of one request may share an output, which only the first to start deletes. */
  markCleaned({ place, request }: HoldRow): void {
    this.statement("UPDATE holds SET cleanup = NULL WHERE place = ? AND request = ?").run(place, request);
  }
}
