// What is remembered between coordinators, and between checks, must not change any finding.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { loadSettings } from "../../src/config/settings.ts";
import { checkPaths } from "../../src/validate/check.ts";
import { folderWith } from "../support/files.ts";
import { APPS, action, call, check, coordinator, dataset, job, making, workflow } from "./walk-support.ts";

test.each(["${since}", "${coord:conf('since')}"])("an included %s is judged by each job's own value", async (since) => {
  const { findings } = await check({
    "a/datasets.xml": `<datasets>${dataset("d", since)}</datasets>`,
    "a/coordinator.xml": coordinator({ body: `<datasets><include>${APPS}/a/datasets.xml</include></datasets>` }),
    "a/workflow.xml": making("hdfs://nn/out/a"),
    "a/first.properties": job("coord", "a", "since=2025-01-01T00:00Z"),
    "a/second.properties": job("coord", "a", "since=1969-01-01T00:00Z"),
    "a/third.properties": job("coord", "a", "since=2025-01-01T00:00Z"),
  });
  const errors = findings.filter(({ severity }) => severity === "error");
  expect(errors).toMatchObject([{ rule: "invalid-date", entryPoints: ["a/second.properties"] }]);
});

test("a second check in one process sees a file that has appeared", async () => {
  const folder = folderWith({ ".git/": "", "a/workflow.xml": workflow(action("go", call("child.xml"))) });
  const rules = async () => (await checkPaths([folder], {}, loadSettings(folder))).findings.map(({ rule }) => rule);
  expect(await rules()).toContain("missing-file");
  writeFileSync(join(folder, "a/child.xml"), making("hdfs://nn/out/a"));
  expect(await rules()).not.toContain("missing-file");
});
