import { type FileStatus, type Storage, StorageError } from "../storage/file-system.ts";
import { baseName, formatUri, parseUri } from "../storage/uri.ts";

export function placeOf(uri: string): string {
  return formatUri(parseUri(uri));
}

export interface Contents {
  kindOf(uri: string): "folder" | "file" | undefined;
  remove(uri: string): void;
}

async function unsupported(uri: string): Promise<never> {
  throw new StorageError("invalid", `a simulation has no files, so it cannot use "${uri}"`);
}

/** Storage that touches no disk and no server. Its only contents are dataset instances, and those are empty. */
export class SimulatedStorage implements Storage {
  readonly localRoot = undefined;
  contents: Contents | undefined;

  readonly identify = placeOf;
  readonly read = unsupported;
  readonly download = unsupported;
  readonly write = unsupported;
  readonly mkdirs = unsupported;
  readonly rename = unsupported;
  readonly setPermission = unsupported;
  readonly setGroup = unsupported;
  readonly setReplication = unsupported;

  async status(uri: string): Promise<FileStatus | undefined> {
    const kind = this.contents?.kindOf(uri);
    return kind && { name: baseName(uri), isDirectory: kind === "folder", size: 0, blockSize: 0, permission: 0o755 };
  }

  async list(): Promise<FileStatus[]> {
    return [];
  }

  async remove(uri: string): Promise<void> {
    this.contents?.remove(uri);
  }

  localPath(): undefined {
    return undefined;
  }

  requireAddress(): void {}

  close(): void {}
}
