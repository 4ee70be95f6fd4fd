// The walks that the paths on a command line call for.
import { readdirSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { Checkout } from "../app/checkout.ts";
import { mayHaveRole, roleOf } from "../app/discover.ts";
import { type Entry, type EntryOptions, readEntries } from "../app/entry.ts";
import { FileIndex } from "../app/file-index.ts";
import { checkoutFiles } from "../app/files.ts";
import { isJobKind, JOB_KINDS } from "../app/kinds.ts";
import { parsed } from "../app/load.ts";
import { rememberingDisk, walkFiles } from "../app/walk.ts";
import { readConfiguration } from "../config/configuration-file.ts";
import { propertySets, type Settings } from "../config/settings.ts";
import { InvalidInput } from "../diagnostics/failures.ts";
import { Source } from "../diagnostics/source.ts";
import { pathlessJobFor, withPathlessJob } from "./pathless-job.ts";
import { extensionsOf } from "./scripts.ts";
import { type Candidate, candidatesAmong } from "./survey.ts";
import { Trail } from "./trail.ts";
import { Walk } from "./walk.ts";
import { checkConfiguration, checkDatasetsAlone, walkEntry } from "./walk-entry.ts";

export class EntryPoints {
  private readonly index = new FileIndex(rememberingDisk());
  private readonly sources = new Map<string, Source>();
  private readonly read = (path: string): Source => {
    const source = this.sources.get(path) ?? Source.read(path);
    this.sources.set(path, source);
    return source;
  };
  /** Of the files in the folder that is being checked. */
  private extensions: ReadonlySet<string> = new Set();

  constructor(
    private readonly options: EntryOptions,
    private readonly settings: Settings,
  ) {}

  /** `path` is absolute, and exists. */
  at(path: string): Promise<Trail[]> {
    if (statSync(path).isDirectory()) return this.below(path);
    const source = this.read(path);
    this.extensions = extensionsOf(readdirSync(dirname(path)));
    return this.from({ source, role: roleOf(source) ?? "stray" }, this.options, this.settings);
  }

  private async below(folder: string): Promise<Trail[]> {
    const paths = walkFiles(folder);
    this.extensions = extensionsOf(paths);
    const candidates = candidatesAmong(paths.filter(mayHaveRole).map(this.read));
    this.index.add(folder, paths);
    const jobs = candidates.filter(({ role }) => role === "job");
    const trails: Trail[] = [];
    for (const job of jobs) trails.push(...(await this.from(job, this.options, this.settings)));

    const reached = new Set(trails.flatMap((trail) => [...trail.reached.keys()]));
    const shared = new Set(jobs.flatMap(({ source }) => propertySets(this.settings, source.path).flat()));
    let alone: Trail[] = [];
    for (const role of [...JOB_KINDS, "datasets", "stray"]) {
      for (const candidate of candidates.filter((one) => one.role === role)) {
        const { path } = candidate.source;
        if (reached.has(path)) continue;
        // What the jobs are given is only a part of their properties, and says nothing about a definition of no job.
        const isOwn = propertySets(this.settings, path).some((set) => set.some((entry) => !shared.has(entry)));
        const settings = isOwn ? this.settings : { ...this.settings, properties: [] };
        const given = jobs.length === 0 || isOwn ? this.options : {};
        const pathless = given.config === undefined ? pathlessJobFor(candidate, candidates, this.read) : undefined;
        const own = pathless
          ? await withPathlessJob(pathless, given, settings, (options) => this.from(candidate, options, settings))
          : await this.from(candidate, given, settings);
        const below = new Set(own.flatMap((trail) => [...trail.reached.keys()]));
        for (const file of below) reached.add(file);
        // A sub-workflow may have come before its parent.
        alone = [...alone.filter(({ entryPoint }) => !below.has(entryPoint)), ...own];
      }
    }
    return [...trails, ...alone];
  }

  private async from({ source, role }: Candidate, options: EntryOptions, settings: Settings): Promise<Trail[]> {
    const trail = new Trail(source.path, settings.site);
    if (role === "stray" || role === "datasets") {
      const { definition, diagnostics } = parsed(source);
      trail.reach(source, definition?.kind ?? "unknown", definition);
      trail.report(diagnostics);
      if (definition?.kind === "datasets") checkDatasetsAlone(trail, definition);
      return [trail];
    }
    let entries: Entry[];
    try {
      entries = readEntries(source.path, options, settings);
    } catch (thrown) {
      if (!(thrown instanceof InvalidInput)) throw thrown;
      trail.report(thrown.diagnostics);
      if (isJobKind(role)) return [trail, ...(await this.from({ source, role }, {}, { ...settings, properties: [] }))];
      checkConfiguration(trail, source, readConfiguration(source).entries);
      return [trail];
    }
    const trails: Trail[] = [];
    for (const entry of entries) {
      const checkout = Checkout.around(entry, settings, this.index);
      const walk = new Walk(source.path, settings.site, checkoutFiles(checkout, this.read), {
        checkout,
        extensions: this.extensions,
      });
      await walkEntry(walk, entry, settings);
      trails.push(walk);
    }
    return trails;
  }
}
