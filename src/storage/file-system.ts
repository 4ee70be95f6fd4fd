import { Trouble } from "../diagnostics/failures.ts";

export interface FileStatus {
  readonly name: string;
  readonly isDirectory: boolean;
  readonly size: number;
  readonly blockSize: number;
  /** The mode bits, as in 0o755. */
  readonly permission: number;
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
  ) {
    super(message, { hint });
  }
}

/** Every file system behind one interface. Arguments are URIs as Hadoop writes them, so not percent-encoded. */
export interface Storage {
  /** Undefined only when the path is known to be absent. "Could not check" throws a StorageError. */
  status(uri: string): Promise<FileStatus | undefined>;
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
  readonly webhdfs?: string;
  readonly hadoopConfDir?: string;
}
