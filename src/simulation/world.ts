import { setImmediate as nextTurn } from "node:timers/promises";
import { InvalidInput } from "../diagnostics/failures.ts";
import { Engine } from "../engine/engine.ts";
import type { Polling } from "../engine/input-watcher.ts";
import { Desk } from "../jobs/desk.ts";
import type { ActionPlan } from "../schedule/schedule.ts";
import type { ActionRow } from "../store/actions.ts";
import type { Item } from "../store/agenda.ts";
import type { CoordinatorJob } from "../store/jobs.ts";
import type { Instant } from "../time/instant.ts";
import { VirtualClock } from "../time/virtual-clock.ts";
import { Data } from "./data.ts";
import { Decisions } from "./decisions.ts";
import { History } from "./history.ts";
import { SimulatedLibrary } from "./library.ts";
import { MOST_ACTIONS, type Pipeline, plansOf, tooManyActions } from "./pipeline.ts";
import { ScriptedRunner } from "./runner.ts";
import type { Scenario } from "./scenario.ts";
import { SimulatedStore } from "./store.ts";

const NEVER = { interval: Number.POSITIVE_INFINITY, budget: 1 };
const NO_POLLING: Polling = { local: NEVER, remote: NEVER };

/**
 * A few waits, as a rerun's for a suspended reader, are looked at every few seconds and may never end. There is more
 * patience while a program or the scenario is still to do something.
 */
const MOST_IDLE_LOOKS = { hopeless: 10_000, hopeful: 500_000 };

export const END_OF_TIME: Instant = Number.MAX_SAFE_INTEGER;

/** The real engine, with a virtual clock, data that is only a timetable, and scripted actions. */
export class World {
  readonly clock: VirtualClock;
  readonly desk: Desk;
  readonly data: Data;
  readonly decisions: Decisions;
  readonly history: History;
  readonly runner: ScriptedRunner;
  /** It was given up, since the engine kept looking and nothing changed. */
  isStuck = false;
  private readonly store: SimulatedStore;
  private readonly library: SimulatedLibrary;
  private engine: Engine | undefined;

  constructor({ runtime, coordinators, datasets }: Pipeline, scenario: Scenario, submitted: Instant) {
    this.clock = new VirtualClock(submitted);
    this.data = new Data(this.clock, scenario.late, datasets);
    runtime.storage.contents = this.data;
    for (const member of coordinators.filter(({ schedule }) => schedule.outputs.length > 0)) {
      for (const plan of plansOf(member)) this.data.expectOutputs(member.schedule, plan);
    }
    this.history = new History(this.clock, submitted, {
      made: (action) => this.made(action),
      succeeded: (action) => this.data.write(this.planOf(action)),
      arrivalOfInputs: (action) => this.arrivalOfInputs(action),
    });
    const store = new SimulatedStore(this.history);
    this.store = store;
    this.decisions = new Decisions(scenario);
    this.library = new SimulatedLibrary(store, runtime, this.data, this.decisions, (item) => this.wake(item));
    this.desk = new Desk(store, this.clock, this.library);
    this.runner = new ScriptedRunner(scenario, store, this.clock);
  }

  startEngine(): void {
    const { desk, clock, runner } = this;
    this.engine = new Engine({ library: desk.library, clock, runner, polling: NO_POLLING });
  }

  async stopEngine(): Promise<void> {
    await this.engine?.stop();
    this.engine = undefined;
  }

  /** Takes up what was requested, and does all that is due up to `limit`. */
  async runUntil(limit: Instant): Promise<void> {
    const { clock, history, runner } = this;
    this.engine?.wake();
    let [progress, idleLooks] = [0, 0];
    do {
      // Nothing here waits for the outside, so all is quiet once no turn is to come.
      do await nextTurn();
      while (this.engine?.isAboutToTurn && history.size <= MOST_ACTIONS);
      if (history.size > MOST_ACTIONS) throw tooManyActions("a change of the end adds actions", "Give --to.");
      if (this.store.log.internalError) throw new Error(this.store.log.internalError);
      const reached = history.lastChange + runner.events;
      [progress, idleLooks] = [reached, reached === progress ? idleLooks + 1 : 0];
      const outlook = runner.isBusy || limit < END_OF_TIME ? "hopeful" : "hopeless";
      this.isStuck ||= idleLooks > MOST_IDLE_LOOKS[outlook];
    } while (!this.isStuck && clock.ringNext(limit));
  }

  /** By the clock, so that a check which is under way has come out first. */
  private wake(item: Item): void {
    this.clock.at(this.clock.now(), () => {
      this.desk.request((changes) => changes.wake(item));
      this.engine?.wake();
    });
  }

  /** Only a change of the end makes an action whose outputs were not expected from the start. */
  private made(action: ActionRow): void {
    const schedule = this.desk.library.schedule(this.desk.store.jobs.get<CoordinatorJob>(action.job));
    if (action.nominalTime >= schedule.end) this.data.expectOutputs(schedule, this.planOf(action));
  }

  private arrivalOfInputs(action: ActionRow): Instant {
    try {
      return this.library.arrivalOfInputs(this.store.jobs.get<CoordinatorJob>(action.job), action, this.clock.now());
    } catch (thrown) {
      // The engine fails an action whose inputs cannot be worked out.
      if (thrown instanceof InvalidInput) return Number.POSITIVE_INFINITY;
      throw thrown;
    }
  }

  private planOf(action: ActionRow): ActionPlan {
    return this.desk.library.plan(this.desk.store.jobs.get<CoordinatorJob>(action.job), action);
  }
}
