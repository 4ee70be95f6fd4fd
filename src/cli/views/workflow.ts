import { maskerOf } from "../../engine/masking.ts";
import { parentIdOf } from "../../jobs/lookup.ts";
import { duration } from "../../jobs/times.ts";
import type { Job, WorkflowJob } from "../../store/jobs.ts";
import type { NodeRow } from "../../store/nodes.ts";
import type { Store } from "../../store/store.ts";
import type { Instant } from "../../time/instant.ts";
import { stdoutColour as colour } from "../terminal.ts";
import { fields, headed, indented, moment, oneLine, paintStatus, paragraphs } from "./layout.ts";

/** The lines with which every kind of job begins. */
export function heading(store: Store, job: Job, more: Parameters<typeof fields>[1]): string[] {
  const shared = {
    name: job.name,
    app: job.appPath,
    "local in": store.setups.get(job.setup).storage.localRoot,
    user: job.user,
    "started by": parentIdOf(store, job),
  };
  return [`${colour.bold(job.id)}  ${paintStatus(colour, job.status)}`, ...fields(colour, { ...shared, ...more })];
}

function took({ startedAt, endedAt }: Pick<NodeRow, "startedAt" | "endedAt">, now: Instant): string {
  return startedAt === null ? "" : duration((endedAt ?? now) - startedAt);
}

export function workflowText(store: Store, job: WorkflowJob, now: Instant): string {
  const earlier = store.revisions
    .ofJob(job.key)
    .flatMap(({ number, ending }) => (ending ? `${number} ${ending.status}` : []));
  return paragraphs(
    heading(store, job, {
      started: job.startedAt !== null && moment(job.startedAt),
      [job.endedAt === null ? "so far" : "took"]: took(job, now),
      run: earlier.length > 0 && `${job.revision} (earlier: ${earlier.join(", ")})`,
      because: job.detail.reason,
    }),
    nodesText(store, job, now),
  ).trimEnd();
}

/** The table of nodes, and then what there is to explain. */
export function nodesText(store: Store, job: WorkflowJob, now: Instant): string[] {
  const nodes = store.nodes.ofRun(job.key, job.revision);
  const rows = nodes.map((node) => {
    const isControl = node.type.startsWith(":");
    const type = isControl ? node.type.slice(1, -1).toLowerCase() : node.type;
    return [
      node.name,
      type,
      paintStatus(colour, node.status),
      node.transition ?? "",
      isControl ? "" : took(node, now),
      remark(node),
    ];
  });
  const notes = nodes.flatMap((node) => {
    const lines = node.type === ":KILL:" && node.status === "OK" ? [] : explanation(job, node);
    return lines.length > 0 ? ["", colour.bold(node.name), ...indented(lines)] : [];
  });
  return [...headed(colour, ["NODE", "TYPE", "STATUS", "NEXT", "TOOK", ""], rows), ...notes];
}

function remark({ detail, child, userRetries }: NodeRow): string {
  if (detail.stubbed) return "skipped by --stub";
  if (detail.fromRun !== undefined) return `from run ${detail.fromRun}`;
  if (child !== null) return detail.externalId ?? "";
  return userRetries > 0 ? `retry ${userRetries} of ${detail.userRetryMax}` : "";
}

function explanation(
  job: WorkflowJob,
  { name, status, errorCode, errorMessage, retryAt, endedAt, type, detail }: NodeRow,
): string[] {
  const code = errorCode && !errorMessage?.startsWith(errorCode) ? `[${errorCode}] ` : "";
  return [
    errorMessage !== null && `${code}${errorMessage}`,
    retryAt !== null && endedAt === null && `next try at ${moment(retryAt)}`,
    status === "START_MANUAL" && `once storage answers: oozie resume ${job.id}`,
    detail.note,
    errorMessage !== null && type === "shell" && !detail.stubbed && `its output: oozie log ${job.id}@${name}`,
  ].filter((line) => typeof line === "string");
}

export function nodeText(store: Store, job: WorkflowJob, node: NodeRow, now: Instant): string {
  const attempts = store.attempts.ofJob(job.key).filter((attempt) => attempt.node === node.name);
  const masker = maskerOf(store, job);
  const rows = attempts.map((each) => [
    `${each.run}`,
    moment(each.startedAt),
    took(each, now),
    oneLine(each.error?.message ?? ""),
  ]);
  return paragraphs(
    [
      `${colour.bold(`${job.id}@${node.name}`)}  ${paintStatus(colour, node.status)}`,
      ...fields(colour, {
        type: node.type,
        next: node.transition,
        started: node.startedAt !== null && moment(node.startedAt),
        took: took(node, now),
        remark: remark(node),
        output: Object.entries(node.detail.data ?? {})
          .map(([key, value]) => `${key}=${masker.property(key, value)}`)
          .join(", "),
      }),
    ],
    indented(explanation(job, node)),
    attempts.length > 1 ? headed(colour, ["RUN", "ATTEMPT AT", "TOOK", "ERROR"], rows) : [],
  );
}
