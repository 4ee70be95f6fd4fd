import type { ActionRunner } from "../actions/attempt.ts";
import { messageOf } from "../diagnostics/failures.ts";
import { type Item, itemName } from "../store/agenda.ts";
import { isDatabaseError } from "../store/database.ts";
import type { Clock } from "../time/clock.ts";
import { MINUTE } from "../time/instant.ts";
import { stepBundle } from "./bundle.ts";
import { Changes } from "./changes.ts";
import { stepAction } from "./coordinator/action.ts";
import { stepCoordinator } from "./coordinator/coordinator.ts";
import { InputWatcher, type Polling } from "./input-watcher.ts";
import type { Library } from "./library.ts";
import { type Next, type Services, Step } from "./step.ts";
import { Tasks } from "./tasks.ts";
import { stepAttempt } from "./workflow/attempt.ts";
import { stepNode } from "./workflow/node.ts";

/** Keeps a commit short enough that other writers and finished tasks are not kept waiting. */
const STEPS_PER_TURN = 2000;

export interface EngineOptions {
  readonly library: Library;
  readonly clock: Clock;
  readonly runner: ActionRunner;
  readonly polling?: Polling;
  /** Called after each commit. */
  readonly onTurn?: () => void;
}

/** The loop. It sleeps until something is due or wakes it, and handles all that is due in one commit. */
export class Engine {
  private readonly services: Services;
  private errands: { change: (changes: Changes) => void; done: () => void }[] = [];
  private inbox: Item[] = [];
  private nextTurn: NodeJS.Immediate | undefined;
  private cancelAlarm: (() => void) | undefined;
  private state: "running" | "stopping" | "stopped" = "running";

  /** The caller must own the state folder. */
  constructor(private readonly options: EngineOptions) {
    const { library, clock, runner, polling } = options;
    const deliver = (item: Item): void => {
      this.inbox.push(item);
      this.wake();
    };
    const commit = (change: (changes: Changes) => void): Promise<void> =>
      new Promise((done) => {
        this.errands.push({ change, done });
        this.wake();
      });
    const watcher = new InputWatcher(clock, deliver, commit, polling);
    this.services = {
      library,
      runner,
      watcher,
      commit,
      tasks: new Tasks(deliver),
      cleanups: new Map(),
    };
    // Whatever an earlier engine had in hand is taken up by stepping it again.
    library.store.write(() => library.store.agenda.makeAllDue(clock.now()));
    this.wake();
  }

  get isAboutToTurn(): boolean {
    return this.nextTurn !== undefined;
  }

  wake(): void {
    if (this.state !== "stopped") this.nextTurn ??= setImmediate(() => this.turn());
  }

  /** Finishes the storage commands and mail under way, records them, and leaves programs running. */
  async stop(): Promise<void> {
    this.state = "stopping";
    this.services.watcher.stop();
    await this.services.tasks.stop();
    this.turn();
    this.state = "stopped";
    this.cancelAlarm?.();
    clearImmediate(this.nextTurn);
  }

  private turn(): void {
    clearImmediate(this.nextTurn);
    this.nextTurn = undefined;
    this.cancelAlarm?.();
    const { library, clock, onTurn } = this.options;
    const { store } = library;
    const [errands, inbox] = [this.errands, this.inbox];
    [this.errands, this.inbox] = [[], []];

    store.write(() => {
      const changes = new Changes(library, clock.now());
      for (const { change } of errands) change(changes);
      for (const item of inbox) changes.wake(item);
      if (this.state === "running")
        for (const item of store.agenda.due(changes.now, STEPS_PER_TURN)) changes.wake(item);
      let steps = 0;
      // A map visits what is added during the visit, so this is a queue.
      for (const [name, item] of changes.woken) {
        if (++steps > STEPS_PER_TURN) break;
        changes.woken.delete(name);
        this.step(changes, item);
      }
      changes.putOnAgenda();
    });

    for (const { done } of errands) done();
    if (this.state !== "running") return;
    this.services.tasks.begin();
    const dueAt = store.agenda.nextDueAt();
    if (dueAt !== undefined && dueAt <= clock.now()) this.wake();
    else this.cancelAlarm = dueAt === undefined ? undefined : clock.at(dueAt, () => this.wake());
    onTurn?.();
  }

  private step(turn: Changes, item: Item): void {
    const { store, library, now } = turn;
    const step = new Step(this.services, now, item);
    let next: Next;
    try {
      next = store.write(() => dispatch(step));
      for (const [name, woken] of step.woken) turn.woken.set(name, woken);
    } catch (thrown) {
      if (isDatabaseError(thrown)) throw thrown;
      // One job's trouble must not stop the others. Its step was undone, and is tried again.
      library.forget();
      turn.log(
        item.job,
        "",
        `internal error in ${itemName(item)}, to be tried again in a minute: ${messageOf(thrown)}`,
      );
      [next, step.wantsTask] = [now + MINUTE, false];
    }
    if (!step.wantsTask) this.services.tasks.drop(item);
    if (next === "settled") store.agenda.remove(item);
    else store.agenda.set(item, next === "in-hand" ? null : next);
  }
}

function dispatch(step: Step): Next {
  const { kind, part } = step.item;
  const job = step.store.jobs.get(step.item.job);
  switch (job.kind) {
    case "workflow":
      return kind === "attempt" ? stepAttempt(step, job, Number(part)) : stepNode(step, job, part);
    case "coordinator":
      return kind === "action" ? stepAction(step, job, Number(part)) : stepCoordinator(step, job);
    case "bundle":
      return stepBundle(step, job);
  }
}
