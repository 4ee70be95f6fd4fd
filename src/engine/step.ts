import type { ActionRunner } from "../actions/attempt.ts";
import type { Item } from "../store/agenda.ts";
import type { Instant } from "../time/instant.ts";
import { Changes } from "./changes.ts";
import type { InputWatcher } from "./input-watcher.ts";
import type { Library } from "./library.ts";
import type { Result, Tasks } from "./tasks.ts";

/**
 * When to step an item again: at a time; "in-hand" when a task or the input watcher will wake it; or "settled" when
 * only a change to another item or a command can give it more to do.
 */
export type Next = Instant | "in-hand" | "settled";

export interface Services {
  readonly library: Library;
  readonly tasks: Tasks;
  readonly watcher: InputWatcher;
  readonly runner: ActionRunner;
  /** The deletions for reruns that this engine has begun. */
  readonly cleanups: Map<string, Promise<void>>;
  /** For tasks: makes a change in the next turn, and resolves once it is on disk. */
  commit(change: (changes: Changes) => void): Promise<void>;
}

/**
 * One look at one item. A step reads the stored state, changes it, and asks for the outside work that it calls for.
 * It is stepped again with the result, and after a crash it simply asks again. Work that a step stops asking for is
 * cancelled.
 */
export class Step extends Changes {
  /** Whether the item's task is still wanted when the step ends. */
  wantsTask = false;

  constructor(
    readonly services: Services,
    now: Instant,
    readonly item: Item,
  ) {
    super(services.library, now);
  }

  /** Work that changes things. It begins after the commit. Undefined until its result is in. */
  perform<T>(token: string, work: (signal: AbortSignal) => Promise<T>): Result<T> | undefined {
    return this.ask(token, () => void this.services.tasks.add(this.item, token, true, work));
  }

  /** Work that only reads. It begins now, and gives its result now if it needs no waiting. */
  look<T>(token: string, work: () => T | Promise<T>): Result<T> | undefined {
    return this.ask(token, (): Result<T> | undefined => {
      let value: T | Promise<T>;
      try {
        value = work();
      } catch (thrown) {
        return { thrown };
      }
      if (!(value instanceof Promise)) return { value };
      const pending = value;
      // The task may be dropped before it ever awaits this.
      pending.catch(() => {});
      this.services.tasks.add(this.item, token, false, () => pending);
      return undefined;
    });
  }

  private ask<T>(token: string, begin: () => Result<T> | undefined): Result<T> | undefined {
    const task = this.services.tasks.find(this.item, token);
    const result = task ? (task.result as Result<T> | undefined) : begin();
    this.wantsTask = !result;
    return result;
  }
}

/** The first of the times that there are. */
export function earliest(times: readonly (Next | undefined)[], otherwise: Next): Next {
  const known = times.filter((time) => typeof time === "number");
  return known.length > 0 ? Math.min(...known) : otherwise;
}
