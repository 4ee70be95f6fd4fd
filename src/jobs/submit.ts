// A submission: everything that can refuse it comes first, and then one transaction stores it.
import { captureEnvironment } from "../actions/environment.ts";
import { Checkout } from "../app/checkout.ts";
import type { Entry } from "../app/entry.ts";
import { type LoadedCoordinator, loadBundle, loadCoordinator, loadWorkflow, orRefuse } from "../app/load.ts";
import { findOrRefuse } from "../app/missing.ts";
import { storageOptions } from "../app/storage-options.ts";
import type { Settings } from "../config/settings.ts";
import { Refusal, UsageError } from "../diagnostics/failures.ts";
import { createBundle } from "../engine/bundle.ts";
import type { Changes } from "../engine/changes.ts";
import { createCoordinator } from "../engine/coordinator/create.ts";
import type { Runtime } from "../engine/library.ts";
import { childOf, type Origin } from "../engine/new-job.ts";
import { createWorkflow } from "../engine/workflow/lifecycle.ts";
import { type Choice, chooseRanges, type NumberRange } from "../schedule/choice.ts";
import type { Schedule } from "../schedule/schedule.ts";
import type { Job } from "../store/jobs.ts";
import type { Setup } from "../store/revisions.ts";
import { refuseUnusableDatasets } from "./preflight.ts";

const BUNDLE_ID = "oozie.bundle.id";

export interface SubmitOptions extends Choice {
  readonly local?: string;
  readonly createInputs?: boolean;
  readonly stub?: readonly string[];
  readonly stubOutput?: readonly (readonly [string, string])[];
  readonly replayLate?: boolean;
}

/** Stores the job that was checked. */
export type Submission = (changes: Changes) => Job;

/** A coordinator of a submission, under the name that its job will have. */
export interface Member {
  readonly name: string;
  readonly schedule: Schedule;
  readonly only: NumberRange[] | undefined;
}

export interface LoadedSubmission {
  readonly coordinators: readonly Member[];
  readonly submit: Submission;
}

export function setupFor(entry: Entry, settings: Settings, options: SubmitOptions, env: NodeJS.ProcessEnv): Setup {
  const { local, createInputs = false, stub = [], stubOutput = [] } = options;
  if (createInputs && local === undefined) {
    throw new UsageError("--create-inputs needs --local", {
      hint: "On real storage it would mark data as complete that is not.",
    });
  }
  return {
    storage: storageOptions(entry.properties, entry.deployedPath ?? entry.appPath, settings, local, env),
    site: settings.site.values,
    environment: captureEnvironment(env, local !== undefined),
    checkout: local === undefined ? undefined : Checkout.around(entry, settings).toJSON(),
    stubs: stub.map((item) => {
      const [, name, outcome = "ok"] = /^([^=]+)(?:=(ok|error))?$/.exec(item) ?? [];
      if (name) return [name, outcome as "ok" | "error"];
      throw new UsageError(`--stub "${item}" has an outcome other than ok or error`, {
        hint: "Write it like shell or load=error.",
      });
    }),
    stubOutputs: stubOutput.map(([target, value]) => {
      const [, node, key] = /^([^:]+):(.+)$/s.exec(target) ?? [];
      if (node && key) return [node, key, value];
      throw new UsageError(`--stub-output "${target}" names no node`, { hint: "Write it like count:rows=42." });
    }),
    createInputs,
  };
}

/** Refuses what Oozie refuses at submission and what cannot run here, and stores nothing yet. */
export async function checkSubmission(entry: Entry, runtime: Runtime, options: SubmitOptions): Promise<Submission> {
  const { action, from, to, replayLate } = options;
  if (entry.kind !== "coordinator" && (action ?? from ?? to) !== undefined) {
    throw new UsageError(`--action, --from and --to choose a coordinator's actions, and this is a ${entry.kind}`);
  }
  if (entry.kind === "workflow" && replayLate)
    throw new UsageError("--replay-late is for coordinators, and this is a workflow");

  const { submit, coordinators } = await loadSubmission(entry, runtime, options);
  for (const { schedule } of coordinators) refuseUnusableDatasets(schedule, runtime.storage);
  return submit;
}

/** Refuses only what Oozie refuses. In a bundle, a choice of actions applies to each coordinator. */
export async function loadSubmission(
  entry: Entry,
  runtime: Runtime,
  options: SubmitOptions,
): Promise<LoadedSubmission> {
  const { setup, storage, files } = runtime;
  const { replayLate } = options;
  const file = await findOrRefuse(entry.appPath, entry.kind, files, entry.appPathText);
  const originIn = ({ store }: Changes): Origin => ({
    setup: store.setups.insert(setup),
    user: setup.storage.user,
    parent: null,
    parentPart: null,
  });
  if (entry.kind === "workflow") {
    const app = orRefuse(await loadWorkflow(file, entry.properties, runtime));
    return { coordinators: [], submit: (changes) => createWorkflow(changes, app, originIn(changes)) };
  }
  if (entry.kind === "coordinator") {
    const app = orRefuse(await loadCoordinator(file, entry.properties, runtime));
    const { schedule } = app;
    const only = chooseRanges(schedule, options);
    return {
      coordinators: [{ name: schedule.name, schedule, only }],
      submit: (changes) => createCoordinator(changes, app, storage, originIn(changes), { only, replayLate }),
    };
  }

  // Oozie reads these at the kick-off, and fails the whole bundle then if one is bad.
  const bundle = orRefuse(await loadBundle(file, entry.properties, runtime));
  const members: (Member & { app: LoadedCoordinator; critical: boolean })[] = [];
  for (const { name, enabled, critical, appPath, properties, definition } of bundle.resolved.coordinators) {
    if (!enabled) continue;
    const found = await findOrRefuse(appPath, "coordinator", files, definition.appPath, file);
    const app = orRefuse(await loadCoordinator(found, new Map(properties).set(BUNDLE_ID, "pending"), runtime));
    members.push({ name, critical, app, schedule: app.schedule, only: chooseAny(app.schedule, options) });
  }
  const submit: Submission = (changes) => {
    const job = createBundle(changes, bundle, originIn(changes));
    for (const { name, critical, app, only } of members) {
      app.properties.set(BUNDLE_ID, job.id);
      createCoordinator(changes, app, storage, childOf(job, name), { only, replayLate, critical, held: true });
    }
    return job;
  };
  return { coordinators: members, submit };
}

/** One member of a bundle may well have no action in a range that others have. */
function chooseAny(schedule: Schedule, choice: Choice): NumberRange[] | undefined {
  try {
    return chooseRanges(schedule, choice);
  } catch (thrown) {
    if (thrown instanceof Refusal) return [];
    throw thrown;
  }
}
