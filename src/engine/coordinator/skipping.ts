import { nextChosen } from "../../schedule/choice.ts";
import type { Slot } from "../../schedule/schedule.ts";
import type { CoordinatorJob } from "../../store/jobs.ts";
import { type Instant, MINUTE } from "../../time/instant.ts";
import type { Library } from "../library.ts";

/** When LAST_ONLY or NONE gives up on an action that has not started. */
export function skipTime(library: Library, job: CoordinatorJob, slot: Slot): Instant | undefined {
  const { execution, only, end } = job.detail;
  if (execution === "NONE") {
    return slot.nominalTime + library.runtime(job).site.integer("oozie.coord.execution.none.tolerance") * MINUTE;
  }
  const next = execution === "LAST_ONLY" ? nextChosen(library.schedule(job), only, slot) : undefined;
  return next && next.nominalTime < end ? next.nominalTime : undefined;
}
