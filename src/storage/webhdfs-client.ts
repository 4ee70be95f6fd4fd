import type { IncomingMessage } from "node:http";
import { StorageError } from "./file-system.ts";
import { bodyOf, type HttpClient, type HttpRequest, NoAnswer } from "./http.ts";
import { errorOf, notWebHdfs, type Reply } from "./webhdfs-replies.ts";

const OPERATIONS = {
  GETFILESTATUS: ["GET", "check"],
  LISTSTATUS: ["GET", "list"],
  OPEN: ["GET", "read"],
  CREATE: ["PUT", "create"],
  MKDIRS: ["PUT", "create"],
  RENAME: ["PUT", "move"],
  DELETE: ["DELETE", "delete"],
  SETPERMISSION: ["PUT", "change the permissions of"],
  SETOWNER: ["PUT", "change the group of"],
  SETREPLICATION: ["PUT", "change the replication of"],
} as const satisfies Record<string, readonly [HttpRequest["method"], string]>;

export interface Call<T> {
  readonly op: keyof typeof OPERATIONS;
  readonly path: string;
  readonly parameters?: Readonly<Record<string, string>>;
  readonly content?: Buffer | string;
  /** Takes the body of a success, which is then not kept. */
  readonly sink?: (response: IncomingMessage) => Promise<void>;
  /** Undefined when the reply is not what WebHDFS sends. */
  readonly result: (reply: Reply) => T | undefined;
}

/** Gets a call to whichever of a cluster's NameNodes is active. */
export class WebHdfsClient {
  private active = 0;

  constructor(
    private readonly urls: readonly string[],
    private readonly user: string,
    private readonly http: HttpClient,
  ) {}

  /** Asks each NameNode in turn, starting with the one that last served. */
  async call<T>(call: Call<T>): Promise<T> {
    const doing = `${OPERATIONS[call.op][1]} "${call.path}"`;
    const reasons: string[] = [];
    const first = this.active;
    let hint: string | undefined;
    for (let tried = 0; tried < this.urls.length; tried++) {
      const index = (first + tried) % this.urls.length;
      const url = this.urlOf(this.urls[index] as string, call);
      let failure: StorageError;
      let mayHaveActed: boolean;
      try {
        const reply = await this.exchange(url, call);
        const succeeded = reply.status < 300;
        const result = succeeded ? call.result(reply) : undefined;
        if (result !== undefined) {
          // A standby sends a writer on to a DataNode just as the active one does.
          if (call.op !== "CREATE") this.active = index;
          return result;
        }
        failure = succeeded ? notWebHdfs(reply) : errorOf(reply);
        mayHaveActed = reply.status !== 403 || failure.exception === "IOException";
      } catch (thrown) {
        if (!(thrown instanceof NoAnswer)) throw thrown;
        [failure, mayHaveActed] = [new StorageError("unavailable", thrown.message), thrown.mayHaveArrived];
      }
      const reason = `${failure.message} (${url.host})`;
      if (failure.fault !== "unavailable") {
        this.active = index;
        throw new StorageError(failure.fault, `cannot ${doing}: ${reason}`, failure.hint, failure.exception);
      }
      reasons.push(reason);
      hint ??= failure.hint;
      if (call.op === "RENAME" && mayHaveActed) {
        throw new StorageError(
          "unavailable",
          `the request to ${doing} may or may not have been carried out: ${reason}`,
        );
      }
    }
    throw new StorageError("unavailable", `cannot ${doing}: ${reasons.join("; ")}`, hint);
  }

  /** One request, and the second that a DataNode gets when the NameNode sends us there. */
  private async exchange(url: URL, { op, content, sink }: Call<unknown>): Promise<Reply> {
    const request = { method: OPERATIONS[op][0], url, repeatable: op !== "RENAME" };
    let response = await this.http.send(request);
    const { location } = response.headers;
    if (response.statusCode === 307 && location && URL.canParse(location) && (op === "OPEN" || op === "CREATE")) {
      await bodyOf(response);
      const next = new URL(location);
      if (next.protocol !== "https:" && next.protocol !== url.protocol) {
        throw new StorageError("denied", `${url.host} redirects to ${next.protocol}//${next.host}, which is less safe`);
      }
      response = await this.http.send({ ...request, url: next, body: content });
    }
    const status = response.statusCode as number;
    if (!sink || status !== 200) return { status, body: await bodyOf(response) };
    await sink(response);
    return { status, body: Buffer.alloc(0) };
  }

  private urlOf(base: string, { op, path, parameters }: Call<unknown>): URL {
    // Every segment is encoded: left raw, a ";" would cut the name short, and the call would act on another file.
    const encodedPath = path.split("/").map(encodeURIComponent).join("/");
    const query = Object.entries({ op, ...parameters, "user.name": this.user });
    const encodedQuery = query.map(([name, value]) => `${name}=${encodeURIComponent(value)}`).join("&");
    return new URL(`${base}/webhdfs/v1${encodedPath}?${encodedQuery}`);
  }
}
