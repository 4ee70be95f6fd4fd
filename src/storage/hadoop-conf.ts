import { join } from "node:path";
import { readHadoopConfiguration } from "../config/configuration-file.ts";
import { expandAll, type Properties, type PropertyEntry, toProperties } from "../config/properties.ts";
import { isError, summarize } from "../diagnostics/diagnostic.ts";
import { messageOf } from "../diagnostics/failures.ts";
import { Source } from "../diagnostics/source.ts";
import { StorageError } from "./file-system.ts";
import { statOf } from "./links.ts";
import { parseUri, type Uri } from "./uri.ts";

/** One HDFS, with the HTTP address of each of its NameNodes. */
export interface Cluster {
  /** The authorities that mean it in an `hdfs:` URI. Empty when nothing says. */
  readonly names: readonly string[];
  readonly urls: readonly string[];
}

export interface HadoopConf {
  readonly defaultFs?: Uri;
  readonly clusters: readonly Cluster[];
}

export function readHadoopConf(folder: string): HadoopConf {
  const entries = ["core-site.xml", "hdfs-site.xml"].flatMap((name) => readEntries(join(folder, name)));
  const { properties } = expandAll(toProperties(entries));
  const written = properties.get("fs.defaultFS") ?? properties.get("fs.default.name");
  const defaultFs = written === undefined ? undefined : parseUri(written);

  const services = listOf(properties, "dfs.nameservices").map((service): Cluster => {
    const ids = listOf(properties, `dfs.ha.namenodes.${service}`);
    return clusterOf(properties, [service], ids.length > 0 ? ids.map((id) => `.${service}.${id}`) : [`.${service}`]);
  });
  // Keys without a suffix describe the default file system, unless that is a name service.
  const name = defaultFs?.scheme === "hdfs" ? defaultFs.authority : undefined;
  const plain = clusterOf(properties, name === undefined ? [] : [name], [""]);
  const clusters = [...services, plain].filter(({ urls }) => urls.length > 0);
  return { defaultFs, clusters: clusters.filter((cluster) => cluster.names.length > 0 || services.length === 0) };
}

function clusterOf(properties: Properties, given: readonly string[], suffixes: readonly string[]): Cluster {
  const protocol = properties.get("dfs.http.policy")?.toUpperCase() === "HTTPS_ONLY" ? "https" : "http";
  const [names, urls]: [string[], string[]] = [[...given], []];
  for (const suffix of suffixes) {
    const rpc = properties.get(`dfs.namenode.rpc-address${suffix}`);
    if (rpc !== undefined) names.push(rpc);
    // 0.0.0.0 says where the server listens, not where it is.
    const host = [rpc, ...given].map((name) => name?.replace(/:\d+$/, "")).find((name) => name && name !== "0.0.0.0");
    const address = properties.get(`dfs.namenode.${protocol}-address${suffix}`)?.replace(/^0\.0\.0\.0/, host ?? "");
    if (address && /.:\d+$/.test(address) && URL.canParse(`${protocol}://${address}`)) {
      urls.push(new URL(`${protocol}://${address}`).origin);
    }
  }
  return { names, urls };
}

function listOf(properties: Properties, key: string): string[] {
  return properties.get(key)?.match(/[^\s,]+/g) ?? [];
}

function readEntries(file: string): PropertyEntry[] {
  const unusable = (reason: string): StorageError =>
    new StorageError("no-address", `cannot use "${file}": ${reason}`, "Correct it, or unset HADOOP_CONF_DIR.");
  let source: Source;
  try {
    if (!statOf(file, "follow")) return [];
    source = Source.read(file);
  } catch (thrown) {
    throw unusable(messageOf(thrown));
  }
  const { entries, diagnostics } = readHadoopConfiguration(source);
  const problem = diagnostics.find(isError);
  if (problem) throw unusable(summarize(problem));
  return entries;
}
