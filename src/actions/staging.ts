import { execFile } from "node:child_process";
import { chmodSync, mkdirSync, renameSync, rmSync, symlinkSync } from "node:fs";
import { dirname, join, posix } from "node:path";
import { promisify } from "node:util";
import { errnoOf, messageOf } from "../diagnostics/failures.ts";
import type { AttemptFiles } from "../launcher/attempt-files.ts";
import type { FileStatus } from "../storage/file-system.ts";
import { baseName, joinUri, overlap } from "../storage/uri.ts";
import { ActionError } from "./action-error.ts";
import type { ActionElement, ActionHost } from "./attempt.ts";
import { itemsOf } from "./fields.ts";

/** A `<file>` or an `<archive>`. */
export interface Resource {
  readonly tag: "file" | "archive";
  readonly reference: string;
  /** Its path in the working folder. */
  readonly name: string;
}

interface Entry {
  readonly uri: string;
  readonly name: string;
  readonly status: FileStatus;
}

const KEYTAB = /(?:^|[./])keytab$|\.kt$/i;
const JAR = /\.jar$/i;
const ZIP = /\.(?:zip|jar)$/i;
const TAR = /\.(?:tar|tgz|tar\.gz)$/i;
const MAX_LIB_JAR_MIB = 32;
/** Links can make a folder endless. */
const MAX_DEPTH = 32;

export function resourcesOf(action: ActionElement): Resource[] {
  return (["file", "archive"] as const).flatMap((tag) =>
    itemsOf(action, tag).map((written) => {
      const [reference = "", fragment] = written.split(/#(.*)/s);
      const name = posix.normalize(fragment || baseName(reference)).replace(/\/$/, "");
      if (reference !== "" && !/^(?:$|\/|\.\.?(?:\/|$))|\0/.test(name)) return { tag, reference, name };
      throw new ActionError(
        "JA010",
        `<${tag}> "${written}" needs a path, and a name that is inside the working folder`,
      );
    }),
  );
}

/** Fills a fresh working folder with copies, so that no program can change the application. Returns the files' names. */
export async function stage(action: ActionElement, files: AttemptFiles, host: ActionHost): Promise<string[]> {
  const resources = distinct(resourcesOf(action), host);
  for (const folder of [files.work, files.secrets]) rmSync(folder, { recursive: true, force: true });
  mkdirSync(files.work, { recursive: true, mode: 0o700 });
  const entries = (await libEntries(host)).filter(({ name }) => !resources.some((taken) => overlap(taken.name, name)));
  const archives = new Set<Entry>();
  for (const resource of resources) {
    const found = await entriesAt(resource.reference, resource.name, host);
    const [top] = found;
    if (!top) reportMissing(resource, host);
    else if (resource.tag === "archive" && !top.status.isDirectory) archives.add(top);
    entries.push(...found);
  }
  for (const [index, entry] of entries.entries()) {
    host.signal.throwIfAborted();
    const target = join(files.work, entry.name);
    mkdirSync(entry.status.isDirectory ? target : dirname(target), { recursive: true });
    if (entry.status.isDirectory) continue;
    const isKeytab = KEYTAB.test(entry.name) || KEYTAB.test(entry.uri);
    const copy = isKeytab ? linkToSecret(target, join(files.secrets, `${index}.keytab`)) : target;
    await host.storage.download(entry.uri, copy);
    // As in a YARN container, every file is executable: HDFS keeps no execute bit.
    chmodSync(copy, isKeytab ? 0o600 : 0o700);
    if (archives.has(entry)) await unpack(entry.uri, target, files, host);
  }
  return entries.flatMap((entry) => (entry.status.isDirectory || archives.has(entry) ? [] : entry.name));
}

/** No name may lie inside another, or a link in an archive could lead a later file out of the folder. */
function distinct(resources: readonly Resource[], host: ActionHost): Resource[] {
  const kept: Resource[] = [];
  for (const resource of resources) {
    const rival = kept.find(({ name }) => overlap(name, resource.name));
    if (!rival) kept.push(resource);
    else if (rival.reference !== resource.reference || rival.name !== resource.name) {
      host.log(`warning: "${resource.reference}" is left out, as "${rival.reference}" has the name "${rival.name}"`);
    }
  }
  return kept;
}

function reportMissing({ tag, reference, name }: Resource, host: ActionHost): void {
  if (host.localRoot === undefined) throw new ActionError("JA008", `<${tag}> "${reference}" does not exist`);
  const message = `<${tag}> "${reference}" is in neither the checkout nor ${host.localRoot}`;
  if (![reference, name].some((path) => KEYTAB.test(path) || JAR.test(path))) {
    throw new ActionError("JA008", `${message}. Put it in one of them, or say where it is with --map.`);
  }
  host.log(`${message}, so the action runs without it`);
}

/** What is in the application's lib/. Oozie has a cache for its jars and we have none, so many are not copied. */
async function libEntries(host: ActionHost): Promise<Entry[]> {
  const entries = (await entriesAt("lib", "", host)).slice(1);
  const jarBytes = entries.reduce((sum, { name, status }) => sum + (JAR.test(name) ? status.size : 0), 0);
  if (jarBytes <= MAX_LIB_JAR_MIB * 2 ** 20) return entries;
  host.log(`the jars in lib/ exceed ${MAX_LIB_JAR_MIB} MiB and are left out: name those that are needed in <file>`);
  return entries.filter(({ name }) => !JAR.test(name));
}

/** The file, or the folder and then all that is below it. Empty if it is absent. */
async function entriesAt(reference: string, name: string, host: ActionHost): Promise<Entry[]> {
  const uri = await host.locate(reference);
  const status = await host.storage.status(uri);
  const entries: Entry[] = [];
  const visit = async (entry: Entry, depth: number): Promise<void> => {
    if (depth > MAX_DEPTH) throw new ActionError("JA009", `"${reference}" is more than ${MAX_DEPTH} folders deep`);
    entries.push(entry);
    for (const inner of entry.status.isDirectory ? await host.storage.list(entry.uri) : []) {
      const below = { uri: joinUri(entry.uri, inner.name), name: joinUri(entry.name, inner.name), status: inner };
      if (!/^\.{0,2}$|\//.test(inner.name)) await visit(below, depth + 1);
    }
  };
  if (status) await visit({ uri, name, status }, 0);
  return entries;
}

function linkToSecret(link: string, secret: string): string {
  mkdirSync(dirname(secret), { recursive: true, mode: 0o700 });
  symlinkSync(secret, link);
  return secret;
}

/** Replaces the archive at `target` with a folder of its content. Like YARN, it leaves other kinds of file as they are. */
async function unpack(uri: string, target: string, files: AttemptFiles, host: ActionHost): Promise<void> {
  if (!ZIP.test(uri) && !TAR.test(uri)) return;
  const archive = join(files.folder, "archive");
  const [program, ...args] = ZIP.test(uri) ? ["unzip", "-qo", archive] : ["tar", "--no-same-owner", "-xf", archive];
  renameSync(target, archive);
  mkdirSync(target);
  try {
    await promisify(execFile)(program as string, args, { cwd: target, env: { PATH: host.environment.PATH } });
  } catch (thrown) {
    const cause = errnoOf(thrown) === "ENOENT" ? `${program} is not on PATH` : messageOf(thrown).trim();
    throw new ActionError("JA009", `<archive> "${uri}" cannot be unpacked: ${cause}`);
  } finally {
    rmSync(archive);
  }
}
