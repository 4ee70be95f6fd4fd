import type { Storage } from "./file-system.ts";
import { childrenOf } from "./glob.ts";
import { baseName, formatUri, joinUri, parentUri, parseUri } from "./uri.ts";

const NAMES_SHOWN = 3;

/** What is there in place of an absent done flag, if that could be the mistake. A StorageError passes through. */
export async function explainAbsence(
  storage: Storage,
  instance: { uri: string; flag: string },
): Promise<string | undefined> {
  const flag = formatUri(parseUri(instance.flag));
  const missing: string[] = [];
  let nearest = flag;
  let status = await storage.status(nearest);
  while (!status && !["", ".", ".."].includes(baseName(nearest))) {
    missing.unshift(baseName(nearest));
    nearest = parentUri(nearest);
    status = await storage.status(nearest);
  }
  if (!status || missing.length === 0) return undefined;
  if (!status.isDirectory) return `${nearest} is a file, where a folder is expected`;

  const names = (await childrenOf(storage, nearest)).map(({ name }) => name);
  const folder = formatUri(parseUri(instance.uri));
  if (nearest.length >= folder.length) return withoutFlag(missing, names);
  const belowFolder = flag.slice(folder.length).split("/").length - 1;
  return misspelled(storage, nearest, missing.slice(0, missing.length - belowFolder), names);
}

function withoutFlag(missing: readonly string[], names: readonly string[]): string {
  const flag = missing.join("/");
  const start = `the folder is there without ${flag}`;
  const alike = names.find((name) => fold(name) === fold(missing[0] as string));
  if (alike) return `${start} (it holds ${alike}, which differs in ${differences(alike, missing[0] as string)})`;
  if (names.length === 0) return `${start} (it is empty)`;
  // Other flags say more than data files do.
  const sorted = [...names.filter(looksLikeFlag), ...names.filter((name) => !looksLikeFlag(name))];
  const more = names.length > NAMES_SHOWN ? ` and ${names.length - NAMES_SHOWN} more` : "";
  return `${start} (it holds ${sorted.slice(0, NAMES_SHOWN).join(", ")}${more})`;
}

/** Follows names that differ from the wanted ones only in padding or case, as far as they go. */
async function misspelled(
  storage: Storage,
  start: string,
  wanted: readonly string[],
  namesAtStart: readonly string[],
): Promise<string | undefined> {
  const found: string[] = [];
  for (const segment of wanted) {
    const here = joinUri(start, found.join("/"));
    const names = found.length === 0 ? namesAtStart : (await childrenOf(storage, here)).map(({ name }) => name);
    const alike = names.includes(segment) ? segment : names.find((name) => fold(name) === fold(segment));
    if (alike === undefined) break;
    found.push(alike);
  }
  if (found.length === 0) return undefined;
  const [path, expected] = [found.join("/"), wanted.slice(0, found.length).join("/")];
  return `found ${joinUri(start, path)}, which differs in ${differences(path, expected)}`;
}

function looksLikeFlag(name: string): boolean {
  return /^_|done|success|ready/i.test(name);
}

function unpadded(name: string): string {
  return name.replace(/(?<!\d)0+(?=\d)/g, "");
}

function fold(name: string): string {
  return unpadded(name).toLowerCase();
}

function differences(a: string, b: string): string {
  const kinds = [a.toLowerCase() !== b.toLowerCase() && "padding", unpadded(a) !== unpadded(b) && "case"];
  return kinds.filter(Boolean).join(" and ");
}
