// A job.properties that names no application: the command line adds the path, and perhaps more, or it is a mistake.
import { dirname, join } from "node:path";
import { roleOf } from "../app/discover.ts";
import { type EntryOptions, readEntries } from "../app/entry.ts";
import { JOB_KINDS } from "../app/kinds.ts";
import { isFile } from "../app/walk.ts";
import type { Settings } from "../config/settings.ts";
import type { Diagnostic } from "../diagnostics/diagnostic.ts";
import { InvalidInput } from "../diagnostics/failures.ts";
import type { Source } from "../diagnostics/source.ts";
import type { Candidate } from "./survey.ts";
import { Trail } from "./trail.ts";

const ABOUT_VARIABLES = new Set(["undefined-variable", "missing-parameter"]);

/** The one beside a definition. Beside a coordinator, it is not the workflow's. */
export function pathlessJobFor(
  { source, role }: Candidate,
  all: readonly Candidate[],
  read: (path: string) => Source,
): Source | undefined {
  const folder = dirname(source.path);
  const path = join(folder, "job.properties");
  if (!isFile(path) || roleOf(read(path)) !== "configuration") return undefined;
  const beside = all.filter((other) => dirname(other.source.path) === folder);
  return role === JOB_KINDS.find((kind) => beside.some((other) => other.role === kind)) ? read(path) : undefined;
}

/** The walks of a definition with those properties, and the finding that they name no application. */
export async function withPathlessJob(
  job: Source,
  given: EntryOptions,
  settings: Settings,
  walk: (options: EntryOptions) => Promise<Trail[]>,
): Promise<Trail[]> {
  const trails = await walk({ ...given, config: job.path });
  const lack = lackOfPath(job, given, settings);
  if (!lack) return trails;
  for (const { diagnostics } of trails) {
    diagnostics.forEach((finding, index) => {
      if (ABOUT_VARIABLES.has(finding.rule)) diagnostics[index] = { ...finding, severity: "warning" };
    });
  }
  const own = new Trail(job.path, settings.site);
  own.reach(job, "configuration");
  const isMisspelt = lack.span.end > lack.span.start;
  const hint = `${lack.hint} If it is given with -D at submission, say so under "properties" in oozie.config.json.`;
  own.report([isMisspelt ? lack : { ...lack, severity: "warning", hint }]);
  return [...trails, own];
}

function lackOfPath(job: Source, given: EntryOptions, settings: Settings): Diagnostic | undefined {
  try {
    readEntries(job.path, given, settings);
    return undefined;
  } catch (thrown) {
    if (!(thrown instanceof InvalidInput)) throw thrown;
    return thrown.diagnostics.find(({ rule }) => rule === "application-path");
  }
}
