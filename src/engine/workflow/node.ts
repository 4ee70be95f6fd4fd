import type { ActionElement } from "../../app/action-element.ts";
import type { DecisionNode, KillNode, WorkflowNode } from "../../definition/model.ts";
import { javaTrim, type Text } from "../../diagnostics/text.ts";
import { evaluateText } from "../../el/located.ts";
import type { WorkflowJob } from "../../store/jobs.ts";
import type { NodeRow } from "../../store/nodes.ts";
import { nodeHasEnded } from "../../store/statuses.ts";
import { faultOf } from "../failure.ts";
import { maskerOf } from "../masking.ts";
import type { Next, Step } from "../step.ts";
import { beginAction } from "./action.ts";
import { inWorkflow, tryOf } from "./evaluate.ts";
import { definitionOf, leave, openFork } from "./flow.ts";
import { endWorkflow } from "./lifecycle.ts";
import { conclude, evaluationFailure } from "./outcome.ts";
import { followSubWorkflow } from "./sub-workflow.ts";

export function stepNode(step: Step, job: WorkflowJob, name: string): Next {
  const node = step.store.nodes.get(job.key, job.revision, name);
  if (!node || nodeHasEnded(node.status) || node.status === "START_MANUAL") return "settled";
  if (node.status === "RUNNING") return node.child === null ? "settled" : followSubWorkflow(step, job, node);
  if (job.status !== "RUNNING") return "settled";
  if (node.retryAt !== null && node.retryAt > step.now) return node.retryAt;

  const definition = definitionOf(step, job, name);
  if (job.detail.skip?.includes(name) && carryOver(step, job, node, definition)) return "settled";
  const targets = definition.transitions.map((to) => to.value);
  switch (definition.kind) {
    case "action":
      return beginAction(step, job, node, definition);
    case "decision":
      return decide(step, job, node, definition);
    case "kill":
      return killJob(step, job, node, definition);
    case "end":
      pass(step, node, null);
      endWorkflow(step, job, "SUCCEEDED");
      return "settled";
    case "fork":
      pass(step, node, "*");
      openFork(step, job, node, targets);
      return "settled";
    default:
      pass(step, node, targets[0] as string);
      leave(step, job, node);
      return "settled";
  }
}

function pass(step: Step, node: NodeRow, transition: string | null, patch: Partial<NodeRow> = {}): void {
  step.moveNode(node, "OK", { transition, startedAt: step.now, ...patch });
}

/** Takes the result of an action or a decision from the run before, if the definition still has a place for it. */
function carryOver(step: Step, job: WorkflowJob, node: NodeRow, definition: WorkflowNode): boolean {
  const earlier = step.store.nodes.get(job.key, job.revision - 1, node.name);
  if (earlier?.type !== node.type) return false;
  const { status, child, errorCode, errorMessage, startedAt, detail } = earlier;
  let transition: string | undefined;
  if (definition.kind === "action") transition = (status === "OK" ? definition.ok : definition.error).value;
  if (definition.kind === "decision")
    transition = definition.transitions.find((to) => to.value === earlier.transition)?.value;
  if (transition === undefined) return false;

  const fromRun = detail.fromRun ?? earlier.run;
  step.moveNode(node, status, {
    transition,
    child,
    errorCode,
    errorMessage,
    startedAt,
    detail: { ...detail, fromRun },
  });
  step.store.nodes.update(node, { endedAt: earlier.endedAt });
  step.log(job.key, node.name, `skipped: it was ${status} in run ${fromRun}`);
  leave(step, job, node);
  return true;
}

function decide(step: Step, job: WorkflowJob, node: NodeRow, decision: DecisionNode): Next {
  // As in Oozie, every case is evaluated before one is chosen.
  const result = step.look(tryOf(node), () =>
    inWorkflow(step, job, (environment) => decision.cases.map(({ predicate }) => evaluateText(predicate, environment))),
  );
  if (!result) return "in-hand";
  if ("thrown" in result) return conclude(step, job, node, evaluationFailure(result.thrown));
  const chosen = decision.cases[result.value.findIndex((value) => javaTrim(value) === "true")];
  const transition = (chosen?.to ?? decision.default).value;
  const branch = (name: string, to: Text, text = ""): ActionElement => ({
    name,
    attributes: { to: to.value },
    text,
    children: [],
  });
  const cases = decision.cases.map(({ to }, index) => branch("case", to, result.value[index]));
  const action = {
    name: "switch",
    attributes: {},
    text: "",
    children: [...cases, branch("default", decision.default)],
  };
  pass(step, node, transition, { detail: { action, externalStatus: transition } });
  step.log(job.key, node.name, `chose ${transition}`);
  leave(step, job, node);
  return "settled";
}

function killJob(step: Step, job: WorkflowJob, node: NodeRow, kill: KillNode): Next {
  const result = step.look(tryOf(node), () =>
    inWorkflow(step, job, (environment) => evaluateText(kill.message, environment)),
  );
  if (!result) return "in-hand";
  const evaluated = "value" in result;
  const errorMessage = maskerOf(step.store, job).text(evaluated ? result.value : faultOf(result.thrown, "").message);
  const errorCode = evaluated ? "E0729" : "E0756";
  step.moveNode(node, evaluated ? "OK" : "ERROR", {
    startedAt: step.now,
    errorCode,
    errorMessage,
    detail: { message: kill.message.value },
  });
  endWorkflow(step, job, "KILLED", errorMessage || `it reached "${node.name}"`);
  return "settled";
}
