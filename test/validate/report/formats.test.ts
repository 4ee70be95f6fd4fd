import { join } from "node:path";
import { parseXml } from "@rgrove/parse-xml";
import { describe, expect, test } from "vitest";
import { renderGithub } from "../../../src/validate/report/github.ts";
import { renderGitlab } from "../../../src/validate/report/gitlab.ts";
import { renderJunit } from "../../../src/validate/report/junit.ts";
import { fingerprintsOf } from "../../../src/validate/report/places.ts";
import { renderSarif } from "../../../src/validate/report/sarif.ts";
import { folderWith } from "../../support/files.ts";
import { findingAt, reportOn } from "./findings.ts";

const MESSAGE = '"${a} <b> & 5%0A [c](d) \u0007\n::error::e" is wrong';
const PATH = "apps/é 1,2:#%/w.xml";

/** Made in a folder below the git root, on a file whose name and finding hold what each format gives a meaning. */
function awkwardReport() {
  const folder = join(folderWith({ ".git/": "", "apps/": "" }), "apps");
  const entryPoints = [join(folder, "a.properties"), join(folder, "b.properties")];
  return reportOn(folder, { [PATH.slice(5)]: "<a>\n  <b>one\ntwo</b>", "clean.xml": "" }, (source) =>
    source.text
      ? [
          findingAt(source, "<b>", { message: MESSAGE, hint: "Fix it.", oozieCode: "E0701", entryPoints }),
          findingAt(source, "one\ntwo", { rule: "byte-order-mark", severity: "warning" }),
          findingAt(source, "one\ntwo", { rule: "byte-order-mark", severity: "info" }),
        ]
      : [],
  );
}

test("github: one command for each finding, with its properties and its message escaped", () => {
  const file = "file=apps/é 1%2C2%3A#%25/w.xml";
  expect(renderGithub(awkwardReport()).split("\n")).toEqual([
    `::error ${file},line=2,col=3,endColumn=5,title=oozie (schema)::apps/é 1,2:#%25/w.xml:2:3: ` +
      '"${a} <b> & 5%250A [c](d) \uFFFD%0A::error::e" is wrong (E0701)%0AFix it.%0AReached from apps/a.properties, apps/b.properties',
    `::warning ${file},line=2,endLine=3,title=oozie (byte-order-mark)::apps/é 1,2:#%25/w.xml:2:6: wrong`,
    `::notice ${file},line=2,endLine=3,title=oozie (byte-order-mark)::apps/é 1,2:#%25/w.xml:2:6: wrong`,
  ]);
});

test("gitlab: the fields of a Code Quality report, with distinct fingerprints", () => {
  const issues = JSON.parse(renderGitlab(awkwardReport()));
  expect(issues[0]).toEqual({
    description: `${MESSAGE} (E0701). Fix it. Reached from apps/a.properties, apps/b.properties`,
    check_name: "schema",
    fingerprint: expect.any(String),
    severity: "critical",
    location: { path: PATH, lines: { begin: 2, end: 2 } },
  });
  expect(issues.map(({ severity }) => severity)).toEqual(["critical", "minor", "info"]);
  expect(new Set(issues.map(({ fingerprint }) => fingerprint)).size).toBe(3);
});

describe("sarif", () => {
  test("has a result for each finding, with a URI, a region and literal text", () => {
    const { version, runs } = JSON.parse(renderSarif(awkwardReport()));
    expect([version, runs.length, runs[0].columnKind]).toEqual(["2.1.0", 1, "utf16CodeUnits"]);
    expect(runs[0].results.map(({ level }) => level)).toEqual(["error", "warning", "note"]);
    expect(runs[0].results[0].message.text).toContain('"${{a}} <b> & 5%0A \\[c\\](d)');
    expect(runs[0].results[0].locations[0].physicalLocation).toEqual({
      artifactLocation: { uri: "apps/%C3%A9%201%2C2%3A%23%25/w.xml", uriBaseId: "%SRCROOT%" },
      region: { startLine: 2, startColumn: 3, endLine: 2, endColumn: 6 },
    });
  });

  test("describes the rule of each result", () => {
    const [{ tool, results }] = JSON.parse(renderSarif(awkwardReport())).runs;
    for (const { ruleId, ruleIndex } of results) {
      expect(tool.driver.rules[ruleIndex]).toMatchObject({
        id: ruleId,
        shortDescription: { text: expect.any(String) },
        fullDescription: { text: expect.any(String) },
        help: { text: expect.any(String), markdown: expect.stringContaining("Good") },
      });
    }
  });
});

describe("junit", () => {
  const elementsOf = (node) => node.children.filter(({ type }) => type === "element");

  test("is well-formed, with a suite for each file and a case of its own name for each finding", () => {
    const { root } = parseXml(renderJunit(awkwardReport()));
    expect(root.attributes).toMatchObject({ tests: "4", failures: "1" });
    const [awkward, clean] = elementsOf(root).map(elementsOf);
    expect(awkward.map(({ attributes }) => [attributes.classname, attributes.name])).toEqual([
      [PATH, "schema at 2:3"],
      [PATH, "byte-order-mark at 2:6"],
      [PATH, "byte-order-mark at 2:6 (2)"],
    ]);
    expect(elementsOf(awkward[0])[0]).toMatchObject({
      name: "failure",
      text: expect.stringContaining(MESSAGE.replace("\u0007", "\uFFFD")),
    });
    expect(clean.map(elementsOf)).toEqual([[]]);
  });

  test("fails a warning under --strict, but never a note", () => {
    expect(parseXml(renderJunit({ ...awkwardReport(), strict: true })).root.attributes.failures).toBe("2");
  });
});

test("fingerprints are the same in another clone, after lines have moved", () => {
  const fingerprints = (text) => fingerprintsOf(reportOn(folderWith({ ".git/": "" }), { "a.xml": text }));
  expect(fingerprints("\n\n  <a>BAD</a>\n<a>BAD</a>")).toEqual(fingerprints("<a>BAD</a>\n<a>BAD</a>"));
  expect(fingerprints("<b>BAD</b>")).not.toEqual(fingerprints("<a>BAD</a>"));
});
