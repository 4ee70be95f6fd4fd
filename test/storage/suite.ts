import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { withFileFacts } from "../../src/storage/file-facts.ts";
import { glob, TooManyMatches } from "../../src/storage/glob.ts";
import { explainAbsence } from "../../src/storage/near-misses.ts";
import { folderWith } from "../support/files.ts";

export const fault = (name, message = /./) => ({ fault: name, message: expect.stringMatching(message) });

/** What every file system must do. `open` gives a storage and the URI of a folder that no other test uses. */
export function storageSuite(open) {
  async function filled(...names) {
    const { storage, root } = open();
    for (const name of names) {
      await (name.endsWith("/") ? storage.mkdirs(`${root}/${name}`) : storage.write(`${root}/${name}`, name));
    }
    const tree = async (below = "") => {
      const entries = await storage.list(`${root}/${below}`);
      const parts = entries.map(async ({ name, isDirectory }) =>
        isDirectory ? [`${below}${name}/`, ...(await tree(`${below}${name}/`))] : [below + name],
      );
      return (await Promise.all(parts)).flat();
    };
    return { storage, root, tree };
  }

  test("writes with parents, replaces, reads and downloads", async () => {
    const { storage, root } = await filled("a/b/f");
    const content = Buffer.alloc(2_000_000, "é0");
    await storage.write(`${root}/a/b/f`, content);
    expect((await storage.read(`${root}/a/b/f`)).equals(content)).toBe(true);
    const copy = join(folderWith(), "copy");
    await storage.download(`${root}/a/b/f`, copy);
    expect(readFileSync(copy).equals(content)).toBe(true);
    expect(await storage.status(`${root}/a/b/f`)).toMatchObject({ name: "f", isDirectory: false, size: 2_000_000 });
    expect(await storage.status(`${root}//a/./b/`)).toMatchObject({ name: "b", isDirectory: true, size: 0 });
    expect(await storage.list(`${root}/a/b/f`)).toMatchObject([{ name: "f" }]);
  });

  test("tells absent from in the way", async () => {
    const { storage, root } = await filled("f", "d/");
    expect(await storage.status(`${root}/none`)).toBeUndefined();
    expect(await storage.status(`${root}/f/below`)).toBeUndefined();
    for (const operation of [storage.read, storage.list, (uri) => storage.setPermission(uri, 0o700)]) {
      await expect(operation(`${root}/none`)).rejects.toMatchObject(fault("not-found"));
    }
    await expect(storage.read(`${root}/d`)).rejects.toMatchObject(fault("not-found"));
    await expect(storage.mkdirs(`${root}/f`)).rejects.toMatchObject(fault("already-exists"));
    await expect(storage.mkdirs(`${root}/f/below`)).rejects.toMatchObject(fault("already-exists"));
    await expect(storage.write(`${root}/f/below`, "")).rejects.toMatchObject(fault("already-exists"));
    await expect(storage.write(`${root}/d`, "")).rejects.toMatchObject(fault("already-exists"));
  });

  test("acts on exactly the name that it is given", async () => {
    const { storage, root, tree } = await filled("a/");
    for (const name of ["a b", "a;b", "a+b", "a%20b", "100%", "a#b", "a?b", "a&b=c", "a[1]{2}*", "a\\b", "é日本😀"]) {
      await storage.mkdirs(`${root}/${name}`);
      expect(await storage.rename(`${root}/${name}`, `${root}/${name}2`)).toBe(true);
      expect(await tree()).toEqual(expect.arrayContaining(["a/", `${name}2/`]));
      await storage.remove(`${root}/${name}2`);
    }
    expect(await tree()).toEqual(["a/"]);
  });

  test.each([
    ["a", "z", true, ["b/", "f", "z/", "z/x"]],
    ["a", "b", true, ["b/", "b/a/", "b/a/x", "f"]],
    ["a/x", "a", true],
    ["f", "f", true],
    ["a/x", "f", false],
    ["none", "z", false],
    ["a", "no/such", false],
    ["a", "f/below", false],
    ["a", "a", false],
    ["a", "a/inside", false],
  ])("renames %s to %s: %s", async (from, to, moved, after = ["a/", "a/x", "b/", "f"]) => {
    const { storage, root, tree } = await filled("a/x", "b/", "f");
    expect(await storage.rename(`${root}/${from}`, `${root}/${to}`)).toBe(moved);
    expect(await tree()).toEqual(after);
  });

  test("removes a tree, a file and nothing", async () => {
    const { storage, root, tree } = await filled("a/b/c", "f", "keep/");
    for (const name of ["a", "f", "none"]) await storage.remove(`${root}/${name}`);
    expect(await tree()).toEqual(["keep/"]);
  });

  test("sets permissions", async () => {
    const { storage, root } = await filled("d/");
    await storage.setPermission(`${root}/d`, 0o1750);
    expect((await storage.status(`${root}/d`)).permission).toBe(0o1750);
  });

  test("matches Hadoop's globs", async () => {
    const { storage, root } = await filled("a/1.txt", "a/2.txt", "a/.x", "a/sub/3.log", "b/", "c*", "c.txt");
    const expected = {
      "a/*": ["a/.x", "a/1.txt", "a/2.txt", "a/sub"],
      "a/[^1].t?t": ["a/2.txt"],
      "a/[0-1]*": ["a/1.txt"],
      "{b,c.{txt,csv},none}": ["b", "c.txt"],
      "{a/sub,b}/*": ["a/sub/3.log"],
      "a/{,sub}": ["a/sub"],
      "*/sub": ["a/sub"],
      "c\\*": ["c*"],
      "c.txt/*": [],
      "none/*": [],
    };
    for (const [pattern, names] of Object.entries(expected)) {
      expect(await glob(storage, `${root}/${pattern}`, 4), pattern).toEqual(names.map((name) => `${root}/${name}`));
    }
    await expect(glob(storage, `${root}/a/*`, 3)).rejects.toBeInstanceOf(TooManyMatches);
    for (const malformed of ["{a", "[a", "a\\", "[z-a]"]) {
      await expect(glob(storage, `${root}/${malformed}`, 9)).rejects.toMatchObject(
        fault("invalid", /not a valid glob/),
      );
    }
  });

  test("answers an evaluation's questions", async () => {
    const { storage, root } = await filled("a/1.txt");
    expect(withFileFacts(storage, () => 1)).toBe(1);
    const ask = (files) => [files.matches(`${root}/a/*`), files.status(`${root}/b`), files.list(`${root}/a`)[0].size];
    expect(await withFileFacts(storage, ask)).toEqual([true, undefined, 7]);
  });

  test("explains near misses", async () => {
    const { storage, root } = await filled("m=1/d=2/_SUCCESS", "t/_trigger", "c/_success", "Up/", "f");
    const explain = (name) => explainAbsence(storage, { uri: `${root}/${name}`, flag: `${root}/${name}/_SUCCESS` });
    expect(await explain("m=01/d=02")).toBe(`found ${root}/m=1/d=2, which differs in padding`);
    expect(await explain("up")).toBe(`found ${root}/Up, which differs in case`);
    expect(await explain("t")).toBe("the folder is there without _SUCCESS (it holds _trigger)");
    expect(await explain("c")).toContain("_success, which differs in case");
    expect(await explain("f/x")).toContain("is a file");
    expect(await explain("m=1/d=3")).toBeUndefined();
  });
}
