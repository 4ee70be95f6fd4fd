// What follows from the way a try at a node ended: a transition, a retry, or the end of the job.
import type { BadOutcome } from "../../actions/action-error.ts";
import type { Outcome } from "../../actions/attempt.ts";
import type { ActionNode } from "../../definition/model.ts";
import { isRetried, MORE_RETRIED_CODES, type RetryPolicy, retryPolicy } from "../../definition/retry.ts";
import type { WorkflowJob } from "../../store/jobs.ts";
import type { NodeRow } from "../../store/nodes.ts";
import { MINUTE, SECOND } from "../../time/instant.ts";
import { type Changes, nodeItem } from "../changes.ts";
import { faultOf, isTransient } from "../failure.ts";
import { maskerOf } from "../masking.ts";
import { definitionOf, leave } from "./flow.ts";
import { endAttempt, endWorkflow, suspendWorkflow } from "./lifecycle.ts";

export function evaluationFailure(thrown: unknown): BadOutcome {
  if (isTransient(thrown)) return { status: "TRANSIENT", ...faultOf(thrown, "JA006") };
  return { status: "FAILED", code: "EL_ERROR", message: faultOf(thrown, "").message };
}

export function retryPolicyOf(changes: Changes, job: WorkflowJob, node: NodeRow): RetryPolicy & { cred?: string } {
  const { library } = changes;
  const definition = definitionOf(changes, job, node.name);
  const action = definition.kind === "action" ? definition : undefined;
  return {
    ...retryPolicy(action, library.application(job).properties, library.runtime(job).site),
    cred: action?.cred?.value,
  };
}

export function conclude(changes: Changes, job: WorkflowJob, node: NodeRow, outcome: Outcome): "settled" {
  if (outcome.status === "OK") {
    const { data, externalId = node.detail.externalId } = outcome;
    const externalStatus = node.child === null && node.type !== "shell" ? "OK" : "SUCCEEDED";
    closeAttempt(changes, node, null);
    takeTransition(changes, job, node, "OK", { detail: { ...node.detail, data, externalId, externalStatus } });
    return "settled";
  }
  const bad = { ...outcome, message: maskerOf(changes.store, job).text(outcome.message) };
  if (bad.status === "TRANSIENT") awaitStorage(changes, job, node, bad);
  else if (!retry(changes, job, node, bad)) giveUp(changes, job, node, bad);
  return "settled";
}

function errorFields(node: NodeRow, bad: BadOutcome): Partial<NodeRow> {
  const { externalId = node.detail.externalId, externalStatus = bad.status === "ERROR" ? "ERROR" : undefined } = bad;
  return {
    errorCode: bad.code || null,
    errorMessage: bad.message,
    detail: { ...node.detail, externalId, externalStatus },
  };
}

function described({ code, message }: BadOutcome): string {
  return !code || message.startsWith(code) ? message : `[${code}] ${message}`;
}

function closeAttempt(
  { store, now }: Changes,
  node: NodeRow,
  bad: BadOutcome | null,
  status: "ENDED" | "OPEN" = "ENDED",
): void {
  if (node.attempt === null) return;
  const error = bad && { code: bad.code, message: bad.message };
  store.attempts.update(store.attempts.get(node.attempt), { status, endedAt: now, error });
}

function takeTransition(
  changes: Changes,
  job: WorkflowJob,
  node: NodeRow,
  status: "OK" | "ERROR",
  patch: Partial<NodeRow>,
  why = "",
): void {
  const { ok, error } = definitionOf(changes, job, node.name) as ActionNode;
  changes.moveNode(node, status, { ...patch, transition: (status === "OK" ? ok : error).value });
  changes.log(job.key, node.name, `${status} -> ${node.transition}${why}`);
  leave(changes, job, node);
}

/** As Oozie does: a few more tries, and then the job is suspended rather than failed. */
function awaitStorage(changes: Changes, job: WorkflowJob, node: NodeRow, bad: BadOutcome): void {
  const { site } = changes.library.runtime(job);
  const { properties } = changes.library.application(job);
  const setting = (property: string, fallback: number): number => {
    const value = Number.parseInt(properties.get(property) ?? "", 10);
    return Number.isNaN(value) ? fallback : value;
  };
  const fields = { errorCode: bad.code, errorMessage: bad.message };
  if (node.retries < setting("oozie.wf.action.max.retries", site.integer("oozie.action.retries.max"))) {
    const seconds = setting("oozie.wf.action.retry.interval", site.integer("oozie.action.retry.interval"));
    changes.moveNode(node, "START_RETRY", {
      ...fields,
      retries: node.retries + 1,
      retryAt: changes.now + seconds * SECOND,
    });
    changes.log(job.key, node.name, `START_RETRY in ${seconds} s: ${described(bad)}`);
    changes.wake(nodeItem(job.key, node.name));
  } else {
    changes.moveNode(node, "START_MANUAL", fields);
    changes.log(job.key, node.name, `START_MANUAL: ${described(bad)}`);
    suspendWorkflow(changes, job, `storage did not answer "${node.name}". Once it does: oozie resume ${job.id}`);
  }
}

function retry(changes: Changes, job: WorkflowJob, node: NodeRow, bad: BadOutcome): boolean {
  const { max, interval, exponential } = retryPolicyOf(changes, job, node);
  if (node.userRetries >= max || !isRetried(bad.code, changes.library.runtime(job).site)) return false;
  // What may already have happened, such as mail going out, is never done again.
  if (bad.externalStatus === "UNKNOWN") return false;
  const minutes = interval * (exponential ? 2 ** node.userRetries : 1);
  // Whatever the attempt left running must be gone before the next begins.
  closeAttempt(changes, node, bad, "OPEN");
  if (node.attempt !== null) endAttempt(changes, node.attempt);
  changes.moveNode(node, "USER_RETRY", {
    ...errorFields(node, bad),
    attempt: null,
    retries: 0,
    userRetries: node.userRetries + 1,
    retryAt: changes.now + minutes * MINUTE,
  });
  changes.log(job.key, node.name, `USER_RETRY ${node.userRetries} of ${max} in ${minutes} min: ${described(bad)}`);
  changes.wake(nodeItem(job.key, node.name));
  return true;
}

function giveUp(changes: Changes, job: WorkflowJob, node: NodeRow, bad: BadOutcome): void {
  closeAttempt(changes, node, bad);
  const fields = errorFields(node, bad);
  if (node.userRetries < retryPolicyOf(changes, job, node).max && bad.externalStatus !== "UNKNOWN") {
    const [code, addition] = bad.code
      ? [`error code ${bad.code}`, `${bad.code} (or ALL)`]
      : ["an error with no code", "ALL"];
    const note = `retry-max does not cover ${code}. To retry it, add ${addition} to ${MORE_RETRIED_CODES} in the site settings.`;
    fields.detail = { ...fields.detail, note };
    changes.log(job.key, node.name, note);
  }
  if (bad.status === "ERROR") {
    changes.note(job, { lastErrorNode: node.name });
    takeTransition(changes, job, node, "ERROR", fields, `: ${described(bad)}`);
  } else {
    changes.moveNode(node, "FAILED", fields);
    changes.log(job.key, node.name, "FAILED");
    endWorkflow(changes, job, "FAILED", `${node.name}: ${described(bad)}`);
  }
}
