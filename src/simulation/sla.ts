// The limits of <sla:info>, held against what happened.
import type { Workflow } from "../definition/model.ts";
import { InvalidInput } from "../diagnostics/failures.ts";
import type { Text } from "../diagnostics/text.ts";
import type { Library } from "../engine/library.ts";
import { evaluateInAction } from "../schedule/evaluate.ts";
import { evaluateOrRefuse, PROPERTY_FUNCTIONS, PropertyEnvironment } from "../schedule/findings.ts";
import type { ActionRow } from "../store/actions.ts";
import type { CoordinatorJob, WorkflowJob } from "../store/jobs.ts";
import { parseInstant } from "../time/format.ts";
import { type Instant, MINUTE } from "../time/instant.ts";
import type { Zone } from "../time/zone.ts";
import { child, childText, type XmlElement } from "../xml/element.ts";
import type { SimulatedRun, SlaMiss } from "./result.ts";

interface Course {
  readonly startTime: Instant | null | undefined;
  readonly endTime: Instant | null | undefined;
  readonly succeeded: boolean;
}

export class SlaJudge {
  /** Why some could not be judged. */
  readonly problems = new Map<XmlElement, string>();

  constructor(
    private readonly library: Library,
    private readonly zone: Zone,
    /** Reading every workflow back is slow, and needless where none has an SLA. */
    private readonly looksAtWorkflows: boolean,
  ) {}

  /** A rerun replaces the verdict on the run before it. A skipped action was not meant to run. */
  missesOf(job: CoordinatorJob, action: ActionRow, { status, startTime, endTime }: SimulatedRun): SlaMiss[] {
    if (status === "SKIPPED") return [];
    const schedule = this.library.schedule(job, action.revision);
    const limits = new PropertyEnvironment("coordinator-sla", schedule.properties, PROPERTY_FUNCTIONS);
    const evaluate = (text: Text, name: string): string =>
      name === "nominal-time"
        ? evaluateInAction(schedule, action, text, action.createdAt)
        : evaluateOrRefuse(text, limits);
    const own = this.judge(schedule.definition.sla, evaluate, {
      startTime,
      endTime,
      succeeded: status === "SUCCEEDED",
    });
    return this.looksAtWorkflows && action.workflow !== null ? [...own, ...this.inWorkflow(action.workflow)] : own;
  }

  private inWorkflow(key: number): SlaMiss[] {
    const { store } = this.library;
    const job = store.jobs.get<WorkflowJob>(key);
    const workflow: Workflow = this.library.workflow(job);
    const environment = new PropertyEnvironment("workflow-sla", this.library.application(job).properties, {});
    const evaluate = (text: Text): string => evaluateOrRefuse(text, environment);
    const whole = { startTime: job.startedAt, endTime: job.endedAt, succeeded: job.status === "SUCCEEDED" };
    return [
      ...this.judge(child(workflow.element, "info"), evaluate, whole, job.name),
      ...store.nodes.ofRun(key, job.revision).flatMap((node) => {
        const course = { startTime: node.startedAt, endTime: node.endedAt, succeeded: node.status === "OK" };
        const sla = child(workflow.nodesByName.get(node.name)?.element, "info");
        const below = node.child === null ? [] : this.inWorkflow(node.child);
        return [...this.judge(sla, evaluate, course, node.name), ...below];
      }),
    ];
  }

  private judge(
    sla: XmlElement | undefined,
    evaluate: (text: Text, name: string) => string,
    { startTime, endTime, succeeded }: Course,
    of?: string,
  ): SlaMiss[] {
    if (!sla) return [];
    const read = (name: string, parse: (value: string) => number | undefined): number | undefined => {
      const text = childText(sla, name);
      if (!text?.value) return undefined;
      try {
        const value = evaluate(text, name);
        const parsed = parse(value);
        if (parsed === undefined) this.problems.set(sla, `its <${name}> is "${value}"`);
        return parsed;
      } catch (thrown) {
        if (!(thrown instanceof InvalidInput)) throw thrown;
        this.problems.set(sla, thrown.message);
        return undefined;
      }
    };
    const nominalTime = read("nominal-time", (value) => parseInstant(value, this.zone));
    if (nominalTime === undefined) return [];
    const miss = (kind: SlaMiss["kind"], name: string, from: Instant, time: Instant | null | undefined): SlaMiss[] => {
      const minutes = read(name, (value) => (/^\d+$/.test(value) ? Number(value) : undefined));
      const by = typeof time === "number" ? time - from - (minutes ?? 0) * MINUTE : undefined;
      return minutes === undefined || (by !== undefined && by <= 0) ? [] : [{ kind, of, by }];
    };
    return [
      ...miss("start", "should-start", nominalTime, startTime),
      // As in Oozie, an end other than success is a miss, however early.
      ...miss("end", "should-end", nominalTime, succeeded ? endTime : undefined),
      ...(typeof startTime === "number" ? miss("duration", "max-duration", startTime, endTime) : []),
    ];
  }
}
