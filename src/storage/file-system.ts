import { Trouble } from "../diagnostics/failures.ts";

export interface FileStatus {
  readonly name: string;
  readonly isDirectory: boolean;
  readonly size: number;
  readonly blockSize: number;
  /** The mode bits, as in 0o755. */
  readonly permission: number;
  /** In a listing of local disk. The other fields describe what the link leads to. */
  readonly isLink?: boolean;
}

export type StorageFault =
  /** No answer, a standby or safe-mode NameNode, or a server error: trying again may work. */
  | "unavailable"
  | "denied"
  | "not-found"
  | "already-exists"
  /** Nothing says where this URI's file system is, or its scheme is not supported. */
  | "no-address"
  | "invalid";

export class StorageError extends Trouble {
  constructor(
    readonly fault: StorageFault,
    message: string,
    hint?: string,
    /** The name of the Java exception that Hadoop gives for it, where the fault does not say. */
    readonly exception?: string,
  ) {
    super(message, { hint });
  }
}

export function hasFault(thrown: unknown, fault: StorageFault): boolean {
  return thrown instanceof StorageError && thrown.fault === fault;
}

/** What every file system does, with the results that HDFS gives. */
export interface FileOperations {
  /** Undefined only when the path is known to be absent. "Could not check" throws a StorageError. */
  status(uri: string): Promise<FileStatus | undefined>;
  /** Sorted by name. A file lists as itself. */
  list(uri: string): Promise<FileStatus[]>;
  read(uri: string): Promise<Buffer>;
  /** Copies a file to this machine without holding it in memory. */
  download(uri: string, localPath: string): Promise<void>;
  /** Makes the parents too, and replaces a file that is there. */
  write(uri: string, content: Buffer | string): Promise<void>;
  mkdirs(uri: string): Promise<void>;
  /** As in HDFS: onto a folder it moves inside, and false means that nothing moved. */
  rename(from: string, to: string): Promise<boolean>;
  /** Recursive, and not guarded: deletes that users ask for go through `DeleteGuard`. */
  remove(uri: string): Promise<void>;
  setPermission(uri: string, permission: number): Promise<void>;
  setGroup(uri: string, group: string): Promise<void>;
  setReplication(uri: string, factor: number): Promise<void>;
}

/** One disk or cluster. Its operations take absolute paths where `Storage` takes URIs. */
export interface FileSystem extends FileOperations {
  /** The scheme and authority that identify it. */
  readonly origin: string;
}

export interface Place {
  readonly system: FileSystem;
  readonly path: string;
}

/** Every file system behind one interface. Arguments are URIs as Hadoop writes them, so not percent-encoded. */
export interface Storage extends FileOperations {
  /** The absolute folder of `--local`. */
  readonly localRoot: string | undefined;
  /** One spelling for all the URIs of a place, with `/` between segments and none at the end. Calls nothing. */
  identify(uri: string): string;
  /** Where the URI lies on this machine, if it does. Calls nothing. */
  localPath(uri: string): string | undefined;
  /** Throws the "no-address" error that using the URI would. Calls nothing. */
  requireAddress(uri: string): void;
  close(): void;
}

/** Plain data, stored with a job. */
export interface StorageOptions {
  readonly user: string;
  /** The absolute folder of `--local`. */
  readonly localRoot?: string;
  /** URLs joined by commas, each of which may have `name-node=` in front. */
  readonly webhdfs?: string;
  readonly hadoopConfDir?: string;
  /** From `mainNameNodes`: whom an address that names no name node may belong to. */
  readonly nameNodes?: readonly string[];
  /** How long a server may stay silent. */
  readonly timeoutMillis?: number;
}

export function byName(a: FileStatus, b: FileStatus): number {
  return a.name < b.name ? -1 : 1;
}
