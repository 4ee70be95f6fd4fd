// Which name node a URI or a job means. Pure, and light to import.
import type { Properties } from "../config/properties.ts";
import { parseUri } from "./uri.ts";

/** Hadoop takes `nn` and `nn:8020` for one name node. */
export function canonicalName(authority: string): string {
  return authority.toLowerCase().replace(/:8020$/, "");
}

/**
 * The name nodes that a job's plain `--webhdfs` address may belong to: the one that holds the application, else that of
 * the customary `nameNode` property, else all that the properties mention. With several it is used for none of them.
 */
export function mainNameNodes(appPath: string, properties: Properties): string[] {
  const choices = [[appPath], [properties.get("nameNode") ?? ""], [...properties.values()]];
  return choices.map(nameNodesIn).find((names) => names.length > 0) ?? [];
}

function nameNodesIn(uris: readonly string[]): string[] {
  const names = uris.map(parseUri).flatMap(({ scheme, authority }) => (scheme === "hdfs" && authority) || []);
  return [...new Set(names.filter((name) => !name.includes("${")).map(canonicalName))];
}
