import type { JobKind } from "../definition/model.ts";

export const JOB_KINDS: readonly JobKind[] = ["bundle", "coordinator", "workflow"];

export const APP_PATH_PROPERTY: Readonly<Record<JobKind, string>> = {
  workflow: "oozie.wf.application.path",
  coordinator: "oozie.coord.application.path",
  bundle: "oozie.bundle.application.path",
};

export function isJobKind(kind: string | undefined): kind is JobKind {
  return JOB_KINDS.includes(kind as JobKind);
}

/** What a folder means as an application path. */
export function defaultFileName(kind: JobKind): string {
  return `${kind}.xml`;
}
