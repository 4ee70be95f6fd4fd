// A job's log: what the engine did, with what its programs printed.
import { existsSync } from "node:fs";
import type { Masker } from "../diagnostics/secrets.ts";
import { maskerOf } from "../engine/masking.ts";
import { attemptFiles } from "../launcher/attempt-files.ts";
import type { Job, WorkflowJob } from "../store/jobs.ts";
import type { LogLine } from "../store/log.ts";
import type { Store } from "../store/store.ts";
import { findAction, findNode, requireKind, type Target } from "./lookup.ts";

export interface ProgramOutput {
  /** The id of the workflow action. */
  readonly action: string;
  readonly run: number;
  /** From 1 within the run. */
  readonly attempt: number;
  readonly stream: "stdout" | "stderr";
  readonly file: string;
  /** To be applied to the file's text. */
  readonly masker: Masker;
}

export interface JobLog {
  readonly lines: LogLine[];
  readonly outputs: ProgramOutput[];
}

/** Every run is included. A coordinator's log leaves out its workflows, and an action's log has them. */
export function logOf(store: Store, { job, part }: Target): JobLog {
  const log: JobLog = { lines: [], outputs: [] };
  if (job.kind === "workflow") {
    const everReached = store.log.ofPart(job.key, part ?? "").length > 0;
    if (part !== undefined && !everReached) findNode(store, job, part);
    addWorkflow(store, log, job, part, new Set());
  } else if (part === undefined) {
    const jobs: Job[] = job.kind === "bundle" ? [job, ...store.jobs.coordinatorsOf(job)] : [job];
    return { ...log, lines: inOrder(jobs.flatMap(({ key }) => store.log.ofJob(key))) };
  } else {
    const action = findAction(store, requireKind(job, "coordinator", `"@${part}"`), part);
    log.lines.push(...store.log.ofPart(job.key, `${action.number}`));
    const seen = new Set<number>();
    for (const { workflow } of [...action.earlierRuns, action]) {
      if (workflow !== null) addWorkflow(store, log, store.jobs.get(workflow), undefined, seen);
    }
  }
  return { ...log, lines: inOrder(log.lines) };
}

function inOrder(lines: LogLine[]): LogLine[] {
  return lines.sort((a, b) => a.key - b.key);
}

function addWorkflow(store: Store, log: JobLog, job: WorkflowJob, only: string | undefined, seen: Set<number>): void {
  if (seen.has(job.key)) return;
  seen.add(job.key);
  for (const line of only === undefined ? store.log.ofJob(job.key) : store.log.ofPart(job.key, only))
    log.lines.push(line);

  const attempts = store.attempts.ofJob(job.key);
  const masker = maskerOf(store, job);
  const nodes = store.nodes.ofJob(job.key);
  for (const { name, run, child } of nodes.filter((node) => only === undefined || node.name === only)) {
    if (child !== null) addWorkflow(store, log, store.jobs.get(child), undefined, seen);
    attempts
      .filter((attempt) => attempt.run === run && attempt.node === name)
      .forEach(({ id }, index) => {
        for (const stream of ["stdout", "stderr"] as const) {
          const file = attemptFiles(store.folder, id)[stream];
          if (!existsSync(file)) continue;
          log.outputs.push({ action: `${job.id}@${name}`, run, attempt: index + 1, stream, file, masker });
        }
      });
  }
}
