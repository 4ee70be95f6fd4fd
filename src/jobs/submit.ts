// A submission: everything that can refuse it comes first, and then one transaction stores it.
import { captureEnvironment } from "../actions/environment.ts";
import { Checkout } from "../app/checkout.ts";
import type { Entry } from "../app/entry.ts";
import type { FoundFile } from "../app/files.ts";
import { type LoadedCoordinator, loadBundle, loadCoordinator, loadWorkflow, orRefuse } from "../app/load.ts";
import { findOrRefuse } from "../app/missing.ts";
import { storageOptions } from "../app/storage-options.ts";
import type { Settings } from "../config/settings.ts";
import { UsageError } from "../diagnostics/failures.ts";
import { createBundle } from "../engine/bundle.ts";
import type { Changes } from "../engine/changes.ts";
import { createCoordinator } from "../engine/coordinator/create.ts";
import type { Runtime } from "../engine/library.ts";
import { childOf, type Origin } from "../engine/new-job.ts";
import { createWorkflow } from "../engine/workflow/lifecycle.ts";
import { type Choice, chooseRanges } from "../schedule/choice.ts";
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

/** Refuses what Oozie refuses at submission, and stores nothing yet. */
export async function checkSubmission(entry: Entry, runtime: Runtime, options: SubmitOptions): Promise<Submission> {
  const { action, from, to, replayLate } = options;
  if (entry.kind !== "coordinator" && (action ?? from ?? to) !== undefined) {
    throw new UsageError(`--action, --from and --to choose a coordinator's actions, and this is a ${entry.kind}`);
  }
  if (entry.kind === "workflow" && replayLate)
    throw new UsageError("--replay-late is for coordinators, and this is a workflow");

  const file = await findOrRefuse(entry.appPath, entry.kind, runtime.files, entry.appPathText);
  const create = await check(entry, file, runtime, options);
  const user = runtime.setup.storage.user;
  return (changes) =>
    create(changes, { setup: changes.store.setups.insert(runtime.setup), user, parent: null, parentPart: null });
}

async function check(
  entry: Entry,
  file: FoundFile,
  runtime: Runtime,
  options: SubmitOptions,
): Promise<(changes: Changes, origin: Origin) => Job> {
  const { storage } = runtime;
  const { replayLate } = options;
  if (entry.kind === "workflow") {
    const app = orRefuse(await loadWorkflow(file, entry.properties, runtime));
    return (changes, origin) => createWorkflow(changes, app, origin);
  }
  if (entry.kind === "coordinator") {
    const app = orRefuse(await loadCoordinator(file, entry.properties, runtime));
    refuseUnusableDatasets(app.schedule, storage);
    const only = chooseRanges(app.schedule, options);
    return (changes, origin) => createCoordinator(changes, app, storage, origin, { only, replayLate });
  }

  // Oozie reads these at the kick-off, and fails the whole bundle then if one is bad.
  const bundle = orRefuse(await loadBundle(file, entry.properties, runtime));
  const members = bundle.resolved.coordinators.filter(({ enabled }) => enabled);
  const apps: LoadedCoordinator[] = [];
  for (const { appPath, properties, definition } of members) {
    const found = await findOrRefuse(appPath, "coordinator", runtime.files, definition.appPath, file);
    const app = orRefuse(await loadCoordinator(found, new Map(properties).set(BUNDLE_ID, "pending"), runtime));
    refuseUnusableDatasets(app.schedule, storage);
    apps.push(app);
  }
  return (changes, origin) => {
    const job = createBundle(changes, bundle, origin);
    members.forEach(({ name, critical }, index) => {
      const app = apps[index] as LoadedCoordinator;
      app.properties.set(BUNDLE_ID, job.id);
      createCoordinator(changes, app, storage, childOf(job, name), { replayLate, critical, held: true });
    });
    return job;
  };
}
