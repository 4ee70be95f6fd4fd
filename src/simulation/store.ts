import type { Database } from "better-sqlite3";
import { type ActionRow, ActionTable } from "../store/actions.ts";
import { openDatabase } from "../store/database.ts";
import { type LogLine, LogTable } from "../store/log.ts";
import { Store } from "../store/store.ts";

export interface ActionObserver {
  changed(action: ActionRow): void;
  removed(action: ActionRow): void;
}

class ObservedActions extends ActionTable {
  constructor(
    database: Database,
    private readonly observer: ActionObserver,
  ) {
    super(database);
  }

  override insert(action: ActionRow): void {
    super.insert(action);
    this.observer.changed(action);
  }

  override update(action: ActionRow, patch: Partial<ActionRow>): void {
    super.update(action, patch);
    this.observer.changed(action);
  }

  override remove(action: ActionRow): void {
    super.remove(action);
    this.observer.removed(action);
  }
}

/** Nobody reads a simulation's log, but a step that threw would make its result wrong. */
class UnkeptLog extends LogTable {
  internalError: string | undefined;

  override append({ message }: Omit<LogLine, "key">): void {
    if (message.startsWith("internal error")) this.internalError ??= message;
  }
}

/** State in memory. It tells of each change to a coordinator action, since a row keeps only its last time. */
export class SimulatedStore extends Store {
  override readonly actions: ActionTable;
  override readonly log: UnkeptLog;

  constructor(observer: ActionObserver, database: Database = openDatabase(undefined)) {
    // The delete guard asks for the state's folder. No path lies below this one.
    super("/dev/null", database);
    this.actions = new ObservedActions(database, observer);
    this.log = new UnkeptLog(database);
  }
}
