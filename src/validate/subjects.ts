// What the rules are given: a definition together with what is known about one way of reaching it.
import type { Properties } from "../config/properties.ts";
import type { Site } from "../config/site.ts";
import type { Coordinator, Workflow, WorkflowNode } from "../definition/model.ts";
import type { Text } from "../diagnostics/text.ts";
import type { ActionPlan, Schedule } from "../schedule/schedule.ts";

export interface Caller {
  readonly schedule: Schedule;
  /** One of its actions, as a sample. */
  readonly plan: ActionPlan;
}

export interface WorkflowSubject {
  readonly workflow: Workflow;
  /** Its file, as the job names it. */
  readonly uri: string;
  /** The nodes that a run with these properties may get to. */
  readonly live: readonly WorkflowNode[];
  readonly site: Site;
  /** Absent when they are unknown. One whose value only a run can tell holds UNKNOWN. */
  readonly properties?: Properties;
  /** The coordinator that runs it, directly or through its parents. */
  readonly caller?: Caller;
  readonly isSubWorkflow: boolean;
  /** A text of the workflow, evaluated, when that can be done offline. */
  valueOf(text: Text): string | undefined;
}

export interface CoordinatorSubject {
  readonly coordinator: Coordinator;
  readonly site: Site;
  /** Absent when its properties are unknown or it has errors. */
  readonly schedule?: Schedule;
  /** Its workflow, and the sub-workflows that are reached from there. */
  readonly workflows: readonly WorkflowSubject[];
}
