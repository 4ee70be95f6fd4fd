import type { ActionElement, Outcome } from "../../actions/attempt.ts";
import { elementsOf, fieldOf } from "../../actions/fields.ts";
import { configurationOf } from "../../app/action-element.ts";
import { subWorkflowProperties, USER_PROPERTIES } from "../../app/children.ts";
import type { LoadedWorkflow } from "../../app/load.ts";
import { Refusal } from "../../diagnostics/failures.ts";
import type { WorkflowJob } from "../../store/jobs.ts";
import type { NodeRow } from "../../store/nodes.ts";
import { jobHasEnded } from "../../store/statuses.ts";
import { child, type XmlElement } from "../../xml/element.ts";
import { faultOf, isTransient } from "../failure.ts";
import { childOf } from "../new-job.ts";
import type { Next, Step } from "../step.ts";
import { markRunning } from "./action.ts";
import { tryOf } from "./evaluate.ts";
import { definitionOf } from "./flow.ts";
import { createWorkflow, rerunWorkflow } from "./lifecycle.ts";
import { conclude, evaluationFailure } from "./outcome.ts";
import { readWorkflow } from "./read.ts";

const DEPTH = "oozie.action.subworkflow.depth";
const SUPER_PARENT = "oozie.wf.superparent.id";

type Prepared = { readonly action: ActionElement; readonly app: LoadedWorkflow } | { readonly outcome: Outcome };

export function beginSubWorkflow(
  step: Step,
  job: WorkflowJob,
  node: NodeRow,
  resolve: () => ActionElement | Promise<ActionElement>,
): Next {
  const result = step.look(tryOf(node), async () => prepare(step, job, await resolve()));
  if (!result) return "in-hand";
  if ("thrown" in result) return conclude(step, job, node, evaluationFailure(result.thrown));
  if ("outcome" in result.value) return conclude(step, job, node, result.value.outcome);

  const { action, app } = result.value;
  let child = earlierChild(step, job, node);
  if (child) rerunWorkflow(step, child, app, "done");
  else child = createWorkflow(step, app, childOf(job, node.name));
  markRunning(step, job, node, { action, externalId: child.id }, { child: child.key });
  return "settled";
}

export function followSubWorkflow(step: Step, job: WorkflowJob, node: NodeRow): Next {
  const { id, status, detail } = step.store.jobs.get<WorkflowJob>(node.child as number);
  if (!jobHasEnded(status)) return "settled";
  if (status === "SUCCEEDED") return conclude(step, job, node, { status: "OK" });
  // Oozie gives this no error code.
  const message = `sub-workflow ${id} is ${status}: ${detail.reason}`;
  return conclude(step, job, node, { status: "ERROR", code: "", message, externalStatus: status });
}

/** `<propagate-configuration/>` passes on the parent's `<global>` too. */
export function globalsOf(step: Step, job: WorkflowJob): XmlElement[] {
  const { global } = step.library.workflow(job);
  const parent = job.parent === null ? undefined : step.store.jobs.get(job.parent);
  const caller = parent?.kind === "workflow" ? definitionOf(step, parent, job.parentPart as string) : undefined;
  const propagates = caller?.kind === "action" && child(caller.body, "propagate-configuration");
  return [...(propagates ? globalsOf(step, parent as WorkflowJob) : []), ...(global ? [global] : [])];
}

/** A rerun from the failed nodes carries on in the same sub-workflow. */
function earlierChild({ store }: Step, job: WorkflowJob, node: NodeRow): WorkflowJob | undefined {
  const key = job.detail.fromFailed
    ? (node.child ?? store.nodes.get(job.key, node.run - 1, node.name)?.child)
    : undefined;
  const child = key ? store.jobs.get<WorkflowJob>(key) : undefined;
  return child && jobHasEnded(child.status) ? child : undefined;
}

async function prepare({ library, store }: Step, job: WorkflowJob, action: ActionElement): Promise<Prepared> {
  const runtime = library.runtime(job);
  const parent = library.application(job).properties;
  try {
    const depth = store.jobs.lineage(job).filter((each) => each.kind === "workflow").length;
    const limit = runtime.site.integer("oozie.action.subworkflow.max.depth");
    if (depth > limit) throw new Refusal(`sub-workflows are nested more than ${limit} deep`, { oozieCode: "SUBWF001" });
    const configuration = configurationOf(action);
    const forbidden = configuration.find(([name]) => USER_PROPERTIES.includes(name));
    if (forbidden) throw new Refusal(`a sub-workflow cannot set "${forbidden[0]}"`, { oozieCode: "E0808" });

    const appPath = fieldOf(action, "app-path");
    const propagates = elementsOf(action, "propagate-configuration").length > 0;
    const properties = subWorkflowProperties(parent, propagates, configuration, appPath);
    const started = job.parent === null ? job.id : `${store.jobs.get(job.parent).id}@${job.parentPart}`;
    properties
      .set("oozie.wf.parent.id", job.id)
      .set(SUPER_PARENT, parent.get(SUPER_PARENT) ?? started)
      .set(DEPTH, `${depth}`);
    return { action, app: await readWorkflow(runtime, appPath, properties, library.file(job)) };
  } catch (thrown) {
    return { outcome: { status: isTransient(thrown) ? "TRANSIENT" : "ERROR", ...faultOf(thrown, "E0710") } };
  }
}
