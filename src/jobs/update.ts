// `update`: a coordinator takes its definition again, or other properties. The actions made so far keep theirs.

import { createTwoFilesPatch, FILE_HEADERS_ONLY } from "diff";
import { APP_PATH_PROPERTY } from "../app/kinds.ts";
import { type LoadedCoordinator, loadCoordinator, orRefuse } from "../app/load.ts";
import { findOrRefuse } from "../app/missing.ts";
import { isRelative } from "../app/references.ts";
import type { Properties } from "../config/properties.ts";
import type { Coordinator } from "../definition/model.ts";
import { Refusal } from "../diagnostics/failures.ts";
import type { Masker } from "../diagnostics/secrets.ts";
import type { Changes } from "../engine/changes.ts";
import { coordinatorApplication, detailFrom } from "../engine/coordinator/create.ts";
import type { Application } from "../engine/library.ts";
import { maskerOf } from "../engine/masking.ts";
import { appPathOf } from "../engine/new-job.ts";
import type { Schedule } from "../schedule/schedule.ts";
import type { CoordinatorJob } from "../store/jobs.ts";
import type { Pairs } from "../store/revisions.ts";
import { formatInstant } from "../time/format.ts";
import { wakeCoordinator } from "./control.ts";
import type { Desk } from "./desk.ts";
import { refuseUnusableDatasets } from "./preflight.ts";

export interface Update {
  readonly job: CoordinatorJob;
  readonly app: LoadedCoordinator;
  /** A unified diff, empty when nothing differs. */
  readonly diff: string;
}

/** Reads and checks, and changes nothing. */
export async function planUpdate({ library, store }: Desk, job: CoordinatorJob, given?: Properties): Promise<Update> {
  const runtime = library.runtime(job);
  const before = library.application(job);
  const properties = new Map(given ?? before.properties);
  const named = properties.get(APP_PATH_PROPERTY.coordinator);
  const appPath = named === undefined || isRelative(named) ? job.appPath : named;
  properties.set(APP_PATH_PROPERTY.coordinator, appPath).set("user.name", job.user);

  const found = await findOrRefuse(appPath === job.appPath ? before.uri : appPath, "coordinator", runtime.files);
  const app = orRefuse(await loadCoordinator(found, properties, runtime));
  refuseUnusableDatasets(app.schedule, runtime.storage);
  refuseNewTimetable(job, library.schedule(job), app.schedule);
  const written = [app.coordinator, library.schedule(job).definition].flatMap(writtenValues);
  const masker = maskerOf(store, job, [...app.properties, ...written]);
  return { job, app, diff: differences(before, coordinatorApplication(app), masker) };
}

function writtenValues({ configuration, parameters }: Coordinator): Pairs {
  return [...configuration, ...parameters].map(({ name, value }) => [name.value, value?.value ?? ""]);
}

export function applyUpdate(changes: Changes, { job: planned, app, diff }: Update): void {
  if (diff === "") return;
  const { store, library, now } = changes;
  const job = store.jobs.get<CoordinatorJob>(planned.key);
  const detail = detailFrom(app.schedule, library.runtime(job).storage);
  // A concurrency that `change` gave stands until the definition says something new about it.
  const same = library.schedule(job).controls.concurrency === app.schedule.controls.concurrency;
  const application = coordinatorApplication(app);
  library.addRevision(job.key, job.revision + 1, application, now);
  store.jobs.update(job, { revision: job.revision + 1, appPath: appPathOf("coordinator", application) });
  changes.note(job, { ...detail, concurrency: same ? job.detail.concurrency : detail.concurrency });
  changes.log(job.key, "", `updated to revision ${job.revision}`);
  wakeCoordinator(changes, job);
}

function refuseNewTimetable(job: CoordinatorJob, before: Schedule, after: Schedule): void {
  const { processingZone } = before;
  const facts = (schedule: Schedule): Record<string, string> => ({
    name: schedule.name,
    start: formatInstant(schedule.start, processingZone),
    // The definition may catch up with an end that `change` has moved.
    end: formatInstant(schedule.end === job.detail.end ? before.end : schedule.end, processingZone),
    frequency: `${schedule.frequency.text} ${schedule.frequency.unit}`,
    timezone: schedule.timeZone.id,
    "first nominal time": formatInstant(schedule.firstSlot()?.nominalTime ?? schedule.start, processingZone),
  });
  const [was, is] = [facts(before), facts(after)];
  const changed = Object.keys(was).find((key) => was[key] !== is[key]);
  if (changed === undefined) return;
  const hint =
    changed === "end"
      ? `Move it first: oozie change ${job.id} endtime=${is.end}`
      : "Keep it, or kill this job and run a new one.";
  throw new Refusal(`an update cannot change the ${changed}: it was ${was[changed]} and would be ${is[changed]}`, {
    hint,
    oozieCode: "E1023",
  });
}

function differences(before: Application, after: Application, masker: Masker): string {
  const texts = ({ definitions, properties }: Application): Map<string, string> =>
    new Map([
      ...definitions.map(({ source }, index): [string, string] => [
        index === 0 ? "definition" : source.path,
        source.text,
      ]),
      [
        "properties",
        [...properties]
          .sort()
          .map(([name, value]) => `${name}=${value}\n`)
          .join(""),
      ],
    ]);
  const [was, is] = [texts(before), texts(after)];
  const patches = [...new Set([...was.keys(), ...is.keys()])].flatMap((name) => {
    const [old = "", fresh = ""] = [was.get(name), is.get(name)];
    return old === fresh
      ? []
      : createTwoFilesPatch(name, name, old, fresh, undefined, undefined, {
          context: 2,
          headerOptions: FILE_HEADERS_ONLY,
        });
  });
  return masker.text(patches.join(""));
}
