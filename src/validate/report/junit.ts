// JUnit XML: a suite for each file, and a case for each finding. A case fails only if it makes the command fail.
import { XMLBuilder } from "fast-xml-parser";
import type { Finding } from "../check.ts";
import { regionOf, repositoryPaths } from "./places.ts";
import { fails, type Report } from "./report.ts";
import { linesOf } from "./wording.ts";

// XML 1.0 cannot hold these, even as references.
const NOT_XML = /[^\t\n\r\x20-\uD7FF\uE000-\uFFFD\u{10000}-\u{10FFFF}]/gu;

export function renderJunit(report: Report): string {
  const pathOf = repositoryPaths(report);
  const byFile = new Map(report.files.map(({ path }): [string, Finding[]] => [path, []]));
  for (const finding of report.findings) {
    const { path } = finding.span.source;
    if (!byFile.get(path)?.push(finding)) byFile.set(path, [finding]);
  }

  const testsuite = Array.from(byFile, ([path, findings]) => {
    const file = pathOf(path);
    const names = new Map<string, number>();
    const cases = findings.map((finding) => {
      const { line, column } = regionOf(finding.span);
      const text = `${file}:${line}:${column}: ${finding.severity}: ${linesOf(finding, pathOf).join("\n")}`;
      const failure = { "@type": finding.rule, "@message": finding.message, "#text": text };
      // GitLab shows only one of the cases that share a name.
      const name = `${finding.rule} at ${line}:${column}`;
      const copy = (names.get(name) ?? 0) + 1;
      names.set(name, copy);
      const outcome = fails(finding, report) ? { failure } : { "system-out": text };
      return { "@name": copy > 1 ? `${name} (${copy})` : name, "@line": line, ...outcome };
    });
    const testcase = (cases.length > 0 ? cases : [{ "@name": "valid" }]).map((one) => ({
      "@classname": file,
      "@file": file,
      ...one,
    }));
    const failures = findings.filter((finding) => fails(finding, report)).length;
    return { "@name": file, "@tests": testcase.length, "@failures": failures, "@errors": 0, testcase };
  });

  const total = (count: "@tests" | "@failures"): number => testsuite.reduce((sum, suite) => sum + suite[count], 0);
  const builder = new XMLBuilder({
    ignoreAttributes: false,
    attributeNamePrefix: "@",
    format: true,
    suppressEmptyNode: true,
    suppressBooleanAttributes: false,
  });
  const xml = builder.build({
    "?xml": { "@version": "1.0", "@encoding": "UTF-8" },
    testsuites: {
      "@name": "oozie validate",
      "@tests": total("@tests"),
      "@failures": total("@failures"),
      "@errors": 0,
      testsuite,
    },
  });
  return xml.replace(NOT_XML, "\uFFFD").trimEnd();
}
