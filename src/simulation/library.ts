import type { Workflow } from "../definition/model.ts";
import { actionItem } from "../engine/changes.ts";
import { flagsOf } from "../engine/coordinator/inputs.ts";
import { Library, type Runtime } from "../engine/library.ts";
import { nodesOf } from "../schedule/input-logic.ts";
import type { ActionPlan, CheckTimes, Exists, Readiness, Schedule } from "../schedule/schedule.ts";
import type { ActionRow } from "../store/actions.ts";
import type { Item } from "../store/agenda.ts";
import type { CoordinatorJob, WorkflowJob } from "../store/jobs.ts";
import type { Store } from "../store/store.ts";
import { type Instant, MINUTE } from "../time/instant.ts";
import type { Data } from "./data.ts";
import type { Decisions } from "./decisions.ts";

/**
 * Gives the engine the simulated files and storage. Arrivals are known ahead here, so a check that fails says exactly
 * when to look again, and nothing is polled.
 */
export class SimulatedLibrary extends Library {
  constructor(
    store: Store,
    private readonly simulated: Runtime,
    private readonly data: Data,
    private readonly decisions: Decisions,
    private readonly wake: (item: Item) => void,
  ) {
    super(store);
  }

  override runtime(): Runtime {
    return this.simulated;
  }

  override workflow(job: WorkflowJob): Workflow {
    return this.decisions.settled(super.workflow(job));
  }

  override plan(job: CoordinatorJob, action: ActionRow): ActionPlan {
    const plan = super.plan(job, action);
    const { number, nominalTime, inputs, outputs } = plan;
    return {
      number,
      nominalTime,
      inputs,
      outputs,
      workflow: (resolved) => plan.workflow(resolved),
      checkInputs: (exists, times) => this.check(job, action, plan, exists, times),
    };
  }

  /** When its inputs were enough, whether or not an engine was looking. Infinite if only a check could tell. */
  arrivalOfInputs(job: CoordinatorJob, action: ActionRow, now: Instant): Instant {
    const { chosen } = action.detail;
    const [schedule, plan] = [this.schedule(job, action.revision), super.plan(job, action)];
    if (!chosen && plan.inputs.some(({ unresolved }) => unresolved)) return Number.POSITIVE_INFINITY;
    this.data.introduceInputs(schedule, plan);
    const flags = chosen?.confirmed ?? flagsOf(plan);
    const wentWithout = (events: readonly string[]): boolean =>
      plan.inputs.some(
        ({ name, instances }) => events.includes(name) && instances.some(({ flag }) => !flags.includes(flag)),
      );
    const waits = waitsOf(schedule, action.waitingSince).filter(({ events, end }) => end <= now && wentWithout(events));
    return [...flags.map((flag) => this.data.lastArrivalOf(flag)), ...waits.map(({ end }) => end)].reduce(
      (last, time) => Math.max(last, time),
      Number.NEGATIVE_INFINITY,
    );
  }

  private async check(
    job: CoordinatorJob,
    action: ActionRow,
    plan: ActionPlan,
    exists: Exists,
    times: CheckTimes,
  ): Promise<Readiness> {
    const { data } = this;
    const schedule = this.schedule(job, action.revision);
    const searched = schedule.inputs.filter((_, index) => plan.inputs[index]?.unresolved).map(({ dataset }) => dataset);
    const origins = [action.nominalTime, action.detail.actualTime ?? action.createdAt, times.now];
    data.introduceInputs(schedule, plan);
    for (const dataset of searched) {
      for (const { index } of origins.flatMap((origin) => dataset.series.current(origin) ?? []))
        data.introduce(dataset, dataset.instanceAt(dataset.series.at(index)));
    }

    const absent: string[] = [];
    const wake = (): void => this.wake(actionItem(job.key, action.number));
    const noting = async (flag: string): Promise<boolean> => {
      if (searched.length > 0) data.introduceNeighbours(flag);
      // Before the look, since the writer may succeed while it is under way.
      data.whenWritten(flag, wake);
      const isThere = await exists(flag);
      if (!isThere) absent.push(flag);
      return isThere;
    };
    const readiness = await plan.checkInputs(noting, times);
    if (readiness.ready) return readiness;

    if (this.simulated.site.flag("oozie.service.ELService.latest-el.use-current-time")) {
      for (const dataset of searched) {
        const coming = dataset.instanceAt(dataset.series.at(Math.max(0, dataset.series.indexAt(times.now) + 1)));
        data.introduce(dataset, coming);
        data.whenWritten(coming.flag, wake);
        absent.push(coming.flag);
      }
    }
    const next = [
      ...absent.map((flag) => data.arrivalOf(flag)),
      ...waitsOf(schedule, times.waitingSince).map(({ end }) => end),
    ]
      .filter((time) => time > times.now)
      .reduce((first, time) => Math.min(first, time), Number.POSITIVE_INFINITY);
    return { ...readiness, recheckAt: Number.isFinite(next) ? next : undefined };
  }
}

function waitsOf({ inputLogic }: Schedule, since: Instant): { events: readonly string[]; end: Instant }[] {
  return nodesOf(inputLogic).flatMap((node) =>
    node.kind === "input" && node.wait ? { events: node.events, end: since + node.wait * MINUTE } : [],
  );
}
