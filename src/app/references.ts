import type { DefinitionKind } from "../definition/model.ts";
import { joinUri, parentUri, parseUri, resolveUri } from "../storage/uri.ts";
import { defaultFileName, isJobKind } from "./kinds.ts";

/** "file" is a script or the like. "exact" is a file that may well not exist, and so is never guessed at. */
export type Wanted = DefinitionKind | "file" | "exact";

/** What a build or a deploy script was meant to replace: `${name}`, `#NAME#`, `@name@`, `{{name}}` or `%NAME%`. */
const PLACEHOLDER = /\$\{|\{\{|([#@%])[\w.-]+\1/;

export function hasPlaceholder(reference: string): boolean {
  return PLACEHOLDER.test(reference);
}

export function isRelative(reference: string): boolean {
  return !/^(?:\/|[a-z][a-z0-9+.-]*:)/i.test(reference) && !hasPlaceholder(reference.split("/")[0] as string);
}

/** The URI that a reference stands for in a file. A path from the root is a cluster path even in a local file. */
export function absoluteUri(reference: string, referringUri: string | undefined): string {
  if (referringUri === undefined) return reference;
  const inherits = reference.startsWith("/") && parseUri(referringUri).scheme !== "file";
  return inherits || isRelative(reference) ? resolveUri(parentUri(referringUri), reference) : reference;
}

/** The files that a URI may mean, the likelier first: an application path may name a file or its folder. */
export function readingsOf(uri: string, want: Wanted): [string, ...string[]] {
  if (!isJobKind(want)) return [uri];
  const inside = joinUri(uri, defaultFileName(want));
  return uri.endsWith(".xml") ? [uri, inside] : [inside, uri];
}
