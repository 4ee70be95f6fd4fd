import type { ActionElement, Outcome } from "../../actions/attempt.ts";
import { resolveAction } from "../../app/resolve-action.ts";
import type { ActionNode } from "../../definition/model.ts";
import { summarize } from "../../diagnostics/diagnostic.ts";
import type { WorkflowJob } from "../../store/jobs.ts";
import type { NodeRow } from "../../store/nodes.ts";
import type { Setup } from "../../store/revisions.ts";
import { attemptItem } from "../changes.ts";
import type { Next, Step } from "../step.ts";
import { inWorkflow, tryOf } from "./evaluate.ts";
import { conclude, evaluationFailure, retryPolicyOf } from "./outcome.ts";
import { beginSubWorkflow, globalsOf } from "./sub-workflow.ts";

/** How soon to look again whether killed programs have gone. */
export const UNTIL_KILLED_MS = 100;

/** What `--stub` says of a node. Its name counts before its type. */
export function stubFor({ stubs }: Setup, node: ActionNode): "ok" | "error" | undefined {
  const named = (name: string): "ok" | "error" | undefined => stubs.findLast(([stubbed]) => stubbed === name)?.[1];
  return named(node.name) ?? named(node.body.name);
}

export function beginAction(step: Step, job: WorkflowJob, node: NodeRow, definition: ActionNode): Next {
  const { store, library, now } = step;
  // A retry or a rerun must not overlap what it replaces.
  if ((node.run > 0 || node.userRetries > 0) && store.attempts.anyEnding()) return now + UNTIL_KILLED_MS;
  if (node.status === "START_RETRY" && node.attempt !== null) {
    step.moveNode(node, "RUNNING", { retryAt: null });
    step.wake(attemptItem(job.key, node.attempt));
    return "settled";
  }

  const { problem } = retryPolicyOf(step, job, node);
  if (problem) return conclude(step, job, node, { status: "FAILED", code: "E0700", message: summarize(problem) });
  const { setup, site } = library.runtime(job);
  const stub = stubFor(setup, definition);
  const resolve = (): ActionElement | Promise<ActionElement> =>
    inWorkflow(step, job, (environment) =>
      resolveAction(definition, environment, {
        globals: globalsOf(step, job),
        site,
        defaults: library.application(job).defaults,
      }),
    );
  if (node.type === "sub-workflow" && !stub) return beginSubWorkflow(step, job, node, resolve);

  const result = step.look(tryOf(node), resolve);
  if (!result) return "in-hand";
  if ("thrown" in result) return conclude(step, job, node, evaluationFailure(result.thrown));
  if (stub) {
    markRunning(step, job, node, { action: result.value, stubbed: true });
    return conclude(step, job, node, stubbedOutcome(setup, node, stub));
  }
  if (!step.services.runner.types.has(node.type)) {
    return conclude(step, job, node, {
      status: "FAILED",
      code: "E0723",
      message: `<${node.type}> actions cannot be run here`,
    });
  }
  const id = `${job.id}.${node.name}.${node.run}.${node.userRetries}`;
  const attempt = store.attempts.insert({ id, job: job.key, run: node.run, node: node.name, startedAt: now });
  markRunning(step, job, node, { action: result.value }, { attempt });
  step.wake(attemptItem(job.key, attempt));
  return "settled";
}

export function markRunning(
  step: Step,
  job: WorkflowJob,
  node: NodeRow,
  detail: NodeRow["detail"],
  patch: Partial<NodeRow> = {},
): void {
  const { max, interval, cred } = retryPolicyOf(step, job, node);
  step.moveNode(node, "RUNNING", {
    ...patch,
    startedAt: node.startedAt ?? step.now,
    retryAt: null,
    errorCode: null,
    errorMessage: null,
    detail: { ...detail, cred, userRetryMax: max, userRetryInterval: interval },
  });
  const what = detail.stubbed ? "skipped by --stub" : `RUNNING ${node.type} ${detail.externalId ?? ""}`;
  step.log(job.key, node.name, what.trimEnd());
}

function stubbedOutcome({ stubOutputs }: Setup, node: NodeRow, stub: "ok" | "error"): Outcome {
  if (stub === "error") return { status: "ERROR", code: "STUB", message: "skipped by --stub, as an error" };
  const data = stubOutputs.flatMap(([name, key, value]) => (name === node.name ? [[key, value]] : []));
  return { status: "OK", data: data.length > 0 ? Object.fromEntries(data) : undefined };
}
