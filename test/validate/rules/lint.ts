import { loadSettings } from "../../../src/config/settings.ts";
import { checkPaths } from "../../../src/validate/check.ts";
import { folderWith } from "../../support/files.ts";

export async function findingsIn(example, set = []) {
  const folder = folderWith({ ".git/": "", ...example.files });
  return (await checkPaths([folder], {}, loadSettings(folder, { set }))).findings;
}

/** The findings of one rule, each with the text that it marks. An error would stop the rule, and so fails the test. */
export async function hits(rule, example, set = []) {
  const findings = await findingsIn(example, set);
  const stray = findings.find((finding) => finding.severity === "error" && finding.rule !== rule);
  if (stray) throw new Error(`${stray.rule}: ${stray.message}`);
  return findings
    .filter((finding) => finding.rule === rule)
    .map(({ span, message, hint }) => ({ at: span.source.text.slice(span.start, span.end), message, hint }));
}

export async function marked(rule, example, set = []) {
  return (await hits(rule, example, set)).map(({ at }) => at);
}
