// The findings that a repository has accepted for now, so that only new ones fail.
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { Refusal } from "../../diagnostics/failures.ts";
import { Source } from "../../diagnostics/source.ts";
import { groupBy } from "../rules/sample.ts";
import { identityOf, repositoryPaths, repositoryRoot } from "./places.ts";
import type { Report } from "./report.ts";

/** One for each finding, so a second copy of a known one is new. */
interface Accepted {
  readonly file: string;
  readonly rule: string;
  readonly id: string;
  readonly message: string;
}

const VERSION = 1;

/** The report without what the baseline holds, and how many findings that it holds for these files are gone. */
export function applyBaseline(report: Report, file: string): { report: Report; fixed: number } {
  const unmatched = groupBy(readBaseline(file), ({ id }) => id);
  const take = (now: Accepted, sameWords: boolean): boolean => {
    const candidates = unmatched.get(now.id) ?? [];
    const at = candidates.findIndex(({ message }) => !sameWords || message === now.message);
    return at >= 0 && candidates.splice(at, 1).length > 0;
  };
  // Among findings on equal lines, the message tells best which one is the new one.
  const current = acceptedOf(report);
  const isKnown = current
    .map((now) => take(now, true))
    .map((taken, at) => taken || take(current[at] as Accepted, false));
  const findings = report.findings.filter((_, at) => !isKnown[at]);
  const fixed = [...unmatched.values()].flat().filter(speaksFor(report)).length;
  return { report: { ...report, findings, known: current.length - findings.length }, fixed };
}

/** Accepts every finding. What the baseline holds for files that were not checked stays. Gives the new total. */
export function updateBaseline(report: Report, file: string): number {
  const replaced = speaksFor(report);
  const kept = existsSync(file) ? readBaseline(file).filter((accepted) => !replaced(accepted)) : [];
  // One a line and sorted, for diffs and merges.
  const lines = [...kept, ...acceptedOf(report)].map((accepted) => `\n    ${JSON.stringify(accepted)}`).sort();
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, `{\n  "version": ${VERSION},\n  "findings": [${lines.join(",")}\n  ]\n}\n`);
  return lines.length;
}

function acceptedOf(report: Report): Accepted[] {
  const pathOf = repositoryPaths(report);
  return report.findings.map((finding) => {
    const file = pathOf(finding.span.source.path);
    return { file, rule: finding.rule, id: identityOf(finding, file), message: finding.message };
  });
}

/** Whether the report has the last word on an entry: its file was checked, or is gone. */
function speaksFor(report: Report): (accepted: Accepted) => boolean {
  const paths = [...report.files, ...report.findings.map(({ span }) => span.source)].map(({ path }) => path);
  const checked = new Set([...paths, report.settings?.file ?? ""].map(repositoryPaths(report)));
  const root = repositoryRoot(report);
  return ({ file }) => checked.has(file) || !existsSync(resolve(root, file));
}

function readBaseline(file: string): Accepted[] {
  if (!existsSync(file)) {
    const hint = "To accept today's findings and write it, run the same command with --update-baseline.";
    throw new Refusal(`there is no baseline "${file}"`, { hint });
  }
  const { version, findings } = parseOrNothing(Source.read(file).text) ?? {};
  if (version === VERSION && Array.isArray(findings) && findings.every(isAccepted)) return findings;
  throw new Refusal(`"${file}" is not a baseline of oozie validate`, {
    hint: "Check the name. If the file is damaged, as by a merge, delete it and run with --update-baseline.",
  });
}

function parseOrNothing(text: string): Record<string, unknown> | undefined {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function isAccepted(value: Partial<Accepted> | null): value is Accepted {
  return typeof value?.file === "string" && typeof value.id === "string";
}
