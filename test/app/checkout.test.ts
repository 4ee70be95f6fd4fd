import { join, relative } from "node:path";
import { expect, test } from "vitest";
import { Checkout } from "../../src/app/checkout.ts";
import { readEntry } from "../../src/app/entry.ts";
import { checkoutFiles, rehearsalFiles } from "../../src/app/files.ts";
import { walkFiles } from "../../src/app/walk.ts";
import { loadSettings } from "../../src/config/settings.ts";
import { openStorage } from "../../src/storage/open.ts";
import { folderWith } from "../support/files.ts";

/** A checkout with a job configuration at `config` for `appPath`, and empty files at `paths`. */
function open(config, appPath, paths, { cwd = ".", map = [] } = {}) {
  const files = Object.fromEntries(paths.map((path) => [path, ""]));
  const root = folderWith({ [config]: `oozie.wf.application.path=${appPath}`, ...files });
  const settings = loadSettings(join(root, cwd), { map });
  const entry = readEntry(join(root, config), {}, settings);
  const checkout = Checkout.around(entry, settings);
  const main = checkout.find(entry.appPath, "workflow");
  const told = (found) => found.missing ?? relative(root, found.path);
  return { root, checkout, main: told(main), find: (path, want = "workflow") => told(checkout.find(path, want, main)) };
}

test.each([".", "oozie/a/daily"])("the entry point teaches a prefix, seen from %s", (cwd) => {
  const paths = [
    "oozie/a/daily/workflow.xml",
    "oozie/b/daily/workflow.xml",
    "oozie/util/mail.xml",
    "oozie/datasets.xml",
  ];
  const { main, find } = open("oozie/a/daily/job.properties", "hdfs://nn/deploy/v1/oozie/a/daily", paths, { cwd });
  expect(main).toBe("oozie/a/daily/workflow.xml");
  expect(find("/deploy/v1/oozie/b/daily")).toBe("oozie/b/daily/workflow.xml");
  expect(find("../../util/mail.xml")).toBe("oozie/util/mail.xml");
  expect(find("/elsewhere/mail.xml")).toBe("oozie/util/mail.xml");
  expect(find("/deploy/v1/oozie/moved/mail.xml")).toBe("absent");
  expect(find("/deploy/v1/oozie/c/daily")).toBe("absent");
  expect(find("/elsewhere/daily")).toBe("unmapped");
  expect(find("/elsewhere/datasets.xml", "datasets")).toBe("unmapped");
});

test("from inside an application's folder, a telling name is found in the folders above", () => {
  const { find } = open("loop/example/job.properties", "/to/touch.xml", ["loop/example/touch.xml", "loop/loop.xml"], {
    cwd: "loop/example",
  });
  expect(find("/to/loop.xml")).toBe("loop/loop.xml");
});

test("a copy of an application is not mistaken for its original outside the checkout", () => {
  const { main } = open("copy/job.properties", "/apps/sales", ["copy/workflow.xml", "sales/workflow.xml"], {
    cwd: "copy",
  });
  expect(main).toBe("copy/workflow.xml");
});

test("the longest suffix beats the file beside the properties", () => {
  const { main } = open("jobs/job.properties", "/apps/sales", ["jobs/workflow.xml", "src/main/sales/workflow.xml"]);
  expect(main).toBe("src/main/sales/workflow.xml");
});

test("with no suffix it is the nearest of that name, and none if two are as near", () => {
  expect(open("config/job.properties", "/apps/x", ["app/workflow.xml"], { cwd: "config" }).main).toBe(
    "app/workflow.xml",
  );
  expect(open("job.properties", "/apps/x", ["a/workflow.xml", "b/workflow.xml"]).main).toBe("unmapped");
});

test("the longest explicit mapping wins, and what is missing under it is absent", () => {
  const map = [
    ["/apps", "one"],
    ["hdfs://other/apps/x", "two"],
  ];
  const { main, find } = open(
    "job.properties",
    "/apps/x",
    ["one/x/workflow.xml", "two/workflow.xml", "y/workflow.xml"],
    { map },
  );
  expect([main, find("/apps/y")]).toEqual(["two/workflow.xml", "absent"]);
});

test("a child is not mapped onto its parent, and a home folder is no known prefix", () => {
  const { find } = open("daily/job.properties", "/user/etl/daily", ["daily/workflow.xml"]);
  expect([find("/user/etl/other"), find("/team/daily"), find("/user/etl/daily/sub")]).toEqual([
    "unmapped",
    "unmapped",
    "absent",
  ]);
});

test("a stored checkout locates scripts and folders", async () => {
  const { root, checkout } = open("a/job.properties", "hdfs://nn/apps/a", [
    "a/workflow.xml",
    "a/lib/x.jar",
    "bin/count.sh",
  ]);
  const { locate } = checkoutFiles(Checkout.restore(JSON.parse(JSON.stringify(checkout))));
  expect(await locate("lib", "hdfs://nn/apps/a")).toBe(`file://${root}/a/lib`);
  expect(await locate("count.sh", "hdfs://nn/apps/a")).toBe(`file://${root}/bin/count.sh`);
  expect(await locate("none.sh", "hdfs://nn/apps/a")).toBe("hdfs://nn/apps/a/none.sh");
});

test("in a rehearsal a file that is in the local folder beats a guess", async () => {
  const { checkout } = open("a/job.properties", "hdfs://nn/apps/a", ["a/workflow.xml", "util/mail.xml"]);
  const storage = openStorage({ user: "u", localRoot: folderWith({ "team/mail.xml": "stored" }) });
  const found = await rehearsalFiles(checkout, storage).find("hdfs://nn/team/mail.xml", "workflow");
  expect(found.source.text).toBe("stored");
});

test("the walk passes over what git ignores, and gives up at its limit", () => {
  const empty = [
    "a/x.xml",
    "a/y.log",
    "a/keep.log",
    "a/target/z.xml",
    "a/node_modules/m.xml",
    "a/.idea/i.xml",
    ".git/",
  ];
  const root = folderWith({
    ".gitignore": "target/\n*.log",
    "a/.gitignore": "!keep.log",
    ...Object.fromEntries(empty.map((path) => [path, ""])),
  });
  expect(walkFiles(join(root, "a")).map((path) => relative(root, path))).toEqual([
    "a/.gitignore",
    "a/keep.log",
    "a/x.xml",
  ]);
  expect(walkFiles(root, 4)).toBeUndefined();
});
