// What a WebHDFS server's answers mean. The exception decides, as the status is 403 for nearly everything.
import { type FileStatus, StorageError, type StorageFault } from "./file-system.ts";

export interface Reply {
  readonly status: number;
  readonly body: Buffer;
}

const FAULTS: ReadonlyMap<string, StorageFault> = new Map([
  ["AccessControlException", "denied"],
  ["AuthorizationException", "denied"],
  ["SecurityException", "denied"],
  ["FileAlreadyExistsException", "already-exists"],
  ["ParentNotDirectoryException", "already-exists"],
  ["StandbyException", "unavailable"],
  ["ObserverRetryOnActiveException", "unavailable"],
  ["SafeModeException", "unavailable"],
  ["RetriableException", "unavailable"],
  ["ConnectException", "unavailable"],
  ["SocketTimeoutException", "unavailable"],
  ["EOFException", "unavailable"],
  ["IOException", "unavailable"],
]);

/** Some failures come under a general name, above all by way of a DataNode, so only their text tells. */
const WRAPPED: readonly (readonly [RegExp, StorageFault])[] = [
  [/in safe mode|in state standby|in startup mode|still not started/, "unavailable"],
  [/^Permission denied/, "denied"],
  [/is not a directory|already exists/, "already-exists"],
];

export function errorOf(reply: Reply): StorageError {
  const { status } = reply;
  if (status === 401) {
    const message = "the server asks for authentication, and Kerberos is not supported yet";
    return new StorageError("denied", message, "Use a cluster with simple authentication, or --local DIR.");
  }
  const { exception, message } = jsonOf(reply)?.RemoteException ?? {};
  if (typeof exception !== "string") return notWebHdfs(reply);
  const reason = String(message ?? exception).split("\n")[0] as string;
  return new StorageError(faultOf(status, exception, reason), reason, undefined, exception);
}

function faultOf(status: number, exception: string, reason: string): StorageFault {
  if (status === 404 && exception === "FileNotFoundException") return "not-found";
  const wrapped = ["RemoteException", "IOException", "IllegalStateException"].includes(exception)
    ? WRAPPED.find(([text]) => text.test(reason))?.[1]
    : undefined;
  return wrapped ?? FAULTS.get(exception) ?? (status >= 500 ? "unavailable" : "invalid");
}

export function notWebHdfs({ status }: Reply): StorageError {
  const message = `the answer, HTTP ${status}, is not one of WebHDFS`;
  const hint = status < 500 ? "Check that this is the NameNode's HTTP address, not its RPC port." : undefined;
  return new StorageError("unavailable", message, hint);
}

interface RawStatus {
  readonly pathSuffix: string;
  readonly type: string;
  readonly length: number;
  readonly blockSize: number;
  readonly permission: string;
}

export interface ReplyJson {
  readonly RemoteException?: { readonly exception?: unknown; readonly message?: unknown };
  readonly FileStatus?: RawStatus;
  readonly FileStatuses?: { readonly FileStatus?: readonly RawStatus[] };
  readonly boolean?: boolean;
}

export function jsonOf({ body }: Reply): ReplyJson | undefined {
  try {
    return JSON.parse(body.toString());
  } catch {
    return undefined;
  }
}

/** `ownName` is for the path that was asked about, which the server leaves unnamed. */
export function toStatus(raw: RawStatus, ownName: string): FileStatus {
  return {
    name: raw.pathSuffix || ownName,
    isDirectory: raw.type === "DIRECTORY",
    size: raw.length,
    blockSize: raw.blockSize,
    permission: Number.parseInt(raw.permission, 8),
  };
}
