import { expect, test } from "vitest";
import { BUILT_IN } from "../../src/el/basic-functions.ts";
import { FUNCTIONS } from "../../src/el/catalog.ts";
import { workflowEnvironment } from "../../src/el/workflow-functions.ts";
import { evaluate, failure } from "./evaluate.ts";

test.each([
  ["${firstNotNull(wf:conf('absent'), 6/2)} ${firstNotNull('', 1)}.", "3.0 ."],
  ["${concat(null, 0.1)} ${trim(' a\t')}", "0.1 a"],
  ["${urlEncode('a b&é*~(')}", "a+b%26%C3%A9*%7E%28"],
  ["${timestamp()}", "2026-01-02T03:04Z"],
  ["${replaceAll(word, null, 'x')}", "xaxbxcx"],
  ["${appendAll('a,,b,', 'x', ',')} ${appendAll('a|b', '/x', '|')}", "ax,x,bx a/x||/x|b/x"],
  [
    "${wf:id()} ${wf:name()} ${wf:appPath()} ${wf:user()} ${wf:run() + 1}",
    "0000001-W daily hdfs://nn/apps/daily etl 1",
  ],
  ["${wf:conf('queue.name')} ${wf:group() == null} ${empty wf:actionData('a')}", "etl true true"],
])("%s", (text, expected) => expect(evaluate(text)).toBe(expected));

test("timestamp is in the processing timezone", () => {
  expect(evaluate("${timestamp()}", { now: () => 5, formatTime: (time) => `at ${time}` })).toBe("at 5");
});

const load = { errorCode: "1", errorMessage: "boom", transition: "mail", data: { "a b": "x=<1>/", rows: "12" } };
const afterLoad = { lastErrorNode: () => "load", node: (name: string) => (name === "load" ? load : undefined) };

test.each([
  ["${wf:errorCode(wf:lastErrorNode())} ${wf:errorMessage('load')} ${wf:transition('load')}", "1 boom mail"],
  ["${wf:actionData('load').rows + 1} ${wf:actionData('load')['a b']}", "13 x=<1>/"],
  ["${wf:actionData('load').constructor}${wf:errorCode('other')}", ""],
  ["${toJsonStr(wf:actionData('load'))}", '{"a b":"x=<1>\\/","rows":"12"}'],
  ["${toPropertiesStr(wf:actionData('load'))}", "a\\ b=x\\=<1>/\nrows=12\n"],
  [
    "${toConfigurationStr({'a': '<'})}",
    "<configuration>\n  <property>\n    <name>a</name>\n    <value>&lt;</value>\n  </property>\n</configuration>",
  ],
])("after a node has run, %s", (text, expected) => expect(evaluate(text, afterLoad)).toBe(expected));

test("fs functions tell files, folders and absence apart", () => {
  const [file, folder] = [
    { isDirectory: false, size: 10, blockSize: 128 },
    { isDirectory: true, size: 4096, blockSize: 0 },
  ];
  const files = {
    status: (path: string) => ({ "/f": file, "/d": folder })[path],
    list: () => [file, folder, file],
    matches: (glob: string) => glob === "/d/*",
  };
  const about = (path: string) =>
    evaluate(
      ["exists", "isDir", "fileSize", "dirSize", "blockSize"].map((name) => `\${fs:${name}('${path}')}`).join(" "),
      { files },
    );
  expect(about("/d/*")).toBe("true false -1 -1 -1");
  expect(about("/f")).toMatch(/ false 10 -1 128$/);
  expect(about("/d")).toMatch(/ true 4096 20 0$/);
});

test.each([
  ["${fs:exists(wf:conf('absent'))}", /path is empty/],
  ["${toJsonStr(word)}", /as a map/],
  ["${hadoop:counters('load')[RECORDS][MAP_IN]}", /no Hadoop counters/],
  ["${hadoop:conf('nn', 'dfs.replication')}", /cannot read "dfs.replication"/],
  ["${hcat:exists('hcat://h/db/t')}", /HCatalog/],
])("%s fails", (text, message) => expect(failure(text).message).toMatch(message));

test("every function that a workflow may call is implemented", () => {
  const implemented = Object.keys({ ...BUILT_IN, ...workflowEnvironment({} as never).functions });
  const allowed = [...FUNCTIONS.values()].filter(({ scopes }) => scopes.includes("workflow")).map(({ name }) => name);
  expect(implemented.sort()).toEqual(allowed.sort());
});
