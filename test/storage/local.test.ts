import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { DeleteGuard } from "../../src/storage/delete-guard.ts";
import { rewriteUris } from "../../src/storage/local-root.ts";
import { openStorage } from "../../src/storage/open.ts";
import { fileUri } from "../../src/storage/uri.ts";
import { folderWith, treeOf } from "../support/files.ts";
import { fault, storageSuite } from "./suite.ts";

function rehearsal(files = {}) {
  const folder = folderWith({ "dir/": "", "outside/keep": "", ...files });
  const root = join(folder, "dir");
  return { folder, root, storage: openStorage({ user: "etl", localRoot: root }) };
}

describe("local disk", () => {
  storageSuite(() => ({ storage: openStorage({ user: "etl" }), root: fileUri(folderWith()) }));
});

describe("--local", () => {
  storageSuite(() => ({ storage: rehearsal().storage, root: "hdfs://nn/data/x" }));

  test("maps every spelling into the folder", () => {
    const { storage, root } = rehearsal();
    for (const uri of ["hdfs://nn:8020/a/b", "hdfs:///a/b/", "/a/b", "webhdfs://h:1/a/b", fileUri(`${root}/a/b`)]) {
      expect(storage.identify(uri)).toBe(fileUri(`${root}/a/b`));
    }
    expect(storage.localPath("s3a://bucket/k")).toBe(`${root}/.s3/bucket/k`);
    expect(storage.localPath("rel")).toBe(`${root}/user/etl/rel`);
  });

  test("changes nothing outside the folder", async () => {
    const { storage, root, folder } = rehearsal({ "dir/f": "" });
    symlinkSync("../outside", join(root, "link"));
    symlinkSync("../outside/new", join(root, "dangling"));
    const outside = fileUri(`${folder}/outside/keep`);
    for (const uri of ["hdfs://nn/../outside/keep", "s3://../x", "/link/keep", outside]) {
      for (const change of [storage.remove, storage.mkdirs, (to) => storage.rename("/f", to)]) {
        await expect(change(uri), uri).rejects.toHaveProperty("fault");
      }
    }
    await expect(storage.write("/dangling", "")).rejects.toMatchObject(fault("denied", /through a link/));
    await expect(storage.read("/link/keep")).rejects.toMatchObject(fault("denied"));
    expect(await storage.status(outside)).toBeDefined();
    expect(treeOf(join(folder, "outside"))).toEqual(["keep"]);
  });

  test("rewrites the URIs in an argument", () => {
    const { storage, root } = rehearsal();
    const text = "--in=hdfs://nn:8020/a/{1,2},s3a://b/k hdfs:///c 'hdfs://nn' http://h/hdfs:/x hdfs: done";
    expect(rewriteUris(text, storage).replaceAll(root, "/D")).toBe(
      "--in=file:///D/a/{1,2},file:///D/.s3/b/k file:///D/c 'file:///D' http://h/hdfs:/x hdfs: done",
    );
    expect(() => rewriteUris("hdfs://nn/a/../../x", storage)).toThrow("climbs above");
    expect(rewriteUris(text, openStorage({ user: "etl" }))).toBe(text);
  });
});

describe("the delete guard", () => {
  test.each([
    ["out/x", /relative/],
    ["hdfs://nn", /root/],
    ["hdfs://nn/data/x/..", /top-level/],
    ["s3://bucket/top", /top-level/],
    ["hdfs://nn/user/bob/", /home/],
    ["/home/bob", /home/],
    ["hdfs://other/apps/etl", /holds the protected/],
    ["/data/apps-link/wf", /is the protected/],
    ["/data/out-link/keep", /outside/],
    ["/top.txt", undefined],
    ["/data/x", undefined],
    ["/user/bob/out", undefined],
    ["/apps/etl/wf/out", undefined],
    ["/apps/etl/wf2", undefined],
  ])("under --local, on %s", async (uri, reason) => {
    const { storage, root } = rehearsal({ "dir/data/": "", "dir/apps/etl/wf/": "", "dir/top.txt": "" });
    symlinkSync("../apps/etl", join(root, "data/apps-link"));
    symlinkSync("../../outside", join(root, "data/out-link"));
    const objection = await new DeleteGuard(storage, ["hdfs://nn/apps/etl/wf"]).objection(uri);
    expect(objection).toEqual(reason && expect.stringMatching(reason));
  });

  test("keeps the state folder and the real home on local disk", async () => {
    const folder = folderWith({ "people/me/": "", "var/state/": "" });
    vi.stubEnv("HOME", join(folder, "people/me"));
    onTestFinished(() => vi.unstubAllEnvs());
    const guard = new DeleteGuard(openStorage({ user: "etl" }), [], join(folder, "var/state"));
    const judge = (name) => guard.objection(fileUri(join(folder, name)));
    expect(await Promise.all(["people", "var", "var/state/db", "people/me/out"].map(judge))).toEqual([
      "it holds your home directory",
      "it holds the state folder",
      "it is inside the state folder",
      undefined,
    ]);
  });
});
