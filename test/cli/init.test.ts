import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { oozie } from "../support/cli.ts";
import { folderWith, treeOf } from "../support/files.ts";

const days = (...numbers) => numbers.map((number) => `processed 2025-01-0${number}\n`).join("");

describe.each([
  ["workflow", "2025-01-01", days(1)],
  ["coordinator", "totals/2025-01-03", days(1, 2, 3)],
  ["bundle", "reports/2025-01-03", days(3, 3)],
])("a new %s", (kind, lastOutput, result) => {
  test("has no findings at all", async () => {
    const folder = folderWith();
    expect((await oozie(folder, ["init", kind])).stdout).toContain(`${kind}.xml\n`);
    const { code, stdout } = await oozie(folder, ["validate", "--strict", "--format", "json"]);
    expect([code, JSON.parse(stdout).diagnostics]).toEqual([0, []]);
  });

  test("runs with --local and nothing else", async () => {
    const folder = folderWith();
    expect((await oozie(folder, ["init", kind, "1. Café app"])).stderr).toContain("oozie run '1. Café app' --local ");
    expect(await oozie(folder, ["run", "1. Café app", "--local", "my hdfs"])).toMatchObject({ code: 0 });
    const output = join(folder, "my hdfs/data/Cafe-app", lastOutput);
    expect([treeOf(output), readFileSync(join(output, "result.txt"), "utf8")]).toEqual([
      ["_SUCCESS", "result.txt"],
      result,
    ]);
  });
});

test.each([
  ["a file of the same name", "app/process.sh"],
  ["a file in the place of the folder", "app"],
])("writes nothing when there is %s", async (_, name) => {
  const folder = folderWith({ [name]: "mine" });
  const before = treeOf(folder);
  expect(await oozie(folder, ["init", "bundle", "app"])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(`"${name}" already exists`),
  });
  expect([treeOf(folder), readFileSync(join(folder, name), "utf8")]).toEqual([before, "mine"]);
});

test("does not write through a broken link", async () => {
  const folder = folderWith();
  symlinkSync("elsewhere.xml", join(folder, "workflow.xml"));
  expect(await oozie(folder, ["init"])).toMatchObject({ code: 1, stdout: "" });
});

test("an unknown kind is wrong usage", async () => {
  expect(await oozie(folderWith(), ["init", "my-app"])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("coordinator"),
  });
});
