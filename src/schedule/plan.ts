import type { Site } from "../config/site.ts";
import { InvalidInput } from "../diagnostics/failures.ts";
import { javaTrim } from "../diagnostics/text.ts";
import type { Instant } from "../time/instant.ts";
import { ActionEnvironment, actionFunctions } from "./action-environment.ts";
import type { ActionTemplate } from "./action-template.ts";
import { childProperties, otherUser } from "./child-job.ts";
import { BAD_ATTRIBUTE, evaluateOrRefuse, type Functions } from "./findings.ts";
import { checkCombination, nodesOf } from "./input-logic.ts";
import { type EventPlan, type EventPlanner, eventPlanner } from "./plan-event.ts";
import { InputCheck } from "./readiness.ts";
import type {
  ActionFacts,
  ActionPlan,
  CheckTimes,
  Exists,
  LogicInput,
  Readiness,
  ResolvedInputs,
  Schedule,
  Slot,
  WorkflowRequest,
} from "./schedule.ts";

/** What all the actions of one schedule share. */
interface Shared {
  readonly schedule: Schedule;
  readonly action: ActionTemplate;
  readonly planEvent: EventPlanner;
  readonly functions: Functions;
  readonly combinations: readonly LogicInput[];
  readonly latestCountsFromNow: boolean;
}

export function withPlan(resolved: Omit<Schedule, "plan">, action: ActionTemplate, site: Site): Schedule {
  const schedule: Schedule = { ...resolved, plan: (slot, facts) => new Plan(shared, slot, facts) };
  const shared: Shared = {
    schedule,
    action,
    planEvent: eventPlanner(schedule),
    functions: actionFunctions(schedule.processingZone),
    combinations: nodesOf(schedule.inputLogic).filter(
      (node): node is LogicInput => node.kind === "input" && node.events.length > 1,
    ),
    latestCountsFromNow: site.flag("oozie.service.ELService.latest-el.use-current-time"),
  };
  return schedule;
}

class Plan implements ActionPlan {
  readonly number: number;
  readonly nominalTime: Instant;
  readonly inputs: readonly EventPlan[];
  readonly outputs: readonly EventPlan[];

  constructor(
    private readonly shared: Shared,
    { number, nominalTime }: Slot,
    private readonly facts: ActionFacts,
  ) {
    const { schedule, planEvent, combinations } = shared;
    this.number = number;
    this.nominalTime = nominalTime;
    this.inputs = schedule.inputs.map((event) => planEvent(event, nominalTime));
    this.outputs = schedule.outputs.map((event) => planEvent(event, nominalTime));
    for (const combination of combinations) checkCombination(combination, this.inputs);
  }

  checkInputs(exists: Exists, times: CheckTimes): Promise<Readiness> {
    const latest = this.shared.latestCountsFromNow ? times.now : this.facts.actualTime;
    return new InputCheck(this.inputs, { latest, future: this.nominalTime }, exists, times).run(
      this.shared.schedule.inputLogic,
    );
  }

  workflow(inputs?: ResolvedInputs): WorkflowRequest {
    const { schedule, functions, action } = this.shared;
    const environment = new ActionEnvironment(schedule, functions, this, this.facts, inputs);
    const configuration = new Map<string, string>();
    for (const { name, value } of action.configuration) {
      const evaluated = javaTrim(evaluateOrRefuse(value, environment));
      configuration.set(name, evaluated);
      const objection = inputs && otherUser(name, evaluated, value, schedule.properties, BAD_ATTRIBUTE);
      if (objection) throw new InvalidInput([objection]);
    }
    return new Request(schedule, configuration);
  }
}

class Request implements WorkflowRequest {
  readonly appPath: string;
  private merged: Map<string, string> | undefined;

  constructor(
    private readonly schedule: Schedule,
    readonly configuration: Map<string, string>,
  ) {
    this.appPath = schedule.appPath;
  }

  get properties(): Map<string, string> {
    this.merged ??= childProperties(
      this.schedule.properties,
      this.configuration,
      "oozie.wf.application.path",
      this.appPath,
    );
    return this.merged;
  }
}
