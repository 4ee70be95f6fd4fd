import type { Agent, IncomingMessage } from "node:http";
import { errnoOf, messageOf } from "../diagnostics/failures.ts";

const MAX_CONNECTIONS_PER_SERVER = 16;

export interface HttpRequest {
  readonly method: "GET" | "PUT" | "DELETE";
  readonly url: URL;
  readonly body?: Buffer | string;
  /** False when it must not reach the server twice. */
  readonly repeatable: boolean;
}

export class NoAnswer extends Error {
  constructor(
    message: string,
    /** Whether the server may have acted on the request all the same. */
    readonly mayHaveArrived: boolean,
  ) {
    super(message);
  }
}

/** HTTP with kept-alive, bounded connections and a time limit. It follows no redirect. */
export class HttpClient {
  private readonly agents = new Map<string, Agent>();

  constructor(private readonly timeoutMillis: number) {}

  /** Rejects with NoAnswer. The caller must read the body, or the connection stays taken. */
  async send(request: HttpRequest): Promise<IncomingMessage> {
    const { method, url, body = "", repeatable } = request;
    // Loaded here, as most commands never call a server.
    const protocol = await (url.protocol === "https:" ? import("node:https") : import("node:http"));
    // On a reused connection, "closed while idle" looks the same as "died while at work".
    const kind = `${url.protocol}${repeatable}`;
    const agent =
      this.agents.get(kind) ?? new protocol.Agent({ keepAlive: repeatable, maxSockets: MAX_CONNECTIONS_PER_SERVER });
    this.agents.set(kind, agent);
    const headers = method === "PUT" ? { "content-type": "application/octet-stream" } : {};

    return new Promise((resolve, reject) => {
      const outgoing = protocol.request(url, { method, agent, headers });
      const silence = `no answer within ${this.timeoutMillis / 1000} s`;
      let [connected, settled] = [false, false];
      const settle = (): void => {
        settled = true;
        clearTimeout(deadline);
      };
      // It counts the wait for a connection too, so that a queue behind a silent server fails as one.
      const deadline = setTimeout(() => {
        settle();
        reject(new NoAnswer(silence, connected));
        outgoing.destroy();
      }, this.timeoutMillis);
      outgoing.on("socket", (socket) => {
        connected = !socket.connecting;
        if (!connected) socket.once("connect", () => (connected = true));
      });
      outgoing.on("response", (response) => {
        settle();
        outgoing.setTimeout(this.timeoutMillis, () => response.destroy(new Error(silence)));
        resolve(response);
      });
      outgoing.on("error", (failure) => {
        if (settled) return;
        settle();
        const wentStale = outgoing.reusedSocket && this.agents.has(kind);
        if (wentStale) resolve(this.send(request));
        else reject(new NoAnswer(messageOf(failure) || (errnoOf(failure) ?? "no connection"), connected));
      });
      outgoing.end(body);
    });
  }

  close(): void {
    for (const agent of this.agents.values()) agent.destroy();
    this.agents.clear();
  }
}

export async function bodyOf(response: IncomingMessage): Promise<Buffer> {
  const chunks: Buffer[] = [];
  try {
    for await (const chunk of response) chunks.push(chunk);
  } catch (thrown) {
    throw new NoAnswer(`the answer broke off: ${messageOf(thrown)}`, true);
  }
  return Buffer.concat(chunks);
}
