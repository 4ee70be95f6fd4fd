import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { applyBaseline, updateBaseline } from "../../../src/validate/report/baseline.ts";
import { folderWith } from "../../support/files.ts";
import { everyBad, reportOn } from "./findings.ts";

const FILES = { "a.xml": "<a>BAD</a>\n", "b/b.xml": "<b>BAD</b>\n" };

function accepted(find = everyBad) {
  const folder = folderWith({ ".git/": "", ...FILES });
  const file = join(folder, "ci/baseline.json");
  updateBaseline(reportOn(folder, FILES, find), file);
  return { folder, file };
}

const linesOf = ({ report }) => report.findings.map(({ span }) => span.source.position(span.start).line);

test("findings stay known when their lines and the checkout move", () => {
  const moved = reportOn(folderWith({ ".git/": "" }), { ...FILES, "a.xml": "<r>\n\t<a>BAD</a>\n</r>" });
  expect(applyBaseline(moved, accepted().file)).toMatchObject({ report: { findings: [], known: 2 }, fixed: 0 });
});

test("findings stay known from a folder inside the checkout", () => {
  const { folder, file } = accepted();
  expect(linesOf(applyBaseline(reportOn(join(folder, "b"), { "b.xml": FILES["b/b.xml"] }), file))).toEqual([]);
});

test("a second copy, another line and another file are new", () => {
  const { folder, file } = accepted();
  const now = { "a.xml": "<a>BAD</a>\n<a>BAD</a>\n<c>BAD</c>", "c.xml": "<b>BAD</b>" };
  expect(linesOf(applyBaseline(reportOn(folder, now), file))).toEqual([2, 3, 1]);
});

test("a reworded message is still known, but of two findings the one with the old words is", () => {
  const { folder, file } = accepted();
  const worded = (...messages) =>
    reportOn(folder, { "a.xml": FILES["a.xml"] }, (source) =>
      messages.map((message) => ({ ...everyBad(source)[0], message })),
    );
  expect(applyBaseline(worded("reworded"), file).report.findings).toEqual([]);
  expect(applyBaseline(worded("another", "wrong"), file).report.findings).toMatchObject([{ message: "another" }]);
});

test("an update drops what was fixed or deleted, and keeps what was not checked", () => {
  const { folder, file } = accepted();
  const repaired = reportOn(folder, { "a.xml": "<a/>" });
  expect(applyBaseline(repaired, file).fixed).toBe(1);
  updateBaseline(repaired, file);
  expect(JSON.parse(readFileSync(file, "utf8")).findings).toMatchObject([{ file: "b/b.xml", rule: "schema" }]);
  rmSync(join(folder, "b/b.xml"));
  expect(updateBaseline(repaired, file)).toBe(0);
  expect(linesOf(applyBaseline(reportOn(folder, FILES), file))).toEqual([1, 1]);
});

test.each(["", "null", "<<<<<<< HEAD", '{"name": "a-package"}', '{"version": 1, "findings": [null]}'])(
  "a file that holds %j is neither used nor overwritten",
  (text) => {
    const folder = folderWith({ "other.json": text });
    const [report, file] = [reportOn(folder, FILES), join(folder, "other.json")];
    expect(() => applyBaseline(report, file)).toThrow("is not a baseline");
    expect(() => updateBaseline(report, file)).toThrow("is not a baseline");
    expect(readFileSync(file, "utf8")).toBe(text);
  },
);
