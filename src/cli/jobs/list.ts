import type { JobKind } from "../../definition/model.ts";
import { readStatuses } from "../../jobs/selection.ts";
import type { Job } from "../../store/jobs.ts";
import { JOB_STATUSES } from "../../store/statuses.ts";
import type { Store } from "../../store/store.ts";
import { note, print, printJson, stdoutColour } from "../terminal.ts";
import { headed, moment, oneLine, paintStatus, tallyText } from "../views/layout.ts";
import type { StateOptions } from "./options.ts";
import { openState } from "./state.ts";

export interface ListOptions extends StateOptions {
  readonly kind?: JobKind;
  readonly name?: string;
  readonly status?: readonly string[];
  readonly all?: boolean;
  readonly limit: number;
}

export async function listJobs(options: ListOptions): Promise<void> {
  const store = openState(options);
  const { kind, name, status, all, limit } = options;
  const statuses = status && readStatuses(status, JOB_STATUSES);
  const submittedOnly = !all && kind === undefined && name === undefined;
  const found = store.jobs.list({ kind, name, statuses, submittedOnly, limit: limit + 1 });
  const jobs = found.slice(0, limit);

  if (options.format === "json") {
    const { jobJson } = await import("../../jobs/json.ts");
    const ofKind = (wanted: JobKind): unknown[] =>
      jobs.filter((job) => job.kind === wanted).map((job) => jobJson(store, job, false));
    printJson({
      len: jobs.length,
      workflows: ofKind("workflow"),
      coordinatorjobs: ofKind("coordinator"),
      bundlejobs: ofKind("bundle"),
    });
  } else if (jobs.length > 0) {
    print(
      headed(
        stdoutColour,
        ["JOB", "NAME", "STATUS", "CREATED", ""],
        jobs.map((job) => rowOf(store, job)),
      ).join("\n"),
    );
  } else {
    note(`No jobs${kind || name || status ? " of that sort" : ""} in ${store.folder}.`);
  }
  if (found.length > limit) note(`These are the newest ${limit}. --limit shows more.`);
}

function rowOf(store: Store, job: Job): string[] {
  const summary =
    job.kind === "workflow" ? oneLine(job.detail.reason ?? "", 80) : tallyText(store.actions.tally(job.key));
  return [job.id, oneLine(job.name), paintStatus(stdoutColour, job.status), moment(job.createdAt), summary];
}
