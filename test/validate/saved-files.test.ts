// Files as people save them give the clean file's result, or a finding that names the cause.
import { expect, test } from "vitest";
import { action, check, job, making, workflow } from "./walk-support.ts";

const PROPERTIES = job("wf", "a", "root=hdfs://nn/data\nout=${root}/out");
const WORKFLOW = making("${out}/${dey}");
const FOUND = ["undefined-variable dey"];

async function findingsFor({ properties = PROPERTIES, definition = WORKFLOW, folder = "a" }) {
  const { findings } = await check({
    [`${folder}/job.properties`]: properties,
    [`${folder}/workflow.xml`]: definition,
  });
  return findings.map(({ rule, at }) => `${rule} ${at}`);
}

const crlf = (text) => text.replaceAll("\n", "\r\n");
const kill = (message) => workflow(action("a", "<fs/>")).replace("failed", message);

test.each([
  ["CRLF", { properties: crlf(PROPERTIES), definition: crlf(WORKFLOW) }],
  ["accents", { properties: `# café\n${PROPERTIES}city=Zürich`, definition: WORKFLOW.replace("${out}", "é😀${out}") }],
  ["spaces in paths", { folder: "my apps/día 100%" }],
  [
    "continuation lines",
    { properties: crlf(PROPERTIES.replace("/out", "\\\n    /out").replace("/a\n", "\\\n  /a\n")) },
  ],
  ["other separators", { properties: PROPERTIES.replaceAll("=", " : ") }],
  ["CDATA", { definition: kill("<![CDATA[<${out}> & ${dey}]]>") }],
  ["entities", { definition: kill("&lt;&#233;&gt; ${dey}") }],
  ["a namespace prefix", { definition: WORKFLOW.replace(/<(\/?)/g, "<$1w:").replace("xmlns=", "xmlns:w=") }],
])("%s", async (_, variant) => {
  expect(await findingsFor(variant)).toEqual(FOUND);
});

test.each([
  ["a byte order mark", `\uFEFF${PROPERTIES}`, "byte-order-mark "],
  ["a trailing space", PROPERTIES.replace("/a\n", "/a \t\n"), "trailing-space  \t"],
  ["a space after a backslash", `${PROPERTIES}list=a,\\ \n  b`, "trailing-space \\ "],
  ["a no-break space", PROPERTIES.replace("/out", "/out\u00A0"), "invisible-character \u00A0"],
  ["a zero-width space in a name", `${PROPERTIES}dey\u200B=1`, "invisible-character \u200B"],
  ["quotes", `${PROPERTIES}queue='etl'`, "quoted-value 'etl'"],
  ["a second value", `${PROPERTIES}root=hdfs://nn/data\nout=/x`, "property-set-twice out"],
])("%s is named", async (_, properties, finding) => {
  expect(await findingsFor({ properties })).toEqual([finding, ...FOUND]);
});

test("quotes inside a value and escaped spaces are left alone", async () => {
  expect(await findingsFor({ properties: `${PROPERTIES}list='a','b'\ngap=a\\u00a0b` })).toEqual(FOUND);
});

test("a UTF-16 file is not passed over", async () => {
  const utf16 = (text) => Buffer.from(`\uFEFF${text}`, "utf16le");
  expect((await findingsFor({ properties: utf16(PROPERTIES) }))[0]).toMatch(/^encoding/);
  expect((await findingsFor({ definition: utf16(WORKFLOW) }))[0]).toMatch(/^encoding/);
});
