// Jobs as Oozie's v2 REST API gives them, with fields of our own after Oozie's.
import { XMLBuilder } from "fast-xml-parser";
import type { ActionElement } from "../actions/attempt.ts";
import type { Masker } from "../diagnostics/secrets.ts";
import { toConfigurationXml } from "../el/map-formats.ts";
import { timeoutOf } from "../engine/coordinator/limits.ts";
import { maskerOf } from "../engine/masking.ts";
import { attemptFiles } from "../launcher/attempt-files.ts";
import type { ActionRow, ActionRun } from "../store/actions.ts";
import type { BundleJob, CoordinatorJob, Job, WorkflowJob } from "../store/jobs.ts";
import type { AttemptRow, NodeRow } from "../store/nodes.ts";
import { countOf } from "../store/statuses.ts";
import type { Store } from "../store/store.ts";
import type { Instant } from "../time/instant.ts";
import { findAction, findNode, parentIdOf, requireKind, type Target } from "./lookup.ts";

type Json = Record<string, unknown>;

const date = (time: Instant | null | undefined): string | null =>
  typeof time === "number" ? new Date(time).toUTCString() : null;

export function targetJson(store: Store, { job, part }: Target): Json {
  if (part === undefined) return jobJson(store, job, true);
  if (job.kind === "workflow")
    return nodeJson(store, job, findNode(store, job, part), store.attempts.ofJob(job.key), maskerOf(store, job));
  const coordinator = requireKind(job, "coordinator", `"@${part}"`);
  return actionJson(store, coordinator, findAction(store, coordinator, part));
}

/** A listing leaves out each job's properties and parts, as Oozie's does. */
export function jobJson(store: Store, job: Job, whole: boolean): Json {
  const masker = whole ? maskerOf(store, job) : undefined;
  const properties = new Map(masker && store.revisions.get(job.key, job.revision).properties);
  const group = properties.get("oozie.job.acl") ?? properties.get("group.name") ?? null;
  const masked = new Map(Array.from(properties, ([name, value]) => [name, masker?.property(name, value) ?? ""]));
  const shared = {
    status: job.status,
    user: job.user,
    group,
    acl: group,
    conf: whole ? toConfigurationXml(masked) : null,
    consoleUrl: null,
    createdTime: date(job.createdAt),
    localRoot: store.setups.get(job.setup).storage.localRoot ?? null,
  };
  if (job.kind === "workflow") return workflowJson(store, job, shared, masker);
  return job.kind === "coordinator"
    ? coordinatorJson(store, job, shared, whole)
    : bundleJson(store, job, shared, whole);
}

function workflowJson(store: Store, job: WorkflowJob, shared: Json, masker: Masker | undefined): Json {
  const attempts = masker ? store.attempts.ofJob(job.key) : [];
  const nodes = (run: number): Json[] =>
    masker ? store.nodes.ofRun(job.key, run).map((node) => nodeJson(store, job, node, attempts, masker)) : [];
  const earlierRun = (run: number): Json => {
    const { createdAt, ending } = store.revisions.get(job.key, run);
    return {
      run,
      status: ending?.status,
      startTime: date(createdAt),
      endTime: date(ending?.endedAt),
      actions: nodes(run),
    };
  };
  return {
    id: job.id,
    appName: job.name,
    appPath: job.appPath,
    ...shared,
    externalId: null,
    parentId: parentIdOf(store, job),
    run: job.revision,
    startTime: date(job.startedAt),
    endTime: date(job.endedAt),
    lastModTime: date(job.modifiedAt),
    toString: `Workflow id[${job.id}] status[${job.status}]`,
    reason: job.detail.reason ?? null,
    actions: nodes(job.revision),
    earlierRuns: masker ? Array.from({ length: job.revision }, (_, run) => earlierRun(run)) : [],
  };
}

function nodeJson(
  store: Store,
  job: WorkflowJob,
  node: NodeRow,
  attempts: readonly AttemptRow[],
  masker: Masker,
): Json {
  const { name, status, detail } = node;
  const placeholder = node.startedAt === null ? null : "-";
  const data = Object.entries(detail.data ?? {}).map(([key, value]) => `${key}=${masker.property(key, value)}\n`);
  return {
    id: `${job.id}@${name}`,
    name,
    type: node.type,
    status,
    transition: node.transition,
    errorCode: node.errorCode,
    errorMessage: node.errorMessage,
    startTime: date(node.startedAt),
    endTime: date(node.endedAt),
    externalId: detail.externalId ?? placeholder,
    externalStatus: detail.externalStatus ?? (status === "OK" ? "OK" : null),
    externalChildIDs: null,
    trackerUri: node.child === null ? placeholder : "local",
    consoleUrl: placeholder,
    conf: detail.action ? actionXml(detail.action, masker) : (detail.message ?? ""),
    data: detail.data ? data.join("") : null,
    stats: null,
    cred: detail.cred ?? null,
    retries: node.retries,
    userRetryCount: node.userRetries,
    userRetryMax: detail.userRetryMax ?? 0,
    userRetryInterval: detail.userRetryInterval ?? 10,
    toString: `Action name[${name}] status[${status}]`,
    nextRetryTime: node.endedAt === null ? date(node.retryAt) : null,
    stubbed: detail.stubbed ?? false,
    fromRun: detail.fromRun ?? null,
    note: detail.note ?? null,
    attempts: attempts
      .filter((each) => each.run === node.run && each.node === name)
      .map((each) => attemptJson(store, each)),
  };
}

function attemptJson(store: Store, { id, startedAt, endedAt, error }: AttemptRow): Json {
  const { folder } = attemptFiles(store.folder, id);
  const times = { startTime: date(startedAt), endTime: date(endedAt) };
  return { id, ...times, errorCode: error?.code || null, errorMessage: error?.message ?? null, folder };
}

function actionXml(action: ActionElement, masker: Masker): string {
  const ordered = ({ name, attributes, text, children }: ActionElement): Json => ({
    [name]: children.length > 0 ? children.map(ordered) : [{ "#text": masker.text(text.trim()) }],
    ":@": Object.fromEntries(Object.entries(attributes).map(([key, value]) => [`@_${key}`, masker.text(value)])),
  });
  const options = { preserveOrder: true, ignoreAttributes: false, format: true, suppressEmptyNode: true };
  return new XMLBuilder(options).build([ordered(action)]).trim();
}

function coordinatorJson(store: Store, job: CoordinatorJob, shared: Json, whole: boolean): Json {
  const { detail } = job;
  const tally = store.actions.tally(job.key);
  const next = job.startedAt === null ? null : date(detail.next?.nominalTime);
  return {
    coordJobId: job.id,
    coordJobName: job.name,
    coordJobPath: job.appPath,
    ...shared,
    coordExternalId: null,
    bundleId: parentIdOf(store, job),
    frequency: detail.frequency.text,
    timeUnit: detail.frequency.unit,
    timeZone: detail.timeZone,
    executionPolicy: detail.execution,
    concurrency: detail.concurrency,
    timeOut: detail.timeout,
    mat_throttling: detail.throttle,
    startTime: date(detail.start),
    endTime: date(detail.end),
    pauseTime: date(detail.pauseTime),
    lastAction: next,
    nextMaterializedTime: next,
    total: countOf(tally),
    toString: `Coordinator application id[${job.id}] status[${job.status}]`,
    plannedTotal: detail.total,
    actionCounts: tally,
    critical: detail.critical ?? null,
    reason: detail.failure ?? null,
    actions: whole ? store.actions.numbered(job.key).map((action) => actionJson(store, job, action)) : [],
  };
}

function actionJson(store: Store, job: CoordinatorJob, action: ActionRow): Json {
  const { number, status, detail } = action;
  const id = `${job.id}@${number}`;
  const runJson = (run: ActionRun): Json => ({
    status: run.status,
    externalId: run.workflow === null ? null : store.jobs.get(run.workflow).id,
    errorCode: run.errorCode,
    errorMessage: run.errorMessage,
    lastModifiedTime: date(run.modifiedAt),
  });
  return {
    id,
    coordJobId: job.id,
    actionNumber: number,
    nominalTime: date(action.nominalTime),
    ...runJson(action),
    createdTime: date(action.createdAt),
    missingDependencies: detail.missing?.join("#") ?? "",
    pushMissingDependencies: "",
    externalStatus: null,
    type: null,
    trackerUri: null,
    consoleUrl: null,
    createdConf: null,
    runConf: null,
    toString: `CoordinatorAction name[${id}] status[${status}]`,
    lastCheckTime: date(action.checkedAt),
    lastCheckError: detail.problem ?? null,
    timeoutTime: status === "WAITING" ? date(timeoutOf(job, action)) : null,
    run: action.run,
    earlierRuns: action.earlierRuns.map(runJson),
  };
}

function bundleJson(store: Store, job: BundleJob, shared: Json, whole: boolean): Json {
  return {
    bundleJobId: job.id,
    bundleJobName: job.name,
    bundleJobPath: job.appPath,
    ...shared,
    bundleExternalId: null,
    kickoffTime: date(job.detail.kickOffTime),
    startTime: date(job.startedAt),
    endTime: date(job.detail.end),
    pauseTime: date(job.detail.pauseTime),
    timeOut: 0,
    timeUnit: "NONE",
    toString: `Bundle id[${job.id}] status[${job.status}]`,
    bundleCoordJobs: whole ? store.jobs.coordinatorsOf(job).map((each) => jobJson(store, each, true)) : [],
  };
}
