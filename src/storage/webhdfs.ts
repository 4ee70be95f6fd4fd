import { createWriteStream } from "node:fs";
import type { IncomingMessage } from "node:http";
import { basename } from "node:path/posix";
import { pipeline } from "node:stream/promises";
import { messageOf } from "../diagnostics/failures.ts";
import { byName, type FileStatus, type FileSystem, hasFault, StorageError } from "./file-system.ts";
import { type HttpClient, NoAnswer } from "./http.ts";
import { WebHdfsClient } from "./webhdfs-client.ts";
import { jsonOf, type Reply, type ReplyJson, toStatus } from "./webhdfs-replies.ts";

const fromJson =
  <T>(pick: (json: ReplyJson) => T | undefined) =>
  (reply: Reply): T | undefined =>
    pick(jsonOf(reply) ?? {});
const verdict = fromJson((json) => json.boolean);
const nothing = ({ body }: Reply): true | undefined => body.length === 0 || undefined;

/** One HDFS over its REST API. */
export class WebHdfs implements FileSystem {
  readonly origin: string;
  private readonly client: WebHdfsClient;

  /** `urls` are its NameNodes. */
  constructor(urls: readonly string[], user: string, http: HttpClient) {
    this.origin = (urls.toSorted()[0] as string).replace(/^http(s?)/, "$1webhdfs");
    this.client = new WebHdfsClient(urls, user, http);
  }

  async status(path: string): Promise<FileStatus | undefined> {
    try {
      const raw = await this.client.call({ op: "GETFILESTATUS", path, result: fromJson((json) => json.FileStatus) });
      return toStatus(raw, basename(path));
    } catch (thrown) {
      if (hasFault(thrown, "not-found")) return undefined;
      throw thrown;
    }
  }

  async list(path: string): Promise<FileStatus[]> {
    const all = await this.client.call({
      op: "LISTSTATUS",
      path,
      result: fromJson((json) => json.FileStatuses?.FileStatus),
    });
    return all.map((raw) => toStatus(raw, basename(path))).sort(byName);
  }

  read(path: string): Promise<Buffer> {
    return this.client.call({ op: "OPEN", path, result: ({ body }) => body });
  }

  async download(path: string, localPath: string): Promise<void> {
    const sink = (response: IncomingMessage): Promise<void> =>
      pipeline(response, createWriteStream(localPath)).catch((thrown) => {
        throw new NoAnswer(`the copy broke off: ${messageOf(thrown)}`, true);
      });
    await this.client.call({ op: "OPEN", path, sink, result: nothing });
  }

  async write(path: string, content: Buffer | string): Promise<void> {
    // Old servers would make it executable.
    const parameters = { overwrite: "true", permission: "644" };
    await this.client.call({
      op: "CREATE",
      path,
      parameters,
      content,
      result: ({ status }) => status === 201 || undefined,
    });
  }

  async mkdirs(path: string): Promise<void> {
    if (await this.client.call({ op: "MKDIRS", path, result: verdict })) return;
    throw new StorageError("invalid", `cannot create "${path}": the NameNode declined`);
  }

  async rename(from: string, to: string): Promise<boolean> {
    try {
      return await this.client.call({ op: "RENAME", path: from, parameters: { destination: to }, result: verdict });
    } catch (thrown) {
      // A target below a file is the one refusal that comes as an exception.
      if (hasFault(thrown, "already-exists")) return false;
      throw thrown;
    }
  }

  async remove(path: string): Promise<void> {
    const removed = await this.client.call({ op: "DELETE", path, parameters: { recursive: "true" }, result: verdict });
    if (removed || !(await this.status(path))) return;
    throw new StorageError("invalid", `cannot delete "${path}": the NameNode declined`);
  }

  async setPermission(path: string, permission: number): Promise<void> {
    await this.client.call({
      op: "SETPERMISSION",
      path,
      parameters: { permission: permission.toString(8) },
      result: nothing,
    });
  }

  async setGroup(path: string, group: string): Promise<void> {
    await this.client.call({ op: "SETOWNER", path, parameters: { group }, result: nothing });
  }

  async setReplication(path: string, factor: number): Promise<void> {
    await this.client.call({
      op: "SETREPLICATION",
      path,
      parameters: { replication: String(factor) },
      result: verdict,
    });
  }
}
