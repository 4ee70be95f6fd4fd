import { hasMoreToMake } from "../../engine/status.ts";
import { zoneOf } from "../../jobs/times.ts";
import { briefly, inFull } from "../../jobs/why.ts";
import type { ActionRow } from "../../store/actions.ts";
import type { BundleJob, CoordinatorJob, WorkflowJob } from "../../store/jobs.ts";
import { ACTIVE_ACTION_STATUSES, countOf, FAILED_ACTION_STATUSES } from "../../store/statuses.ts";
import type { Store } from "../../store/store.ts";
import { formatInstant } from "../../time/format.ts";
import type { Instant } from "../../time/instant.ts";
import { stdoutColour as colour } from "../terminal.ts";
import { fields, headed, indented, moment, oneLine, paintStatus, paragraphs, tallyText } from "./layout.ts";
import { heading, nodesText } from "./workflow.ts";

const LISTED_OF_EACH = 12;
const EXPLAINED = 3;
/** A NameNode that hangs must not hang `info`. */
const LOOK_TIMEOUT_MS = 2000;

const limit = (value: number, unit = ""): string => (value < 0 ? "none" : `${value}${unit}`);

export async function coordinatorText(store: Store, job: CoordinatorJob, now: Instant, all: boolean): Promise<string> {
  const { detail } = job;
  const time = (instant: Instant): string => formatInstant(instant, zoneOf(store, job));
  const tally = store.actions.tally(job.key);
  const actions = all ? store.actions.numbered(job.key) : ofInterest(store, job);
  const { text, unit } = detail.frequency;
  const top = heading(store, job, {
    schedule: `${unit === "CRON" ? `cron "${text}"` : `every ${text} ${unit}`} (${detail.timeZone}), from ${time(detail.start)} until ${time(detail.end)}`,
    pause: detail.pauseTime !== undefined && `from ${time(detail.pauseTime)}`,
    controls: `${detail.execution}, concurrency ${limit(detail.concurrency)}, timeout ${limit(detail.timeout, " min")}, throttle ${detail.throttle}`,
    actions: `${countOf(tally)} of ${detail.total} made${countOf(tally) > 0 ? `: ${tallyText(tally)}` : ""}`,
    next: nextText(store, job, now),
    because: detail.failure,
  });
  const unlisted = countOf(tally) - actions.length;
  const waiting = ["WAITING", "TIMEDOUT"]
    .flatMap((status) => actions.filter((action) => action.status === status))
    .slice(0, EXPLAINED);
  return paragraphs(
    top,
    [
      ...actionsTable(store, job, actions),
      ...(unlisted > 0 ? [colour.dim(`and ${unlisted} more: --all lists them`)] : []),
    ],
    ...(await explanations(store, job, waiting, now)).map((lines, index) => [
      colour.bold(`@${waiting[index]?.number}`),
      ...lines,
    ]),
  );
}

/** The next action, and what holds it back. */
export function nextText(store: Store, job: CoordinatorJob, now: Instant): string | undefined {
  const { next, pauseTime = Number.POSITIVE_INFINITY, held, suspended, throttle } = job.detail;
  if (!next || !hasMoreToMake(job)) return undefined;
  const throttled = next.nominalTime <= now && (store.actions.tally(job.key).WAITING ?? 0) >= throttle;
  const reasons = [
    held && "its bundle has not started",
    suspended && "the coordinator is suspended",
    next.nominalTime >= pauseTime && "it lies after the pause time",
    throttled && `throttle ${throttle} allows no more to wait`,
  ];
  const reason = reasons.find(Boolean);
  return `@${next.number} for ${formatInstant(next.nominalTime, zoneOf(store, job))}${reason ? `, held because ${reason}` : ""}`;
}

/** Those under way, the latest that failed, and the latest of all. */
function ofInterest(store: Store, { key }: CoordinatorJob): ActionRow[] {
  const actions = [
    ...ACTIVE_ACTION_STATUSES.flatMap((status) => store.actions.withStatus(key, status, LISTED_OF_EACH)),
    ...FAILED_ACTION_STATUSES.flatMap((status) => store.actions.withStatus(key, status, LISTED_OF_EACH, true)),
    ...store.actions.latest(key, LISTED_OF_EACH),
  ];
  return [...new Map(actions.map((action) => [action.number, action])).values()].sort((a, b) => a.number - b.number);
}

export function actionsTable(store: Store, job: CoordinatorJob, actions: readonly ActionRow[]): string[] {
  const zone = zoneOf(store, job);
  const rows = actions.map((action) => [
    `@${action.number}`,
    formatInstant(action.nominalTime, zone),
    paintStatus(colour, action.status),
    action.workflow === null ? "" : store.jobs.get(action.workflow).id,
    oneLine(briefly(store, job, action)),
  ]);
  return rows.length > 0 ? headed(colour, ["ACTION", "NOMINAL TIME", "STATUS", "WORKFLOW", ""], rows) : [];
}

async function explanations(
  store: Store,
  job: CoordinatorJob,
  actions: readonly ActionRow[],
  now: Instant,
): Promise<string[][]> {
  if (actions.length === 0) return [];
  const { openStorage } = await import("../../storage/open.ts");
  const storage = openStorage({ ...store.setups.get(job.setup).storage, timeoutMillis: LOOK_TIMEOUT_MS });
  try {
    return (await Promise.all(actions.map((action) => inFull(store, job, action, storage, now)))).map(indented);
  } finally {
    storage.close();
  }
}

export async function actionText(store: Store, job: CoordinatorJob, action: ActionRow, now: Instant): Promise<string> {
  const waits = action.status === "WAITING" || action.status === "TIMEDOUT";
  const workflow = action.workflow === null ? undefined : store.jobs.get<WorkflowJob>(action.workflow);
  const earlier = action.earlierRuns.map((run, index) => [
    `${index}`,
    paintStatus(colour, run.status),
    moment(run.modifiedAt),
    run.workflow === null ? "" : store.jobs.get(run.workflow).id,
  ]);
  return paragraphs(
    [
      `${colour.bold(`${job.id}@${action.number}`)}  ${paintStatus(colour, action.status)}`,
      ...fields(colour, {
        coordinator: job.name,
        "nominal time": formatInstant(action.nominalTime, zoneOf(store, job)),
        since: moment(action.modifiedAt),
        workflow: workflow?.id,
        "error code": action.errorCode,
        because: !waits && !["RUNNING", "SUSPENDED"].includes(action.status) && briefly(store, job, action),
      }),
    ],
    ...(await explanations(store, job, waits ? [action] : [], now)),
    workflow && !waits ? nodesText(store, workflow, now) : [],
    earlier.length > 0 ? headed(colour, ["EARLIER RUN", "STATUS", "ENDED", "WORKFLOW"], earlier) : [],
  );
}

export function bundleText(store: Store, job: BundleJob): string {
  const time = (instant: Instant | undefined): string | false =>
    instant !== undefined && formatInstant(instant, zoneOf(store, job));
  const rows = store.jobs
    .coordinatorsOf(job)
    .map(({ id, key, name, status, detail }) => [
      id,
      oneLine(`${name}${detail.critical ? " (critical)" : ""}`),
      paintStatus(colour, status),
      tallyText(store.actions.tally(key)),
    ]);
  return paragraphs(
    heading(store, job, {
      "kick-off": time(job.detail.kickOffTime),
      pause: time(job.detail.pauseTime),
      end: time(job.detail.end),
    }),
    headed(colour, ["COORDINATOR", "NAME", "STATUS", "ACTIONS"], rows),
  );
}
