import { Refusal } from "../diagnostics/failures.ts";
import { StorageError, type StorageOptions } from "./file-system.ts";
import { type Cluster, type HadoopConf, readHadoopConf } from "./hadoop-conf.ts";
import { canonicalName } from "./name-nodes.ts";
import { parseUri, type Uri } from "./uri.ts";

const WAYS =
  'Give its HTTP address with --webhdfs URL or as "webhdfs" in oozie.config.json, or set HADOOP_CONF_DIR to a folder ' +
  "with its hdfs-site.xml. To run with no cluster, use --local DIR.";

/** Finds the WebHDFS URLs of a file system. It guesses neither a port nor that two name nodes are one. */
export class Addresses {
  private readonly given: readonly Cluster[];
  private knownConf: HadoopConf | undefined;
  /** Whom an address without a name may belong to. If the job did not say, the first name node to ask for it. */
  private owners: readonly string[];

  constructor(private readonly options: StorageOptions) {
    this.given = parseAddresses(options.webhdfs ?? "");
    this.owners = options.nameNodes?.map(canonicalName) ?? [];
  }

  /** What a path without a scheme means. */
  defaultFs(): Pick<Uri, "scheme" | "authority"> {
    if (this.given.some(isUnnamed)) return { scheme: "hdfs" };
    const { defaultFs, clusters } = this.conf();
    if (defaultFs?.scheme !== undefined) return defaultFs;
    return { scheme: this.given.length + clusters.length > 0 ? "hdfs" : "file" };
  }

  ofHdfs(authority: string | undefined): readonly string[] {
    if (authority === undefined) return this.ofDefaultHdfs();
    const name = canonicalName(authority);
    const named = clusterNamed(this.given, name);
    if (named) return named.urls;
    const configured = clusterNamed(this.conf().clusters, name);
    const unnamed = this.given.find(isUnnamed) ?? this.conf().clusters.find(isUnnamed);
    if (!unnamed) return configured?.urls ?? noAddress(`no WebHDFS address is known for hdfs://${authority}`, WAYS);
    // The Hadoop configuration may know better whose address that is.
    if (configured && this.conf().clusters.some(({ urls }) => urls.some((url) => unnamed.urls.includes(url)))) {
      return configured.urls;
    }
    if (this.owners.length === 0) this.owners = [name];
    if (this.owners.length === 1 && this.owners[0] === name) return unnamed.urls;
    const all = [...new Set([...this.owners, name])];
    return (
      configured?.urls ??
      noAddress(
        `${all.map((each) => `hdfs://${each}`).join(" and ")} may be different clusters, and there is one WebHDFS address`,
        `Say which is where, as in --webhdfs ${all.map((each) => `${each}=URL`).join(",")}`,
      )
    );
  }

  ofWebHdfs(scheme: "webhdfs" | "swebhdfs", authority: string | undefined): readonly string[] {
    const url = `${scheme === "swebhdfs" ? "https" : "http"}://${authority}`;
    const clusters = [...this.given, ...this.conf().clusters];
    if (authority !== undefined && /^[^@]+:\d+$/.test(authority) && URL.canParse(url)) {
      const { origin } = new URL(url);
      return clusters.find(({ urls }) => urls.includes(origin))?.urls ?? [origin];
    }
    const service = authority === undefined ? undefined : clusterNamed(clusters, canonicalName(authority));
    if (service && (scheme === "webhdfs" || service.urls.every((each) => each.startsWith("https:")))) {
      return service.urls;
    }
    const hint = `Write the NameNode's HTTP port, as in ${scheme}://host:port/path.`;
    return noAddress(`${scheme}://${authority ?? ""} has no port, and is not a known name service`, hint);
  }

  private ofDefaultHdfs(): readonly string[] {
    const { scheme, authority } = this.defaultFs();
    if (scheme === "hdfs" && authority !== undefined) return this.ofHdfs(authority);
    const clusters = this.given.length > 0 ? this.given : this.conf().clusters;
    const only = clusters.find(isUnnamed) ?? (clusters.length === 1 ? clusters[0] : undefined);
    if (only) return only.urls;
    if (this.owners.length === 1) return this.ofHdfs(this.owners[0]);
    return noAddress("no WebHDFS address is known for the default name node, hdfs:///", WAYS);
  }

  private conf(): HadoopConf {
    const folder = this.options.hadoopConfDir;
    this.knownConf ??= folder ? readHadoopConf(folder) : { clusters: [] };
    return this.knownConf;
  }
}

function isUnnamed({ names }: Cluster): boolean {
  return names.length === 0;
}

function clusterNamed(clusters: readonly Cluster[], name: string): Cluster | undefined {
  return clusters.find(({ names }) => names.some((each) => canonicalName(each) === name));
}

function noAddress(message: string, hint: string): never {
  throw new StorageError("no-address", message, hint);
}

/** `[name-node=]URL,...`. URLs with the same name, or with none, are the NameNodes of one cluster. */
function parseAddresses(text: string): Cluster[] {
  const urlsByName = new Map<string, string[]>();
  for (const item of text.match(/[^\s,]+/g) ?? []) {
    const [, written = "", address = ""] = /^(?:([^=]+)=(?=\w+:\/\/))?(.*)$/.exec(item) as RegExpExecArray;
    const name = canonicalName(written.includes("://") ? (parseUri(written).authority ?? "") : written);
    urlsByName.set(name, [...(urlsByName.get(name) ?? []), baseUrl(address)]);
  }
  return Array.from(urlsByName, ([name, urls]) => ({ names: name === "" ? [] : [name], urls }));
}

/** What comes before `/webhdfs/v1`, which may include a gateway's path. */
function baseUrl(address: string): string {
  const hint = "Give the NameNode's HTTP address, as in http://namenode:9870.";
  if (address.includes("@")) throw new Refusal("a WebHDFS address cannot hold a user or a password", { hint });
  if (!/^https?:\/\/[^?#]+$/i.test(address) || !URL.canParse(address)) {
    throw new Refusal(`"${address}" is not a WebHDFS address`, { hint });
  }
  const { origin, pathname } = new URL(address);
  return origin + pathname.replace(/(\/webhdfs(\/v1)?)?\/*$/, "");
}
