// Which files below a folder are Oozie's.
import { basename } from "node:path";
import { type FileRole, roleOf } from "../app/discover.ts";
import { defaultFileName, JOB_KINDS } from "../app/kinds.ts";
import type { Source } from "../diagnostics/source.ts";
import { parseXml } from "../xml/parse.ts";

/** A "stray" is named like a definition, or was asked for, and does not start like one. */
export interface Candidate {
  readonly source: Source;
  readonly role: FileRole | "stray";
}

const USUAL_NAMES = JOB_KINDS.map(defaultFileName);

export function candidatesAmong(sources: readonly Source[]): Candidate[] {
  return sources.flatMap((source) => {
    const role = roleOf(source) ?? "stray";
    return isOozies(source, role) ? [{ source, role }] : [];
  });
}

/** Other tools have a workflow.xml, a bundle.xml or a `<datasets>` too. */
function isOozies(source: Source, role: Candidate["role"]): boolean {
  if (role === "configuration") return false;
  if (role === "datasets") return source.text.includes("uri-template");
  if (role !== "stray") return true;
  return USUAL_NAMES.includes(basename(source.path)) && (source.text.includes("uri:oozie:") || !parseXml(source).root);
}
