// SARIF 2.1.0, as code scanning services and editors read it.
import { version } from "../../../package.json";
import { explainInMarkdown } from "../catalog/explain.ts";
import { RULES } from "../catalog/index.ts";
import type { RuleDoc } from "../catalog/rule.ts";
import { fingerprintsOf, regionOf, repositoryPaths } from "./places.ts";
import type { Report } from "./report.ts";
import { linesOf } from "./wording.ts";

const SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";
const LEVELS = { error: "error", warning: "warning", info: "note" } as const;

export function renderSarif(report: Report): string {
  const [pathOf, fingerprints] = [repositoryPaths(report), fingerprintsOf(report)];
  const rules = RULES.filter(({ name }) => report.findings.some(({ rule }) => rule === name));
  const results = report.findings.map((finding, at) => {
    const { line, column, endLine, endColumn } = regionOf(finding.span);
    const uri = pathOf(finding.span.source.path).split("/").map(encodeURIComponent).join("/");
    const region = { startLine: line, startColumn: column, endLine, endColumn };
    return {
      ruleId: finding.rule,
      ruleIndex: rules.findIndex(({ name }) => name === finding.rule),
      level: LEVELS[finding.severity],
      message: { text: literal(linesOf(finding, pathOf).join("\n")) },
      locations: [{ physicalLocation: { artifactLocation: { uri, uriBaseId: "%SRCROOT%" }, region } }],
      partialFingerprints: { "oozie/v1": fingerprints[at] },
      properties: { oozieCode: finding.oozieCode, entryPoints: finding.entryPoints.map(pathOf) },
    };
  });
  const driver = { name: "oozie-cli", semanticVersion: version, rules: rules.map(describe) };
  const run = { tool: { driver }, columnKind: "utf16CodeUnits", results };
  return JSON.stringify({ $schema: SCHEMA, version: "2.1.0", runs: [run] }, undefined, 2);
}

function describe(rule: RuleDoc): object {
  return {
    id: rule.name,
    shortDescription: { text: literal(rule.summary) },
    fullDescription: { text: literal(rule.explanation) },
    help: { text: literal(rule.explanation), markdown: withoutPlaceholders(explainInMarkdown(rule)) },
    defaultConfiguration: { level: LEVELS[rule.severity] },
  };
}

/** Even in plain text, SARIF reads `[text](target)` as a link. */
function literal(text: string): string {
  return withoutPlaceholders(text).replace(/\[([^[\]]*)\](?=\()/g, "\\[$1\\]");
}

/** SARIF reads `{0}` as a placeholder, and has every other brace doubled. */
function withoutPlaceholders(text: string): string {
  return text.replace(/[{}]/g, "$&$&");
}
