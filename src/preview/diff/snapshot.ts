import {
  copyFileSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { mayHaveRole } from "../../app/discover.ts";
import { isFile } from "../../app/walk.ts";
import { isWithin } from "../../storage/uri.ts";
import { Repository, type TreeEntry } from "./git.ts";

const FILES_AT_ONCE = 500;

/**
 * The files of a commit in a temporary folder, where the loader can search as it does in a checkout. Jars and data may
 * be large and are seldom read, so all but the likely files stay empty until `filled` is asked for them.
 */
export class Snapshot {
  private readonly folder = realpathSync(mkdtempSync(join(tmpdir(), "oozie-diff-")));
  private readonly unfilled = new Map<string, () => Buffer>();

  constructor(readonly repository: Repository) {}

  extract(commit: string): void {
    // Last, so that nothing is written through one.
    for (const [path, target] of this.writeTree(this.repository, commit)) symlinkSync(target, path);
  }

  /** The whole path is kept, as the names of the folders above a checkout count in finding its files. */
  mirror(path: string): string {
    return join(this.folder, path);
  }

  /** Where a file of the working tree lies in the snapshot. One outside the repository has no other version. */
  place(path: string): string {
    return isWithin(path, this.repository.root) && !isWithin(path, this.folder) ? this.mirror(path) : path;
  }

  /** The text as it would be had the files been read from the working tree. */
  readonly unplace = (text: string): string => text.replaceAll(this.folder, "");

  filled(path: string): string {
    const real = existsSync(path) ? realpathSync(path) : path;
    const read = this.unfilled.get(real);
    if (read) writeFileSync(real, read());
    this.unfilled.delete(real);
    return path;
  }

  /** Takes the working tree's file if the commit has none, and says whether it did. */
  borrow(path: string): boolean {
    const placed = this.place(path);
    if (existsSync(placed) || !isFile(path) || !this.holds(dirname(placed))) return false;
    mkdirSync(dirname(placed), { recursive: true });
    rmSync(placed, { force: true });
    copyFileSync(path, placed);
    return true;
  }

  remove(): void {
    rmSync(this.folder, { recursive: true, force: true });
  }

  /** False where a link leads out of the snapshot, or a file is in the way. */
  private holds(folder: string): boolean {
    if (!existsSync(folder)) return this.holds(dirname(folder));
    return !isFile(folder) && isWithin(realpathSync(folder), this.folder);
  }

  /** Gives the links that remain to be made. */
  private writeTree(repository: Repository, commit: string): [path: string, target: string][] {
    const original = ({ path }: TreeEntry): string => join(repository.root, path);
    const entries = repository.tree(commit).filter(({ path }) => !/(?:^|\/)(?:\.\.|\.git)(?:\/|$)/.test(path));
    const folders = new Set([join(repository.root, ".git"), ...entries.map((entry) => dirname(original(entry)))]);
    for (const folder of folders) mkdirSync(this.mirror(folder), { recursive: true });

    const links: [string, string][] = [];
    const wanted: TreeEntry[] = [];
    for (const entry of entries) {
      if (entry.kind === "submodule") {
        const inner = new Repository(original(entry));
        const isThere = existsSync(join(inner.root, ".git")) && inner.commit(entry.id);
        if (isThere) links.push(...this.writeTree(inner, entry.id));
      } else if (entry.kind === "link" || mayHaveRole(entry.path) || /\.(?:json|gitignore)$/.test(entry.path)) {
        wanted.push(entry);
      } else {
        writeFileSync(this.mirror(original(entry)), "");
        this.unfilled.set(this.mirror(original(entry)), () => repository.contents([entry])[0] as Buffer);
      }
    }
    for (let from = 0; from < wanted.length; from += FILES_AT_ONCE) {
      const batch = wanted.slice(from, from + FILES_AT_ONCE);
      repository.contents(batch).forEach((content, at) => {
        const entry = batch[at] as TreeEntry;
        const path = original(entry);
        if (entry.kind === "file") writeFileSync(this.mirror(path), content);
        else links.push([this.mirror(path), this.place(resolve(dirname(path), String(content)))]);
      });
    }
    return links;
  }
}
