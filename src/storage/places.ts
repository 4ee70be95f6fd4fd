import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { Addresses } from "./addresses.ts";
import { ConfinedDisk } from "./confined-disk.ts";
import { type FileSystem, type Place, StorageError, type StorageOptions } from "./file-system.ts";
import { HttpClient } from "./http.ts";
import { LocalDisk } from "./local-disk.ts";
import { HDFS_SCHEMES, refuseClimbing, S3_SCHEMES, standInFolder } from "./local-root.ts";
import { joinUri, parseUri, type Uri } from "./uri.ts";
import { WebHdfs } from "./webhdfs.ts";

const DEFAULT_TIMEOUT_MILLIS = 30_000;

/** Says which file system a URI is on, and its path there. */
export class Places {
  readonly localRoot: string | undefined;
  private readonly disk: FileSystem;
  private readonly addresses: Addresses;
  private readonly http: HttpClient;
  private readonly clusters = new Map<string, FileSystem>();

  constructor(private readonly options: StorageOptions) {
    this.localRoot = options.localRoot === undefined ? undefined : resolve(options.localRoot);
    this.disk = this.localRoot === undefined ? new LocalDisk() : new ConfinedDisk(this.localRoot);
    this.addresses = new Addresses(options);
    this.http = new HttpClient(options.timeoutMillis ?? DEFAULT_TIMEOUT_MILLIS);
  }

  /** Throws a StorageError when the URI is malformed or has no address. */
  of(uri: string): Place {
    const parts = this.complete(uri);
    const { scheme, authority, path } = parts;
    if (scheme === "file") {
      if (authority === undefined || authority === "localhost") return { system: this.disk, path };
      throw malformed(uri, `names the host "${authority}"`, "A local path has three slashes, as in file:///data.");
    }
    const standIn = this.localRoot === undefined ? undefined : standInFolder(this.localRoot, parts);
    if (standIn !== undefined) return { system: this.disk, path: path === "/" ? standIn : join(standIn, path) };
    if (scheme === "hdfs") return { system: this.cluster(this.addresses.ofHdfs(authority)), path };
    if (scheme === "webhdfs" || scheme === "swebhdfs") {
      return { system: this.cluster(this.addresses.ofWebHdfs(scheme, authority)), path };
    }
    const rehearsable = [...HDFS_SCHEMES, ...S3_SCHEMES].includes(scheme);
    const hint = `Use a file:, hdfs:, webhdfs: or swebhdfs: URI${rehearsable ? ", or run with --local DIR" : ""}.`;
    throw new StorageError("no-address", `the scheme "${scheme}:" is not supported`, hint);
  }

  close(): void {
    this.http.close();
  }

  /** With a scheme, and with a path that is absolute and legal there. */
  private complete(uri: string): Uri & { readonly scheme: string } {
    if (uri === "") throw new StorageError("invalid", "the path is empty");
    // Neither a NUL nor half of a surrogate pair can be part of a name.
    if (/[\0\p{Surrogate}]/u.test(uri)) throw malformed(uri, "holds a character that no path may have");
    const written = parseUri(uri);
    const fallback: Partial<Uri> = written.scheme
      ? {}
      : this.localRoot
        ? { scheme: "hdfs" }
        : this.addresses.defaultFs();
    const scheme = (written.scheme ?? fallback.scheme) as string;
    let { path } = written;
    if (!path.startsWith("/")) {
      if (written.scheme !== undefined) throw malformed(uri, `needs a "/" after "${scheme}:"`);
      path = parseUri(joinUri(scheme === "file" ? homedir() : `/user/${this.options.user}`, path)).path;
    }
    refuseClimbing(uri, path);
    if (path.includes(":") && HDFS_SCHEMES.includes(scheme)) {
      throw malformed(uri, 'has a ":" in its path, which HDFS does not allow');
    }
    return { scheme, authority: written.authority ?? fallback.authority, path };
  }

  private cluster(urls: readonly string[]): FileSystem {
    const key = urls.join();
    const cluster = this.clusters.get(key) ?? new WebHdfs(urls, this.options.user, this.http);
    this.clusters.set(key, cluster);
    return cluster;
  }
}

function malformed(uri: string, problem: string, hint?: string): StorageError {
  return new StorageError("invalid", `"${uri}" ${problem}`, hint);
}
