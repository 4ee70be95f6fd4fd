import { existsSync, type FSWatcher, realpathSync, watch } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { setTimeout } from "node:timers/promises";
import { rootAround } from "../../app/entry-file.ts";
import { isTooWide } from "../../app/file-index.ts";
import { isFolder, walkFolders } from "../../app/walk.ts";
import { upwardFrom } from "../../config/folders.ts";
import { SETTINGS_FILE } from "../../config/settings.ts";
import { errnoOf } from "../../diagnostics/failures.ts";
import type { Report } from "./report.ts";

/** Long enough for the steps of one save, such as a write and a rename, to count as one change. */
const SETTLE_MILLISECONDS = 60;
const MAY_BE_READ = /\.(?:xml|properties|json|gitignore)$/;

/**
 * Tells when anything that a check reads may have changed. It watches folders, since a watch on a file is lost when
 * an editor saves by rename, and each by itself, since Node's recursive watch on Linux goes into .git and node_modules.
 */
export class CheckoutWatcher {
  private watchers: FSWatcher[] = [];
  /** Watched with all that is below them. */
  private trees: string[] = [];
  /** Watched wherever they are and whatever they are called. */
  private files: Set<string>;
  private readonly given: readonly string[];
  private isDirty = false;
  private wake: (() => void) | undefined;

  /** `named` are the files that options name. */
  constructor(
    private readonly paths: readonly string[],
    named: readonly string[],
  ) {
    const settingsFiles = upwardFrom(process.cwd()).map((folder) => join(folder, SETTINGS_FILE));
    this.given = [...paths, ...named, ...settingsFiles].map((path) => resolve(path));
    this.files = new Set(this.given);
  }

  /** Call it before each check, so that new folders are watched before they are read. */
  renew(): void {
    const named = this.paths.filter(isFolder).map((path) => resolve(path));
    const inTrees = new Set([...new Set([...named, ...this.trees])].flatMap(walkFolders));
    const folders = new Set([...inTrees, ...Array.from(this.files, dirname)]);
    const earlier = this.watchers;
    this.watchers = [...folders].flatMap((folder) => this.open(folder, inTrees.has(folder)));
    for (const watcher of earlier) watcher.close();
    this.isDirty = false;
  }

  /** A check may reach further than its paths: into the rest of the checkout, mapped folders and through links. */
  follow({ settings, files }: Report): void {
    if (!settings) return;
    const starts = this.paths.map((path) => (isFolder(path) ? resolve(path) : dirname(resolve(path))));
    // A lone file in the home folder is no reason to watch all of that.
    const checkouts = starts.map((start) => rootAround(start, settings).folder).filter((root) => !isTooWide(root));
    const trees = [...checkouts, ...settings.map.map(([, folder]) => folder)];
    const read = files.flatMap(({ path }) => (existsSync(path) ? [path, realpathSync(path)] : []));
    // What was read before it was watched may have changed unseen.
    this.isDirty ||= trees.some((tree) => !this.trees.includes(tree)) || read.some((path) => !this.files.has(path));
    this.trees = trees;
    this.files = new Set([...this.given, ...read]);
  }

  async changed(): Promise<void> {
    if (!this.isDirty) {
      await new Promise<void>((wake) => {
        this.wake = wake;
      });
    }
    await setTimeout(SETTLE_MILLISECONDS);
  }

  private open(folder: string, isInTree: boolean): FSWatcher[] {
    const notice = (event: string, name: string | null): void => {
      // Any name that comes or goes counts, as it may be a folder or an action's script.
      const matters =
        name === null ||
        this.files.has(join(folder, name)) ||
        (isInTree && (event === "rename" || MAY_BE_READ.test(name)));
      if (!matters) return;
      this.isDirty = true;
      this.wake?.();
    };
    try {
      return [watch(folder, notice)];
    } catch (thrown) {
      if (["ENOENT", "ENOTDIR", "EACCES"].includes(errnoOf(thrown) ?? "")) return [];
      throw thrown;
    }
  }
}
