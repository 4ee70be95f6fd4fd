import type { LoadedCoordinator } from "../../app/load.ts";
import { countChosen, nextChosen } from "../../schedule/choice.ts";
import type { Schedule } from "../../schedule/schedule.ts";
import type { Storage } from "../../storage/file-system.ts";
import type { CoordinatorJob } from "../../store/jobs.ts";
import { type Changes, jobItem } from "../changes.ts";
import type { Application } from "../library.ts";
import { addJob, type Origin } from "../new-job.ts";

type Detail = CoordinatorJob["detail"];

export function coordinatorApplication({ coordinator, includes, uri, properties }: LoadedCoordinator): Application {
  return { uri, definitions: [coordinator, ...includes], properties };
}

/** The part of a job's detail that its definition decides, and an update may change. */
export function detailFrom(
  { controls, outputs }: Schedule,
  storage: Storage,
): Pick<Detail, keyof Schedule["controls"] | "outputPatterns"> {
  const pattern = (template: string): string =>
    storage
      .identify(template.replace(/\$\{[^}]*\}(\{[^}]*\})?/g, "\uE000"))
      .replace(/[^\w/\uE000]/g, "\\$&")
      .replaceAll("\uE000", "\\d+");
  return {
    ...controls,
    // JSON has no Infinity.
    concurrency: Number.isFinite(controls.concurrency) ? controls.concurrency : -1,
    outputPatterns: outputs.map(({ dataset }) => pattern(dataset.uriTemplate)),
  };
}

export function createCoordinator(
  changes: Changes,
  app: LoadedCoordinator,
  storage: Storage,
  origin: Origin,
  options: Pick<Detail, "only" | "replayLate" | "held" | "critical">,
): CoordinatorJob {
  const { schedule } = app;
  const { start, end, frequency } = schedule;
  // As in Oozie, a bundle's name for a coordinator replaces its own.
  const name = origin.parentPart ?? schedule.name;
  const detail: Detail = {
    ...options,
    ...detailFrom(schedule, storage),
    start,
    end,
    frequency,
    timeZone: schedule.timeZone.id,
    next: nextChosen(schedule, options.only),
    total: countChosen(schedule, options.only, end),
  };
  const job = addJob<CoordinatorJob>(
    changes,
    { kind: "coordinator", name, detail },
    coordinatorApplication(app),
    origin,
  );
  changes.wake(jobItem(job.key));
  return job;
}
