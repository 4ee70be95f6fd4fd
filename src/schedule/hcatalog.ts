import { fail, quote } from "../el/error.ts";

export interface Partition {
  readonly database: string;
  readonly table: string;
  /** In the order written. */
  readonly values: ReadonlyMap<string, string>;
}

export function isHCatalogUri(uri: string): boolean {
  return uri.startsWith("hcat://");
}

export const HCATALOG_HINT = "Write hcat://server:port/database/table/key=value;key=value.";

/** Several servers may be listed, each with its own `hcat://`. */
export function parsePartition(uri: string): Partition | undefined {
  const [, database, table, list = ""] =
    /^\w+:\/\/[^/]+\/([^/]+)\/([^/]+)(?:\/([^/]+))?\/*$/.exec(uri.replaceAll(",hcat://", ",")) ?? [];
  if (database === undefined || table === undefined) return undefined;
  const values = new Map<string, string>();
  for (const pair of list.split(";").filter(Boolean)) {
    const [key = "", value, ...more] = pair.split("=");
    if (!value || more.length > 0) return undefined;
    values.set(key, value);
  }
  return { database, table, values };
}

export function partitionOf(uri: string): Partition {
  return parsePartition(uri) ?? fail(`${quote(uri)} is not an HCatalog partition`, HCATALOG_HINT);
}

function listed({ values }: Partition, write: (key: string, value: string) => string, separator: string): string {
  return Array.from(values, ([key, value]) => write(key, value)).join(separator);
}

/** A condition that selects these partitions. `type` is the language: pig, hive or java. */
export function partitionFilter(partitions: readonly Partition[], type: string): string {
  const equals = type.toLowerCase() === "pig" ? "==" : "=";
  const condition = (partition: Partition): string =>
    listed(partition, (key, value) => `${key}${equals}'${value}'`, " AND ");
  return partitions.map((partition) => `(${condition(partition)})`).join(" OR ");
}

/** As HCatStorer takes it. */
export function partitionToStore(partition: Partition): string {
  return `'${listed(partition, (key, value) => `${key}=${value}`, ",")}'`;
}

/** As Hive's EXPORT takes it. */
export function partitionToExport(partitions: readonly Partition[], type: string): string {
  if (type !== "hive-export") fail(`${quote(type)} is not a type of coord:dataInPartitions`, "Use 'hive-export'.");
  if (partitions.length > 1) fail(`'hive-export' takes one partition, and there are ${partitions.length}`);
  return partitions.map((partition) => listed(partition, (key, value) => `${key}='${value}'`, ",")).join();
}

/** The values of one key, in the order of text. */
export function sortedValues(partitions: readonly Partition[], key: string): string[] {
  const valueIn = ({ values }: Partition): string =>
    values.get(key) ?? fail(`the partition has no key ${quote(key)}`, `It has ${[...values.keys()].join(", ")}.`);
  return partitions.map(valueIn).sort();
}
