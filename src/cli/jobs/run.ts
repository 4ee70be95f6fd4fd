import { mkdirSync } from "node:fs";
import { readEntry } from "../../app/entry.ts";
import { loadSettings } from "../../config/settings.ts";
import { Refusal, refuseErrors } from "../../diagnostics/failures.ts";
import { toRuntime } from "../../engine/library.ts";
import { Desk } from "../../jobs/desk.ts";
import { refuseUnrunnable } from "../../jobs/preflight.ts";
import { checkSubmission, type Submission, type SubmitOptions, setupFor } from "../../jobs/submit.ts";
import { openStorage } from "../../storage/open.ts";
import { stateFolder } from "../../store/database.ts";
import { Store } from "../../store/store.ts";
import { checkEntry } from "../../validate/check.ts";
import { applyLevels } from "../../validate/report/levels.ts";
import type { PropertyOptions, SettingsOptions } from "../options.ts";
import { printDiagnostics } from "../terminal.ts";
import { type AttendOptions, attend, wholeJob } from "./attend.ts";

export type RunOptions = AttendOptions & SubmitOptions & PropertyOptions & SettingsOptions;

/** Gives the exit status. */
export async function run(app: string, options: RunOptions): Promise<number> {
  refuseIfMeantForServer(options);
  const settings = loadSettings(process.cwd(), options);
  const entry = readEntry(app, options, settings);
  const setup = setupFor(entry, settings, options, process.env);
  const runtime = toRuntime(setup, openStorage(setup.storage));
  let submit: Submission;
  try {
    submit = await checkSubmission(entry, runtime, options);
    const { diagnostics, workflows } = await checkEntry(entry, runtime.files, settings);
    const isComplete = !diagnostics.some(({ rule }) => ["not-checked", "missing-file", "no-address"].includes(rule));
    refuseErrors(diagnostics.filter(({ rule }) => rule === "no-address"));
    refuseUnrunnable(workflows, runtime, isComplete);
    printDiagnostics(applyLevels(diagnostics, settings).filter(({ severity }) => severity !== "info"));
  } finally {
    runtime.storage.close();
  }

  if (setup.storage.localRoot) mkdirSync(setup.storage.localRoot, { recursive: true });
  const desk = new Desk(new Store(stateFolder(options.state)));
  const since = desk.store.log.lastKey();
  return attend(desk, wholeJob(desk, desk.request(submit), since), options);
}

/** On an edge node OOZIE_URL is production, and a second scheduler must not start beside it by accident. */
function refuseIfMeantForServer({ local, state }: RunOptions): void {
  const { OOZIE_URL, OOZIE_STATE_DIR } = process.env;
  if (!OOZIE_URL || OOZIE_STATE_DIR || local !== undefined || state !== undefined) return;
  throw new Refusal("OOZIE_URL is set, and this command cannot submit to a server", {
    hint: "To run the job on this machine, give --local or --state, or unset OOZIE_URL.",
  });
}
