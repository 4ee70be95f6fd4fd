// The status of a coordinator or a bundle is never set. It is worked out from its orders and its parts.
import type { BundleJob, CoordinatorJob, Orders } from "../store/jobs.ts";
import {
  ACTIVE_ACTION_STATUSES,
  countOf,
  FAILED_ACTION_STATUSES,
  isOneOf,
  type JobStatus,
  jobHasEnded,
  type Tally,
} from "../store/statuses.ts";
import type { Instant } from "../time/instant.ts";
import { type Changes, jobItem } from "./changes.ts";

interface Standing {
  readonly started: boolean;
  readonly troubled: boolean;
  /** What its parts alone make it, when it has no such order of its own. */
  readonly byParts?: "SUSPENDED" | "PAUSED";
}

function activeStatus(
  { suspended, pauseTime }: Orders,
  now: Instant,
  { started, troubled, byParts }: Standing,
): JobStatus {
  const paused = pauseTime !== undefined && pauseTime <= now;
  const halt = suspended ? "SUSPENDED" : paused ? "PAUSED" : byParts;
  return started ? `${halt ?? "RUNNING"}${troubled ? "WITHERROR" : ""}` : `PREP${halt ?? ""}`;
}

/** `statuses` leaves out the parts that are ignored or skipped. */
function endedStatus({ verdict }: Orders, statuses: readonly string[]): JobStatus {
  const unanimous = (["SUCCEEDED", "KILLED", "FAILED"] as const).find((one) =>
    statuses.every((status) => status === one),
  );
  return verdict ?? unanimous ?? "DONEWITHERROR";
}

export function hasSlotsLeft({ detail: { next, end } }: CoordinatorJob): boolean {
  return next !== undefined && next.nominalTime < end;
}

export function hasMoreToMake(job: CoordinatorJob): boolean {
  return !job.detail.stopped && hasSlotsLeft(job);
}

export function watchesLateData({ detail }: CoordinatorJob): boolean {
  return detail.replayLate === true && !detail.stopped;
}

/** How the coordinator and its bundle end depends on their parts again. */
export function liftVerdict(changes: Changes, job: CoordinatorJob): void {
  changes.note(job, { verdict: undefined, failure: undefined });
  if (job.parent !== null) changes.note(changes.store.jobs.get<BundleJob>(job.parent), { verdict: undefined });
}

function coordinatorStatus(job: CoordinatorJob, tally: Tally, now: Instant): JobStatus {
  const { detail } = job;
  const watched = watchesLateData(job) ? (tally.TIMEDOUT ?? 0) : 0;
  const active = countOf(tally, ACTIVE_ACTION_STATUSES) + watched;
  if (active === 0 && !hasMoreToMake(job)) {
    const statuses = Object.keys(tally).filter((status) => status !== "IGNORED");
    return endedStatus(
      detail,
      statuses.map((status) => (status === "SKIPPED" ? "SUCCEEDED" : status)),
    );
  }
  return activeStatus(detail, now, {
    started: job.startedAt !== null,
    troubled: countOf(tally, FAILED_ACTION_STATUSES) > 0,
    byParts: active === tally.SUSPENDED && !hasMoreToMake(job) ? "SUSPENDED" : undefined,
  });
}

export function refreshCoordinator(changes: Changes, job: CoordinatorJob): void {
  const status = coordinatorStatus(job, changes.store.actions.tally(job.key), changes.now);
  if (status === job.status) return;
  changes.moveJob(job, status, status === "FAILED" ? job.detail.failure : undefined);
  if (job.parent !== null) changes.wake(jobItem(job.parent));
}

function bundleStatus(job: BundleJob, coordinators: readonly CoordinatorJob[], now: Instant): JobStatus {
  const statuses = coordinators.map(({ status }) => status).filter((status) => status !== "IGNORED");
  const active = statuses.filter((status) => !jobHasEnded(status));
  if (active.length === 0) return endedStatus(job.detail, statuses);
  const all = (among: readonly JobStatus[], word: string): boolean => among.every((status) => status.includes(word));
  return activeStatus(job.detail, now, {
    started: job.startedAt !== null,
    troubled: statuses.some((status) => status.endsWith("WITHERROR") || isOneOf(status, ["KILLED", "FAILED"])),
    byParts: all(active, "SUSPENDED") ? "SUSPENDED" : all(statuses, "PAUSED") ? "PAUSED" : undefined,
  });
}

export function refreshBundle(changes: Changes, job: BundleJob): void {
  const status = bundleStatus(job, changes.store.jobs.coordinatorsOf(job), changes.now);
  if (status === job.status) return;
  changes.moveJob(job, status);
  // Its kick-off or its pause time may matter again.
  changes.wake(jobItem(job.key));
}

/** When a pause time that is still ahead changes the status. */
export function comingPause({ pauseTime }: Orders, now: Instant): Instant | undefined {
  return pauseTime !== undefined && pauseTime > now ? pauseTime : undefined;
}
