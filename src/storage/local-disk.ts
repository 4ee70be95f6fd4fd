// Metadata calls are synchronous: they take microseconds, and the thread pool would cost more than the work.
import { execFile } from "node:child_process";
import { chmodSync, mkdirSync, readdirSync, renameSync, type Stats, unlinkSync, writeFileSync } from "node:fs";
import { copyFile, readFile, rm } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { byName, type FileStatus, type FileSystem, StorageError } from "./file-system.ts";
import { statOf } from "./links.ts";
import { onDisk } from "./local-errors.ts";
import { isWithin } from "./uri.ts";

export const LOCAL_ORIGIN = "file://";

/** The default of HDFS, for which local disk stands in. */
const BLOCK_SIZE = 128 * 1024 * 1024;

export class LocalDisk implements FileSystem {
  readonly origin = LOCAL_ORIGIN;

  async status(path: string): Promise<FileStatus | undefined> {
    const stats = statOf(path, "follow");
    return stats && toStatus(basename(path), stats);
  }

  list(path: string): Promise<FileStatus[]> {
    return onDisk("list", path, () => {
      const stats = statOf(path, "follow");
      if (stats && !stats.isDirectory()) return [toStatus(basename(path), stats)];
      return readdirSync(path)
        .flatMap((name) => listed(path, name) ?? [])
        .sort(byName);
    });
  }

  read(path: string): Promise<Buffer> {
    return onDisk("read", path, () => readFile(path));
  }

  download(path: string, localPath: string): Promise<void> {
    return onDisk("copy", path, () => copyFile(path, localPath));
  }

  write(path: string, content: Buffer | string): Promise<void> {
    return onDisk("create", path, () => {
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, content);
    });
  }

  async mkdirs(path: string): Promise<void> {
    await onDisk("create", path, () => mkdirSync(path, { recursive: true }));
  }

  rename(from: string, to: string): Promise<boolean> {
    return onDisk("move", from, () => {
      if (!statOf(from, "keep")) return false;
      const target = statOf(to, "follow")?.isDirectory() ? join(to, basename(from)) : to;
      if (target === from) return true;
      // POSIX would replace the target, where HDFS refuses.
      if (isWithin(target, from) || statOf(target, "keep")) return false;
      if (!statOf(dirname(target), "follow")?.isDirectory()) return false;
      renameSync(from, target);
      return true;
    });
  }

  remove(path: string): Promise<void> {
    return onDisk("delete", path, async () => {
      const stats = statOf(path, "keep");
      if (stats?.isDirectory()) await rm(path, { recursive: true, force: true });
      else if (stats) unlinkSync(path);
    });
  }

  setPermission(path: string, permission: number): Promise<void> {
    return onDisk("change the permissions of", path, () => chmodSync(path, permission));
  }

  /** Node cannot look a group up by its name. */
  async setGroup(path: string, group: string): Promise<void> {
    requirePresent(path);
    await new Promise<void>((resolve, reject) => {
      execFile("chgrp", ["--", group, path], (failure, _stdout, stderr) => {
        if (!failure) return resolve();
        reject(new StorageError("denied", `cannot change the group of "${path}": ${stderr.trim() || failure.message}`));
      });
    });
  }

  /** A disk keeps one copy, whatever is asked. */
  async setReplication(): Promise<void> {}
}

export function requirePresent(path: string): void {
  if (!statOf(path, "follow")) throw new StorageError("not-found", `"${path}" does not exist`);
}

/** Undefined when it has gone since the folder was read. */
function listed(folder: string, name: string): FileStatus | undefined {
  const path = join(folder, name);
  const stats = statOf(path, "keep");
  if (!stats?.isSymbolicLink()) return stats && toStatus(name, stats);
  return { ...toStatus(name, statOf(path, "follow") ?? stats), isLink: true };
}

function toStatus(name: string, stats: Stats): FileStatus {
  const isDirectory = stats.isDirectory();
  const [size, blockSize] = isDirectory ? [0, 0] : [stats.size, BLOCK_SIZE];
  return { name, isDirectory, size, blockSize, permission: stats.mode & 0o1777 };
}
