import { APP_PATH_PROPERTY } from "../app/kinds.ts";
import type { Job } from "../store/jobs.ts";
import type { Changes } from "./changes.ts";
import type { Application } from "./library.ts";

/** Who or what starts a job. */
export type Origin = Pick<Job, "setup" | "user" | "parent" | "parentPart">;

export function childOf(parent: Job, part: string | number): Origin {
  return { setup: parent.setup, user: parent.user, parent: parent.key, parentPart: `${part}` };
}

export function appPathOf(kind: Job["kind"], { uri, properties }: Application): string {
  return properties.get(APP_PATH_PROPERTY[kind]) ?? uri;
}

/** Stores a job in PREP, with an id in Oozie's form. */
export function addJob<T extends Job>(
  changes: Changes,
  { kind, name, detail }: Pick<T, "kind" | "name" | "detail">,
  application: Application,
  origin: Origin,
): T {
  const { store, library, now } = changes;
  const key = store.jobs.nextKey();
  const stamp = new Date(now).toISOString().replace(/\D/g, "").slice(2);
  // The id names folders and is typed into commands, so it takes only plain characters of the user's name.
  const system = `oozie-${origin.user.replace(/\W/g, "") || "user"}`.slice(0, 10);
  const job = {
    key,
    id: `${String(key).padStart(7, "0")}-${stamp}-${system}-${kind.charAt(0).toUpperCase()}`,
    kind,
    name,
    status: "PREP",
    appPath: appPathOf(kind, application),
    ...origin,
    revision: 0,
    createdAt: now,
    startedAt: kind === "workflow" ? now : null,
    endedAt: null,
    modifiedAt: now,
    detail,
  } as T;
  store.jobs.insert(job);
  library.addRevision(key, 0, application, now);
  return job;
}
