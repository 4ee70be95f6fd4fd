// A coordinator's controls as they bear on one action. The engine obeys them, and `info` explains them.
import type { ActionRow } from "../../store/actions.ts";
import type { CoordinatorJob } from "../../store/jobs.ts";
import { type Instant, MINUTE } from "../../time/instant.ts";

/** A suspended action keeps its slot, or resuming it would pass the limit. */
export const HOLDING_A_SLOT = ["SUBMITTED", "RUNNING", "SUSPENDED"] as const;

/** Its clock has not started while it waits for the action before it in an in-order rerun. */
export function timeoutOf(
  { detail: { timeout } }: CoordinatorJob,
  { waitingSince, detail }: ActionRow,
): Instant | undefined {
  return timeout < 0 || detail.rerun?.after !== undefined ? undefined : waitingSince + timeout * MINUTE;
}

/** Actions start in rising order of this. */
export function rankOf({ detail }: CoordinatorJob, number: number): number {
  return detail.execution === "LIFO" ? -number : number;
}
