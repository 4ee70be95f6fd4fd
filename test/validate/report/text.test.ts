import { Chalk } from "chalk";
import { expect, test } from "vitest";
import { renderText } from "../../../src/validate/report/text.ts";
import { folderWith } from "../../support/files.ts";
import { everyBad, reportOn } from "./findings.ts";

function shown(severity, verbose) {
  const find = (source) => everyBad(source).map((finding) => ({ ...finding, severity }));
  const report = reportOn(folderWith({}), { "a.xml": "BAD\n".repeat(9) }, find);
  return renderText(report, [], { colour: new Chalk({ level: 0 }), verbose });
}

test("many notes of one rule are folded, and still counted", () => {
  const text = shown("info", false);
  expect(text.match(/: wrong/g)).toHaveLength(3);
  expect(text).toMatch(/6 more notes of \[schema\].*\nChecked 1 file: 9 notes/);
});

test("warnings are never folded, nor is anything with --verbose", () => {
  expect(shown("warning", false).match(/: wrong/g)).toHaveLength(9);
  expect(shown("info", true).match(/: wrong/g)).toHaveLength(9);
});
