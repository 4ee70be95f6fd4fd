import { createHash } from "node:crypto";
import { Checkout } from "../app/checkout.ts";
import { type AppFiles, type FoundFile, rehearsalFiles, storageFiles } from "../app/files.ts";
import type { Properties } from "../config/properties.ts";
import { Site } from "../config/site.ts";
import type { Coordinator, DatasetsFile, Definition, Workflow } from "../definition/model.ts";
import { parseDefinition } from "../definition/parse.ts";
import { InvalidInput } from "../diagnostics/failures.ts";
import { Source } from "../diagnostics/source.ts";
import { resolveSchedule } from "../schedule/resolve.ts";
import type { ActionPlan, Schedule } from "../schedule/schedule.ts";
import type { Storage, StorageOptions } from "../storage/file-system.ts";
import { openStorage } from "../storage/open.ts";
import { fileUri, parentUri } from "../storage/uri.ts";
import type { ActionRow } from "../store/actions.ts";
import type { CoordinatorJob, Job, WorkflowJob } from "../store/jobs.ts";
import type { Setup } from "../store/revisions.ts";
import type { Store } from "../store/store.ts";
import type { Instant } from "../time/instant.ts";
import { processingZone, type Zone } from "../time/zone.ts";
import { entry } from "./collections.ts";

/** Enough for the jobs that are active at once. More would only hold memory. */
const KEPT = 2000;

/** A setup, ready for use. */
export interface Runtime {
  readonly setup: Setup;
  readonly storage: Storage;
  readonly files: AppFiles;
  readonly site: Site;
  readonly zone: Zone;
}

export function toRuntime(setup: Setup, storage: Storage): Runtime {
  const site = new Site(setup.site);
  const files = setup.checkout ? rehearsalFiles(Checkout.restore(setup.checkout), storage) : storageFiles(storage);
  return { setup, storage, files, site, zone: processingZone(site.text("oozie.processing.timezone")) };
}

/** A revision, ready for use. */
export interface Application {
  readonly uri: string;
  /** The definition, then its includes. */
  readonly definitions: readonly Definition[];
  readonly properties: Properties;
  readonly defaults?: Properties;
}

/** Turns what is stored into what runs. All that it keeps is derived from rows that never change. */
export class Library {
  private readonly storages = new Map<string, Storage>();
  private readonly runtimes = new Map<number, Runtime>();
  private readonly definitions = new Map<number, Definition>();
  private readonly applications = new Map<string, Application>();
  private readonly schedules = new WeakMap<Application, Schedule>();
  private documentKeys = new WeakMap<Source, number>();

  constructor(
    readonly store: Store,
    private readonly open: (options: StorageOptions) => Storage = openStorage,
  ) {}

  /** After a rollback, whose keys will be used again. */
  forget(): void {
    for (const cache of [this.runtimes, this.definitions, this.applications]) cache.clear();
    this.documentKeys = new WeakMap();
  }

  close(): void {
    for (const storage of this.storages.values()) storage.close();
  }

  runtime(job: Job): Runtime {
    const load = (): Runtime => {
      const setup = this.store.setups.get(job.setup);
      // Jobs with one storage share its connections and its polls.
      return toRuntime(
        setup,
        entry(this.storages, JSON.stringify(setup.storage), () => this.open(setup.storage)),
      );
    };
    return entry(this.runtimes, job.setup, load, KEPT);
  }

  addRevision(job: number, number: number, application: Application, now: Instant): void {
    const { uri, definitions, properties, defaults = [] } = application;
    const documents = definitions.map(({ source }) => this.keep(source));
    const revision = { job, number, uri, documents, properties: [...properties], defaults: [...defaults] };
    this.store.revisions.insert({ ...revision, createdAt: now, ending: null });
    entry(this.applications, `${job} ${number}`, () => application, KEPT);
  }

  application(job: Job, number: number = job.revision): Application {
    const load = (): Application => {
      const { uri, documents, properties, defaults } = this.store.revisions.get(job.key, number);
      const definitions = documents.map((key) => entry(this.definitions, key, () => this.parse(key), KEPT));
      return { uri, definitions, properties: new Map(properties), defaults: new Map(defaults) };
    };
    return entry(this.applications, `${job.key} ${number}`, load, KEPT);
  }

  /** A workflow that has ended will not be asked for soon, and there may be millions. */
  release(job: WorkflowJob): void {
    this.applications.delete(`${job.key} ${job.revision}`);
  }

  workflow(job: WorkflowJob): Workflow {
    return this.application(job).definitions[0] as Workflow;
  }

  /** What a reference in the job's definition is relative to. */
  file(job: Job, number?: number): FoundFile {
    const { uri, definitions } = this.application(job, number);
    return { uri, source: (definitions[0] as Definition).source };
  }

  schedule(job: CoordinatorJob, number?: number): Schedule {
    const application = this.application(job, number);
    const known = this.schedules.get(application);
    if (known) return known;
    const [coordinator, ...includes] = application.definitions as [Coordinator, ...DatasetsFile[]];
    const { site } = this.runtime(job);
    const { schedule, diagnostics } = resolveSchedule(coordinator, includes, application.properties, site);
    if (!schedule) throw new InvalidInput(diagnostics);
    this.schedules.set(application, schedule);
    return schedule;
  }

  plan(job: CoordinatorJob, action: ActionRow): ActionPlan {
    const facts = { actualTime: action.detail.actualTime ?? action.createdAt, actionId: `${job.id}@${action.number}` };
    return this.schedule(job, action.revision).plan(action, facts);
  }

  /** The folders of its application and of those above it, which no delete on its behalf may take. */
  protectedFolders(job: Job): string[] {
    return this.store.jobs.lineage(job).flatMap((each) => foldersOf(this.file(each)));
  }

  private keep(source: Source): number {
    let key = this.documentKeys.get(source);
    if (key === undefined) {
      const { path, text } = source;
      const digest = createHash("sha256").update(`${path}\0${text}`).digest("base64");
      key = this.store.documents.keep({ digest, path, text });
      this.documentKeys.set(source, key);
    }
    return key;
  }

  private parse(key: number): Definition {
    const { path, text } = this.store.documents.get(key);
    const { definition, diagnostics } = parseDefinition(new Source(path, text));
    if (!definition) throw new InvalidInput(diagnostics);
    return definition;
  }
}

/** An application's folder as the job names it, and where it was really read, which with `--local` may differ. */
export function foldersOf({ uri, source }: FoundFile): string[] {
  return [parentUri(uri), parentUri(source.path.startsWith("/") ? fileUri(source.path) : source.path)];
}
