// One of the two sides of a comparison.
import { existsSync, realpathSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { Checkout } from "../../app/checkout.ts";
import { entryPointOf, NoApplication } from "../../app/discover.ts";
import { type Entry, type EntryOptions, readEntry } from "../../app/entry.ts";
import { type AppFiles, checkoutFiles } from "../../app/files.ts";
import type { Loading } from "../../app/load.ts";
import { isFolder } from "../../app/walk.ts";
import { loadSettings, type Settings, type SettingsOverrides } from "../../config/settings.ts";
import { Refusal } from "../../diagnostics/failures.ts";
import { displayPath } from "../../diagnostics/render.ts";
import { Source } from "../../diagnostics/source.ts";
import { fileUri, parseUri } from "../../storage/uri.ts";
import type { Instant } from "../../time/instant.ts";
import type { Snapshot } from "./snapshot.ts";

export interface Version extends Loading {
  readonly entry: Entry;
  /** The same on both sides, so that the clock makes no difference. */
  readonly now: Instant;
}

export interface Invocation extends EntryOptions, SettingsOverrides {
  readonly app: string;
  readonly settings: Settings;
}

/** Git names a repository by its real path. The last name is kept, as a link there has versions of its own. */
export function realPlace(name: string): string {
  const path = resolve(name);
  return isFolder(path) ? realpathSync(path) : join(realpathSync(dirname(path)), basename(path));
}

/** Files that a job cannot be read without and that the commit lacks: local ones that git ignores, and a new `-c`. */
export function borrowFiles(snapshot: Snapshot, { config, settings }: Invocation, { configFile }: Entry): string[] {
  const local = [configFile, settings.file].flatMap((path) => (path ? realPlace(path) : []));
  const ignored = local.filter((path) => snapshot.repository.ignores(path));
  return [...ignored, ...(config ? [realPlace(config)] : [])]
    .filter((path) => snapshot.borrow(path))
    .map((path) => displayPath(path));
}

/** What the same command would have read at the commit. Undefined if the application was not there. */
export function oldVersion(snapshot: Snapshot, invocation: Invocation, current: Version): Version | undefined {
  const place = (name: string): string => snapshot.filled(snapshot.place(realPlace(name)));
  const app = place(invocation.app);
  if (!existsSync(app) || (isFolder(app) && holdsNoApplication(app))) return undefined;
  const settings = oldSettings(snapshot, invocation);
  const entry = readEntry(app, { ...invocation, config: invocation.config && place(invocation.config) }, settings);
  // An absolute path into the working tree, as from -D root=$PWD, means the old file too.
  const moved = (reference: string): string => {
    const { scheme, path } = parseUri(reference);
    return scheme === "file" && snapshot.place(path) !== path ? fileUri(snapshot.place(path)) : reference;
  };
  const checkout = Checkout.around({ ...entry, appPath: moved(entry.appPath) }, settings);
  const inner = checkoutFiles(checkout, (path) => Source.read(snapshot.filled(path)));
  const files: AppFiles = {
    ...inner,
    async find(reference, want, from) {
      const found = await inner.find(moved(reference), want, from);
      if ("missing" in found || snapshot.place(found.source.path) === found.source.path) return found;
      return inner.find(fileUri(snapshot.place(found.source.path)), want, from);
    },
  };
  return { entry, files, site: settings.site, now: current.now };
}

function holdsNoApplication(folder: string): boolean {
  try {
    entryPointOf(folder);
    return false;
  } catch (thrown) {
    if (!(thrown instanceof Refusal)) throw thrown;
    return thrown instanceof NoApplication;
  }
}

function oldSettings(snapshot: Snapshot, { settings, set, map = [] }: Invocation): Settings {
  const old = loadSettings(snapshot.mirror(process.cwd()), { set });
  const [given, written] = [settings.map.slice(0, map.length), settings.map.slice(map.length)];
  // A file outside the repository has one version, whose patterns must now match the snapshot's paths.
  const isOutside = settings.file !== undefined && snapshot.place(settings.file) === settings.file;
  const isOwn = old.file !== undefined && snapshot.unplace(old.file) !== old.file;
  const base = isOutside && !isOwn ? { ...settings, folder: snapshot.mirror(settings.folder), map: written } : old;
  return { ...base, map: [...given, ...base.map].map(([prefix, folder]) => [prefix, snapshot.place(folder)]) };
}
