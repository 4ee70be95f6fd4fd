import { constants } from "node:os";
import { dirname } from "node:path";
import { Checkout } from "../app/checkout.ts";
import { readEntry } from "../app/entry.ts";
import { checkoutFiles } from "../app/files.ts";
import { isFolder } from "../app/walk.ts";
import { loadSettings } from "../config/settings.ts";
import { compareVersions } from "../preview/diff/compare.ts";
import { Repository } from "../preview/diff/git.ts";
import type { Comparison } from "../preview/diff/model.ts";
import { Snapshot } from "../preview/diff/snapshot.ts";
import { borrowFiles, realPlace } from "../preview/diff/version.ts";
import { DryRun } from "../preview/dry-run.ts";
import { choosesActions } from "../preview/selection.ts";
import { systemClock } from "../time/clock.ts";
import { coordinatorsOf, type DryRunOptions, previewAndReport } from "./dry-run.ts";
import { print, printJson, stdoutColour } from "./terminal.ts";
import { diffMarkdown } from "./views/diff-markdown.ts";
import { outline } from "./views/diff-outline.ts";
import { diffText } from "./views/diff-text.ts";

export interface DiffOptions extends Omit<DryRunOptions, "format"> {
  readonly diff: string;
  readonly format: "text" | "json" | "markdown";
}

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** Gives the exit status, which is that of a dry run of the working tree. */
export async function dryRunDiff(app: string, options: DiffOptions): Promise<number> {
  const settings = loadSettings(process.cwd(), options);
  const entry = readEntry(app, options, settings);
  const repository = Repository.around(isFolder(app) ? realPlace(app) : dirname(realPlace(app)));
  const commit = repository.commitOrRefuse(options.diff);
  const checkout = Checkout.around(entry, settings);
  const current = { entry, files: checkoutFiles(checkout), site: settings.site, now: systemClock.now() };
  const invocation = { ...options, app, settings };
  // A coordinator's choice is judged by the comparison, as it may name actions that only the old version has.
  const run = new DryRun(current.files, current, entry.kind === "workflow" ? options : {});
  return previewAndReport({ run, entry, checkout, files: current.files, settings }, options, async (preview) => {
    const comparison = await withSnapshot(repository, async (snapshot): Promise<Comparison> => {
      snapshot.extract(commit);
      const borrowed = borrowFiles(snapshot, invocation, entry);
      const diff = await compareVersions(preview.name, current, snapshot, invocation);
      return { revision: options.diff, commit, borrowed, ...diff };
    });
    // The comparison works out no action that is only added, and a dry run would fail on a bad first one.
    if (!choosesActions(options)) for (const coordinator of coordinatorsOf(preview)) await coordinator.workflow();
    if (options.format === "json") printJson(comparison);
    else if (options.format === "markdown") print(diffMarkdown(outline(comparison)));
    else print(diffText(outline(comparison), stdoutColour));
  });
}

/** The folder is removed however the work ends. */
async function withSnapshot<T>(repository: Repository, work: (snapshot: Snapshot) => Promise<T>): Promise<T> {
  let snapshot: Snapshot | undefined;
  const interrupt = (signal: NodeJS.Signals): void => {
    snapshot?.remove();
    process.exit(128 + constants.signals[signal]);
  };
  for (const signal of SIGNALS) process.on(signal, interrupt);
  try {
    snapshot = new Snapshot(repository);
    return await work(snapshot);
  } finally {
    snapshot?.remove();
    for (const signal of SIGNALS) process.off(signal, interrupt);
  }
}
