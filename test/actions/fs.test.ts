import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { runFs } from "../../src/actions/fs.ts";
import { runPrepare } from "../../src/actions/prepare.ts";
import { Site } from "../../src/config/site.ts";
import { StorageError } from "../../src/storage/file-system.ts";
import { openStorage } from "../../src/storage/open.ts";
import { folderWith, treeOf } from "../support/files.ts";

const FILES = {
  "d/a/1.txt": "new",
  "d/a/2.txt": "2",
  "d/a/sub/3.log": "3",
  "d/b/": "",
  "d/c.txt": "old",
  "apps/w/": "",
};
const element = (name, attributes = {}, children = [], text = "") => ({ name, attributes, children, text });
const on = (name) => (path, more, children) => element(name, { path, ...more }, children);
const [mkdir, remove, touchz, chmod, chgrp, setrep] = ["mkdir", "delete", "touchz", "chmod", "chgrp", "setrep"].map(on);
const move = (source, target) => element("move", { source, target });
const NAME_NODE = element("name-node", {}, [], "hdfs://nn");

/** With `failAt`, the engine loses its storage just before or just after that step, once. */
function bench(failAt = -1) {
  const root = folderWith(FILES);
  const real = openStorage({ user: "etl", localRoot: root });
  const checkpoints = [];
  let points = 0;
  const point = () => {
    if (points++ === failAt) throw new StorageError("unavailable", "interrupted");
  };
  const interruptible =
    (step) =>
    async (...args) => {
      point();
      const result = await step(...args);
      point();
      return result;
    };
  const steps = ["write", "mkdirs", "rename", "remove", "setPermission"].map((name) => [
    name,
    interruptible(real[name]),
  ]);
  const host = {
    storage: { ...real, ...Object.fromEntries(steps) },
    site: new Site({ "oozie.action.fs.glob.max": "3" }),
    user: "etl",
    localRoot: root,
    stateFolder: join(root, "var/state"),
    protectedFolders: ["hdfs://nn/apps/w"],
    signal: new AbortController().signal,
    saveCheckpoint: interruptible((checkpoint) => checkpoints.push(checkpoint)),
    log: () => {},
  };
  const run = (children) => runFs({ action: element("fs", {}, children), checkpoint: checkpoints.at(-1) }, host);
  const prepare = (children) =>
    runPrepare({ action: element("shell", {}, [NAME_NODE, element("prepare", {}, children)]) }, host);
  const contents = () =>
    treeOf(root).map((name) => (name.endsWith("/") ? name : `${name}=${readFileSync(join(root, name))}`));
  return { root, run, prepare, checkpoints, contents, points: () => points };
}

test.each([
  [undefined, mkdir("/d/c.txt")],
  [undefined, remove("/d/none")],
  [undefined, chgrp("/d/a", { group: "hadoop" })],
  [undefined, setrep("hdfs://nn/d/none", { "replication-factor": "2" })],
  ["FileAlreadyExistsException", mkdir("/d/c.txt/x")],
  ["IllegalArgumentException", mkdir(" ")],
  ["IllegalArgumentException", mkdir("/d/10:00")],
  ["HadoopAccessorException", remove("hcat://h/db/t/p=1")],
  ["IOException", remove("/d/{a")],
  ["Exception", touchz("/d/b")],
  ["Exception", touchz("/d/c.txt")],
  ["NumberFormatException", chmod("/d/a", { permissions: "rwx" })],
  ["NumberFormatException", setrep("hdfs://nn/d/c.txt", { "replication-factor": "two" })],
  ["FS001", setrep("/d/c.txt", { "replication-factor": "2" })],
  ["FS005", remove("/{apps/w,d/a}")],
  ["FS005", remove("/*")],
  ["FS006", move("/d/none", "/d/z")],
  ["FS007", move("/d/a", "hdfs://other/d/z")],
  ["FS008", move("/d/a/1.txt", "/d/c.txt")],
  ["FS008", move("/d/a", "/d/no/z")],
  ["FS009", chmod("/d/none", { permissions: "x" })],
  ["FS010", chmod("/d/a", { permissions: "0755" })],
  ["FS011", remove("d/a")],
  ["FS012", move("/d/a/*.txt", "/d/z")],
  ["FS013", remove("/{d,d/a}/*")],
])("gives %s and changes nothing: %j", async (code, command) => {
  const { run, contents } = bench();
  const before = contents();
  expect(await run([NAME_NODE, command])).toMatchObject(code ? { status: "ERROR", code } : { status: "OK" });
  expect(contents()).toEqual(before);
});

test("a path needs a scheme or a name node", async () => {
  expect(await bench().run([mkdir("/d/x")])).toMatchObject({ status: "ERROR", code: "FS001" });
});

test("a refused delete names its variables, in <prepare> too", async () => {
  const command = { ...remove("hdfs://nn/d/"), written: { path: "${base}/${day}" } };
  const message = '<delete path="${base}/${day}">: refused to delete "hdfs://nn/d": it is a top-level directory';
  expect(await bench().run([command])).toMatchObject({ status: "ERROR", code: "FS005", message });
  expect(await bench().prepare([command])).toEqual({ status: "ERROR", code: "JA018", message });
});

test("<prepare> deletes and makes folders", async () => {
  const { prepare, root } = bench();
  expect(await prepare([remove("/d/[ac]*"), mkdir("/d/a"), mkdir("mine")])).toBeUndefined();
  expect(treeOf(root)).toEqual(["apps/", "apps/w/", "d/", "d/a/", "d/b/", "user/", "user/etl/", "user/etl/mine/"]);
});

test.each([
  [{ "dir-files": "false" }, [element("recursive")], [true, false, false]],
  [{}, [], [true, true, false]],
  [{}, [element("recursive")], [true, true, true]],
])("chmod reaches as deep as %j and %j say", async (attributes, children, changed) => {
  const { run, root } = bench();
  await run([NAME_NODE, chmod("/d/a", { permissions: "-rwx-w---x", ...attributes }, children)]);
  const modes = ["a", "a/sub", "a/sub/3.log"].map((name) => statSync(join(root, "d", name)).mode & 0o777);
  expect(modes.map((mode) => mode === 0o721)).toEqual(changed);
});

test("the trash keeps every copy", async () => {
  const { run, contents } = bench();
  const trash = remove("/d/c.txt", { "skip-trash": "false" });
  await run([NAME_NODE, trash, touchz("/d/c.txt"), trash]);
  expect(contents().filter((name) => name.includes("c.txt"))).toEqual([
    "user/etl/.Trash/Current/d/c.txt=old",
    "user/etl/.Trash/Current/d/c.txt.1=",
  ]);
});

test("deletes followed by creations cost no checkpoint", async () => {
  const { run, checkpoints } = bench();
  expect(await run([NAME_NODE, remove("/d/a"), mkdir("/d/a"), touchz("/d/a/_SUCCESS")])).toMatchObject({
    status: "OK",
  });
  expect(checkpoints).toEqual([]);
});

test.each([
  ["replace", [remove("/d/b"), move("/d/a", "/d/b"), mkdir("/d/a"), touchz("/d/b/_SUCCESS")]],
  ["swap", [move("/d/a", "/d/t"), move("/d/b", "/d/a"), move("/d/t", "/d/b")]],
  ["glob", [move("/d/a/*", "/d/b"), remove("/d/a")]],
  ["target matches the glob", [move("/d/a*", "/d/a2")]],
  ["chmod, then delete", [chmod("/d/a", { permissions: "755" }), remove("/d/a")]],
  ["file, then folder", [touchz("/d/f"), remove("/d/f"), mkdir("/d/f")]],
  ["trash", [remove("/d/a/*.txt", { "skip-trash": "false" }), touchz("/d/a/1.txt")]],
])("%s ends the same when interrupted at any point", async (_name, commands) => {
  const whole = bench();
  expect(await whole.run([NAME_NODE, ...commands])).toMatchObject({ status: "OK" });
  for (let failAt = 0; failAt < whole.points(); failAt++) {
    const { run, contents } = bench(failAt);
    expect(await run([NAME_NODE, ...commands])).toMatchObject({ status: "TRANSIENT", code: "JA009" });
    expect(await run([NAME_NODE, ...commands])).toMatchObject({ status: "OK" });
    expect(contents()).toEqual(whole.contents());
  }
});
