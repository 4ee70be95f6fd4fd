import { basename, dirname, join } from "node:path";
import { type FileStatus, StorageError } from "./file-system.ts";
import { followLinks } from "./links.ts";
import { LocalDisk, requirePresent } from "./local-disk.ts";
import { isWithin } from "./uri.ts";

/** Local disk under `--local`: it changes nothing outside the root, and follows no link that leads out of it. */
export class ConfinedDisk extends LocalDisk {
  private realRoot: string | undefined;

  constructor(private readonly root: string) {
    super();
  }

  override async status(path: string): Promise<FileStatus | undefined> {
    return super.status(this.readable(path));
  }

  override async list(path: string): Promise<FileStatus[]> {
    return super.list(this.readable(path));
  }

  override async read(path: string): Promise<Buffer> {
    return super.read(this.readable(path));
  }

  override async download(path: string, localPath: string): Promise<void> {
    return super.download(this.readable(path), localPath);
  }

  override async write(path: string, content: Buffer | string): Promise<void> {
    return super.write(this.inside(path), content);
  }

  override async mkdirs(path: string): Promise<void> {
    return super.mkdirs(this.inside(path));
  }

  override async rename(from: string, to: string): Promise<boolean> {
    return super.rename(this.entryInside(from), this.inside(to));
  }

  override async remove(path: string): Promise<void> {
    return super.remove(this.entryInside(path));
  }

  override async setPermission(path: string, permission: number): Promise<void> {
    return super.setPermission(this.inside(path), permission);
  }

  /** The cluster's groups do not exist on this machine. */
  override async setGroup(path: string): Promise<void> {
    requirePresent(this.inside(path));
  }

  /** Only a `file:` URI can name a path outside the root. The checkout is read that way. */
  private readable(path: string): string {
    if (isWithin(path, this.root)) this.inside(path);
    return path;
  }

  /** For operations on a link itself, not on what it leads to. */
  private entryInside(path: string): string {
    return join(this.inside(dirname(path), path), basename(path));
  }

  /** The real path, which must lie in the root. */
  private inside(path: string, named: string = path): string {
    this.realRoot ??= followLinks(this.root);
    const startsInside = isWithin(path, this.root);
    const real = startsInside ? followLinks(path.slice(this.root.length), this.realRoot) : followLinks(path);
    if (isWithin(real, this.realRoot)) return real;
    const [problem, hint] = startsInside
      ? ["leads through a link out of", "Put a copy of the data in place of the link."]
      : [
          "is not inside",
          "A run with --local changes nothing outside that folder. Use an hdfs: path, or drop --local.",
        ];
    throw new StorageError("denied", `"${named}" ${problem} the --local folder "${this.root}"`, hint);
  }
}
