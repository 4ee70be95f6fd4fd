// The paths in the commands of `<fs>` and `<prepare>`.
import { javaTrim } from "../diagnostics/text.ts";
import { glob, TooManyMatches } from "../storage/glob.ts";
import { formatUri, parseUri } from "../storage/uri.ts";
import { ActionError } from "./action-error.ts";
import type { ActionElement, ActionHost, Attempt } from "./attempt.ts";
import { fieldOf } from "./fields.ts";

/** One command, with all that it needs. */
export interface Command {
  readonly element: ActionElement;
  readonly attempt: Attempt;
  readonly host: ActionHost;
}

/** The value with the expression that gave it, since a bad path mostly comes from a bad variable. */
export function quoted({ element }: Command, attribute: string, value: string): string {
  const written = element.written?.[attribute];
  return written === undefined ? `"${value}"` : `"${value}" (from ${written})`;
}

export function fsError(code: string, { element }: Command, problem: string): ActionError {
  return new ActionError(code, `${code}: ${element.name}, ${problem}`);
}

/** A path with no scheme lies on the action's name node. Only `<prepare>` may do without one. */
export function uriOf(command: Command, attribute = "path"): string {
  const { action } = command.attempt;
  const value = javaTrim(command.element.attributes[attribute] ?? "");
  const uri = parseUri(value);
  const nameNode = parseUri(fieldOf(action, "name-node"));
  if (uri.scheme === undefined && nameNode.scheme === undefined && action.name === "fs") {
    const remedy = "Start it with hdfs:// or file://, or give the action a <name-node>";
    throw fsError("FS001", command, `the path ${quoted(command, attribute, value)} has no scheme. ${remedy}`);
  }
  if (!uri.path.startsWith("/"))
    throw fsError("FS011", command, `the path ${quoted(command, attribute, value)} is relative`);
  const isOnNameNode = uri.authority === undefined && (uri.scheme ?? nameNode.scheme) === nameNode.scheme;
  return formatUri(isOnNameNode ? { ...nameNode, path: uri.path } : uri);
}

export async function matching(command: Command, pattern: string): Promise<string[]> {
  const { storage, site } = command.host;
  try {
    return await glob(storage, pattern, site.integer("oozie.action.fs.glob.max"));
  } catch (thrown) {
    throw thrown instanceof TooManyMatches ? fsError("FS013", command, `${thrown.message}. ${thrown.hint}`) : thrown;
  }
}
