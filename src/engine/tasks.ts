import { type Item, itemName } from "../store/agenda.ts";

export type Result<T> = { readonly value: T } | { readonly thrown: unknown };

interface Task {
  /** Names the state that asked for it, so that a late result is never taken for a later state's. */
  readonly token: string;
  readonly controller: AbortController;
  /** It changes things outside the database, so it must end before another engine takes over. */
  readonly acts: boolean;
  finished: Promise<void>;
  result?: Result<unknown>;
}

/** The work outside the database that steps have asked for: at most one piece for each item. */
export class Tasks {
  private readonly current = new Map<string, Task>();
  /** Dropped, and not yet over. */
  private readonly draining = new Map<string, Task>();
  private afterCommit: (() => void)[] = [];

  constructor(private readonly onResult: (item: Item) => void) {}

  /** Whether the item has this task, and its result if that is in. */
  find(item: Item, token: string): { readonly result?: Result<unknown> } | undefined {
    const task = this.current.get(itemName(item));
    return task?.token === token ? task : undefined;
  }

  /** Begins after the commit, and after whatever the item did before has ended. */
  add(item: Item, token: string, acts: boolean, work: (signal: AbortSignal) => Promise<unknown>): void {
    this.drop(item);
    const name = itemName(item);
    const earlier = this.draining.get(name)?.finished;
    const task: Task = { token, acts, controller: new AbortController(), finished: earlier ?? Promise.resolve() };
    this.current.set(name, task);
    const run = async (): Promise<void> => {
      try {
        if (earlier) await earlier;
        task.controller.signal.throwIfAborted();
        task.result = { value: await work(task.controller.signal) };
      } catch (thrown) {
        if (!task.controller.signal.aborted) task.result = { thrown };
      }
      if (task.result && this.current.get(name) === task) this.onResult(item);
    };
    this.afterCommit.push(() => {
      task.finished = run();
    });
  }

  drop(item: Item): void {
    const name = itemName(item);
    const task = this.current.get(name);
    if (!task) return;
    this.current.delete(name);
    if (task.result) return;
    task.controller.abort();
    this.draining.set(name, task);
    task.finished.then(() => this.draining.get(name) === task && this.draining.delete(name));
  }

  begin(): void {
    const starts = this.afterCommit;
    this.afterCommit = [];
    for (const start of starts) start();
  }

  /** Tells all to stop, and resolves when none can change anything more. Results that come in meanwhile are kept. */
  async stop(): Promise<void> {
    const tasks = [...this.current.values(), ...this.draining.values()];
    for (const task of tasks) task.controller.abort();
    await Promise.all(tasks.filter((task) => task.acts).map((task) => task.finished));
  }
}
