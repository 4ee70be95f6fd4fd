import type { ActionHost, ActionRunner, Attempt, Outcome } from "../actions/attempt.ts";
import { entry } from "../engine/collections.ts";
import type { ActionRow } from "../store/actions.ts";
import type { Job } from "../store/jobs.ts";
import type { Store } from "../store/store.ts";
import type { Clock } from "../time/clock.ts";
import { type Instant, MINUTE } from "../time/instant.ts";
import { covers, type NodeFailure, type Scenario } from "./scenario.ts";

class EveryType extends Set<string> {
  override has(): boolean {
    return true;
  }
}

interface Program {
  readonly endTime: Instant;
  readonly outcome: Outcome;
}

/** Actions that only take time, and end as the scenario says. Like real programs, they outlive an engine. */
export class ScriptedRunner implements ActionRunner {
  readonly types: ReadonlySet<string> = new EveryType();
  /** The failures that have happened, and how often in each coordinator action. */
  readonly failed = new Map<NodeFailure, Map<string, number>>();
  /** How many programs have begun or ended. */
  events = 0;
  private readonly programs = new Map<string, Program>();
  /** Finding an attempt's coordinator takes queries, which most scenarios have no use for. */
  private readonly asksWhose: boolean;

  constructor(
    private readonly scenario: Scenario,
    private readonly store: Store,
    private readonly clock: Clock,
  ) {
    const { durations, outputs, failures } = scenario;
    this.asksWhose = failures.length > 0 || [...durations.keys(), ...outputs.keys()].some((key) => key.includes("/"));
  }

  get isBusy(): boolean {
    return this.programs.size > 0;
  }

  run(attempt: Attempt, { signal }: ActionHost): Promise<Outcome> {
    const { endTime, outcome } = entry(this.programs, attempt.id, () => this.begin(attempt));
    return new Promise((resolve, reject) => {
      const cancel = this.clock.at(endTime, () => {
        this.events++;
        this.programs.delete(attempt.id);
        resolve(outcome);
      });
      signal.addEventListener("abort", () => {
        cancel();
        reject(signal.reason);
      });
    });
  }

  async kill(attemptId: string): Promise<void> {
    this.programs.delete(attemptId);
  }

  private begin({ jobId, node }: Attempt): Program {
    this.events++;
    const owner = this.asksWhose ? this.ownerOf(jobId) : undefined;
    const keys = owner ? [`${owner.name}/${node}`, node, `${owner.name}/*`, "*"] : [node, "*"];
    const setting = <T>(byNode: ReadonlyMap<string, T>): T | undefined =>
      byNode.get(keys.find((key) => byNode.has(key)) ?? node);
    const failure = owner && this.failureOf(node, owner.name, owner.action);
    return {
      endTime: this.clock.now() + (setting(this.scenario.durations) ?? MINUTE),
      outcome: failure
        ? { status: "ERROR", code: failure.code, message: failure.message }
        : { status: "OK", data: setting(this.scenario.outputs) },
    };
  }

  private ownerOf(jobId: string): { name: string; action: ActionRow } {
    const { jobs, actions } = this.store;
    const lineage = jobs.lineage(jobs.withId(jobId) as Job);
    const index = lineage.findIndex(({ kind }) => kind === "coordinator");
    const [workflow, { key, name }] = lineage.slice(index - 1) as [Job, Job];
    return { name, action: actions.get(key, Number(workflow.parentPart)) as ActionRow };
  }

  private failureOf(node: string, coordinator: string, action: ActionRow): NodeFailure | undefined {
    const key = `${action.job}@${action.number}`;
    const soFar = (failure: NodeFailure): number => this.failed.get(failure)?.get(key) ?? 0;
    const failure = this.scenario.failures.find(
      (each) => each.node === node && covers(each, coordinator, action) && soFar(each) < each.times,
    );
    if (failure) entry(this.failed, failure, () => new Map<string, number>()).set(key, soFar(failure) + 1);
    return failure;
  }
}
