import { describe, expect, test } from "vitest";
import { applyLevels } from "../../../src/validate/report/levels.ts";
import { checkRuleNames } from "../../../src/validate/report/rule-names.ts";
import { folderWith } from "../../support/files.ts";
import { reportOn } from "./findings.ts";

function linesLeft(name, lines) {
  const { findings, settings } = reportOn(folderWith(), { [name]: lines.join("\r\n") });
  return applyLevels(findings, settings).map(({ span }) => span.source.position(span.start).line);
}

test("the settings give a rule a level for all files, and another by path", () => {
  const rules = { "old/**": { schema: "off" }, schema: "warning", "old/kept.xml": { schema: "info" } };
  const folder = folderWith({ "oozie.config.json": JSON.stringify({ rules }) });
  const { findings, settings } = reportOn(folder, { "new.xml": "BAD", "old/gone.xml": "BAD", "old/kept.xml": "BAD" });
  expect(applyLevels(findings, settings).map(({ severity }) => severity)).toEqual(["warning", "info"]);
});

describe("a comment in XML", () => {
  const IGNORE = "<!-- oozie-ignore: schema -->";

  test.each([
    ["covers the next element with its children", [IGNORE, "<a x='BAD'>", "<a>BAD</a>", "BAD</a>", "<a>BAD</a>"], [5]],
    ["covers an empty element on several lines", [IGNORE, "<a y='1 > 0'", "x='BAD'/>", "<a>BAD</a>"], [4]],
    ["looks past comments and CDATA", [IGNORE, "<!-- <b/> -->", "<a><![CDATA[</a>]]>BAD</a>", "<a>BAD</a>"], [4]],
    ["covers only its own line from the end of it", ["<a>BAD</a>", `<a>BAD</a> ${IGNORE}`, "<a>BAD</a>"], [1, 3]],
    ["covers the element after it in mid-line", [`<r>${IGNORE}<a>BAD</a>`, "<a>BAD</a></r>"], [2]],
    ["does not reach out of its parent", ["<r><a>", IGNORE, "</a>", "<a>BAD</a></r>"], [4]],
    ["takes several rules and a reason", ["<!--oozie-ignore: encoding, schema since 2019-->", "<a>BAD</a>"], []],
    ["leaves other rules", ["<!-- oozie-ignore: encoding (not schema) -->", "<a>BAD</a>"], [2]],
    ["silences nothing without a name", ["<!-- oozie-ignore -->", "<a>BAD</a>"], [2]],
    ["is only text inside CDATA", [`<r><![CDATA[${IGNORE}]]>`, "<a>BAD</a></r>"], [2]],
    ["covers the file from anywhere", ["<a>BAD</a>", "<!-- oozie-ignore-file: schema -->", "<a/><a>BAD</a>"], []],
  ])("%s", (_, lines, left) => expect(linesLeft("a.xml", lines)).toEqual(left));
});

describe("a comment in a properties file", () => {
  test.each([
    ["covers the next property", ["a=BAD", "# oozie-ignore: schema", "# Why.", "  ", "b=BAD", "c=BAD"], [1, 6]],
    ["covers continuation lines", ["  ! oozie-ignore: schema", "a=BAD,\\", "  BAD\\\\", "b=BAD"], [4]],
    ["is only text inside a value", ["a=1,\\", "# oozie-ignore: schema", "b=BAD"], [3]],
    ["covers the file", ["a=BAD", "# oozie-ignore-file: schema"], []],
  ])("%s", (_, lines, left) => expect(linesLeft("job.properties", lines)).toEqual(left));
});

test("names that are no rule are pointed at, with the near name", async () => {
  const folder = folderWith({
    "oozie.config.json": '{"rules": {"old": {"undefined-varaible": "off"}, "schema": "off"}}',
  });
  const { files, settings } = reportOn(folder, {
    "a.xml": "<!-- oozie-ignore: schema, zzz -->\n<!-- oozie-ignore -->",
  });
  const found = await checkRuleNames(settings, [files[0].source]);
  expect(found.map(({ span, hint }) => [span.source.text.slice(span.start, span.end), hint])).toEqual([
    ['"undefined-varaible"', 'Did you mean "undefined-variable"?'],
    ["zzz", expect.stringContaining("--explain")],
    ["oozie-ignore", expect.stringContaining("Name the rules")],
  ]);
});
