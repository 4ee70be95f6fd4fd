import type { Database, Statement } from "better-sqlite3";

/** With a bare `?` there, SQLite compiles the statement again at each use. */
export const LIMIT = "LIMIT +?";

type Values = Record<string, unknown>;

/** Rows as typed objects. Statements are prepared on first use, so that a short command pays only for its own. */
export abstract class Table<Row extends object> {
  private readonly statements = new Map<string, Statement>();
  private columnNames: string[] | undefined;

  protected constructor(
    private readonly database: Database,
    private readonly name: string,
    private readonly keyColumns: readonly (keyof Row & string)[],
    private readonly jsonColumns: readonly (keyof Row & string)[] = [],
  ) {}

  /** Gives the row id. A column that the row lacks is null, which for an integer key means the next one. */
  protected add(row: Partial<Row>, verb = "INSERT"): number {
    const columns = this.columns();
    const sql = (): string => `${verb} INTO ${this.name} VALUES (${columns.map(() => "?").join()})`;
    const values = columns.map((column) => this.encode((row as Values)[column]));
    return Number(this.prepared(verb, sql).run(values).lastInsertRowid);
  }

  /** Changes the stored row and the object alike. It names the status it expects, so a stale object changes nothing. */
  update(row: Row, patch: Partial<Row>): void {
    const changed = Object.keys(patch);
    const expected = "status" in row ? [...this.keyColumns, "status"] : this.keyColumns;
    const sql = (): string =>
      `UPDATE ${this.name} SET ${changed.map((column) => `${column} = ?`).join()}
       WHERE ${expected.map((column) => `${column} = ?`).join(" AND ")}`;
    const values = changed.map((column) => this.encode((patch as Values)[column]));
    for (const column of expected) values.push((row as Values)[column]);
    if (this.prepared(changed.join(), sql).run(values).changes !== 1) {
      throw new Error(`a row of ${this.name} is no longer as it was read: ${values.slice(changed.length).join(" ")}`);
    }
    Object.assign(row, patch);
  }

  /** `clause` is all that follows the table's name. */
  protected one(clause: string, ...parameters: unknown[]): Row | undefined {
    const values = this.selecting(clause).get(parameters) as unknown[] | undefined;
    return values && this.decode(values);
  }

  protected all(clause: string, ...parameters: unknown[]): Row[] {
    return (this.selecting(clause).all(parameters) as unknown[][]).map((values) => this.decode(values));
  }

  protected statement(sql: string): Statement {
    return this.prepared(sql, () => sql);
  }

  /** The first column of the first row. */
  protected value<T>(sql: string, ...parameters: unknown[]): T | undefined {
    return (this.statement(sql).pluck().get(parameters) ?? undefined) as T | undefined;
  }

  // Rows come as arrays, because the driver builds objects several times slower than this does.
  private selecting(clause: string): Statement {
    return this.prepared(clause, () => `SELECT * FROM ${this.name} ${clause}`, true);
  }

  private decode(values: readonly unknown[]): Row {
    const row: Values = {};
    const columns = this.columns();
    for (let index = 0; index < columns.length; index++) row[columns[index] as string] = values[index];
    for (const column of this.jsonColumns) row[column] &&= JSON.parse(row[column] as string);
    return row as Row;
  }

  private encode(value: unknown): unknown {
    // Only the JSON columns hold objects.
    return typeof value === "object" && value !== null ? JSON.stringify(value) : (value ?? null);
  }

  private columns(): string[] {
    this.columnNames ??= this.selecting("")
      .columns()
      .map((column) => column.name);
    return this.columnNames;
  }

  private prepared(name: string, sql: () => string, asArrays = false): Statement {
    let statement = this.statements.get(name);
    if (!statement) {
      statement = this.database.prepare(sql());
      if (asArrays) statement.raw();
      this.statements.set(name, statement);
    }
    return statement;
  }
}
