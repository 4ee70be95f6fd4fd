import { readdirSync } from "node:fs";
import { basename, join } from "node:path";
import type { DefinitionKind, JobKind } from "../definition/model.ts";
import { Refusal } from "../diagnostics/failures.ts";
import { displayPath } from "../diagnostics/render.ts";
import { Source } from "../diagnostics/source.ts";
import { defaultFileName, JOB_KINDS } from "./kinds.ts";
import { isFile, walkFiles } from "./walk.ts";

/** A "job" is a configuration that names an application. */
export type FileRole = DefinitionKind | "job" | "configuration";

const ROLE_OF_ROOT: ReadonlyMap<string, FileRole> = new Map([
  ["workflow-app", "workflow"],
  ["coordinator-app", "coordinator"],
  ["bundle-app", "bundle"],
  ["datasets", "datasets"],
  ["configuration", "configuration"],
]);
const TAG_OR_COMMENT = /<!--.*?-->|<(?:[\w.-]+:)?([\w.-]+)/gs;
const APP_PATH_KEY = /^[ \t]*oozie\.(?:wf|coord|bundle)\.application\.path\b/m;
const APP_PATH_NAME = /name>\s*oozie\.(?:wf|coord|bundle)\.application\.path\s*</;
const SEARCH_LIMIT = 10_000;

export class NoApplication extends Refusal {}

/** Whether a file is worth reading to learn its role. */
export function mayHaveRole(path: string): boolean {
  return path.endsWith(".xml") || path.endsWith(".properties");
}

/** What a file is, by a glance that works on malformed ones too. */
export function roleOf({ path, text }: Source): FileRole | undefined {
  if (!path.endsWith(".xml") && !/^\s*</.test(text)) return APP_PATH_KEY.test(text) ? "job" : "configuration";
  for (const [, root] of text.matchAll(TAG_OR_COMMENT)) {
    if (root) return root === "configuration" && APP_PATH_NAME.test(text) ? "job" : ROLE_OF_ROOT.get(root);
  }
  return undefined;
}

/**
 * The file that a folder stands for: its job configuration, else its topmost definition, and the same among the
 * folders below if it has neither. `roles` narrows that.
 */
export function entryPointOf(folder: string, roles: readonly ("job" | JobKind)[] = ["job", ...JOB_KINDS]): Source {
  const direct = readdirSync(folder).map((name) => join(folder, name));
  const [own, below] = [() => direct.filter(isFile), () => walkFiles(folder, SEARCH_LIMIT) ?? []];
  for (const list of [own, below]) {
    const sources = list().filter(mayHaveRole).map(Source.read);
    for (const role of roles) {
      const candidates = sources.filter((source) => roleOf(source) === role);
      const usual = join(folder, role === "job" ? "job.properties" : defaultFileName(role));
      const chosen = candidates.length === 1 ? candidates[0] : candidates.find(({ path }) => path === usual);
      if (chosen) return chosen;
      if (candidates.length > 1) throw ambiguous(folder, candidates);
    }
  }
  throw new NoApplication(`there is no Oozie application in "${displayPath(folder)}"`, {
    hint: "Name a job's .properties file or a definition file, or start one with: oozie init",
  });
}

function ambiguous(folder: string, candidates: readonly Source[]): Refusal {
  const shown = candidates.slice(0, 5).map(({ path }) => displayPath(path));
  const more = candidates.length > shown.length ? ", ..." : "";
  return new Refusal(`"${basename(folder)}" holds ${candidates.length} entry points`, {
    hint: `Name one of them: ${shown.join(", ")}${more}`,
  });
}
