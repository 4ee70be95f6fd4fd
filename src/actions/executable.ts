import { accessSync, constants, existsSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { delimiter, isAbsolute, join, resolve } from "node:path";
import { isFile } from "../app/walk.ts";
import { didYouMean } from "../diagnostics/near-names.ts";
import { baseName, parseUri } from "../storage/uri.ts";
import { ActionError } from "./action-error.ts";
import type { ActionHost } from "./attempt.ts";
import { readHead } from "./excerpts.ts";
import type { Resource } from "./staging.ts";

const MAX_SCRIPT_BYTES = 4 * 2 ** 20;

/**
 * The absolute path of the program that `<exec>` means. Oozie keeps only the last segment, and looks for it in the
 * working folder and on PATH. We also take the path as written, and a file that was staged under another name.
 */
export function findExecutable(exec: string, resources: readonly Resource[], work: string, path: string = ""): string {
  const name = baseName(exec);
  const renamed = resources.filter(({ reference }) => reference === exec).map((resource) => resource.name);
  const parts = parseUri(exec);
  const asWritten = parts.scheme === undefined || parts.scheme === "file" ? [parts.path] : [];
  const onPath = path.split(delimiter).map((folder) => join(folder, name));
  const candidates = [...renamed, name, ...asWritten, ...onPath].map((candidate) => resolve(work, candidate));
  const files = candidates.filter(isFile);
  const program = files.find(isExecutable);
  if (program !== undefined) return program;
  if (files[0] !== undefined) throw cannotRun(exec, `"${files[0]}" has no execute permission`);
  const names = resources.map((resource) => resource.name);
  const advice = didYouMean(name, names) ?? "A script of the application needs a <file> element too.";
  throw cannotRun(exec, `"${name}" is neither in the working folder nor on PATH. ${advice}`);
}

/** The shell would only say that the script itself is "not found". */
export function requireInterpreter(exec: string, program: string): void {
  const interpreter = /^#![ \t]*([^ \t\n]+)/.exec(readHead(program, 256))?.[1];
  if (interpreter === undefined || !isAbsolute(interpreter) || existsSync(interpreter)) return;
  const cause = interpreter.endsWith("\r")
    ? "it has Windows (CRLF) line ends. Save it with LF."
    : `its first line names "${interpreter}", which is not on this machine`;
  throw cannotRun(exec, cause);
}

/** Undoes what a Windows editor does to a script, in the staged copy. */
export function repairScript(work: string, name: string, host: ActionHost): void {
  const path = join(work, name);
  if (!/^\uFEFF|^[^\n]*\r\n/.test(readHead(path, 1024)) || statSync(path).size > MAX_SCRIPT_BYTES) return;
  const bytes = readFileSync(path, "latin1");
  if (bytes.includes("\0")) return;
  writeFileSync(path, bytes.replace(/^\xEF\xBB\xBF/, "").replaceAll("\r\n", "\n"), "latin1");
  host.log(
    `warning: "${name}" has Windows (CRLF) line ends or a byte order mark. Its copy was repaired; Apache Oozie would run it as it is.`,
  );
}

function cannotRun(exec: string, cause: string): ActionError {
  return new ActionError("JA018", `cannot run "${exec}": ${cause}`);
}

function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}
