import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import Sqlite from "better-sqlite3";
import { expect, test } from "vitest";
import { databaseFile, openDatabase } from "../../src/store/database.ts";
import { MIGRATIONS } from "../../src/store/migrations.ts";
import { hasOwner, takeOwnership } from "../../src/store/ownership.ts";
import { oozie, oozieJson } from "../support/cli.ts";
import { folderWith, writeFiles } from "../support/files.ts";

const FORMATS = join(import.meta.dirname, "formats");
const withLog = (folder) => {
  const database = openDatabase(folder);
  database.exec("INSERT INTO log VALUES (1, 1, '', 0, 'kept')");
  database.close();
};

test("commits are durable", () => {
  const database = openDatabase(folderWith());
  expect(["journal_mode", "synchronous"].map((name) => database.pragma(name, { simple: true }))).toEqual(["wal", 2]);
});

test("a migration keeps what is stored, and one that fails changes nothing", () => {
  const folder = folderWith();
  withLog(folder);
  const addColumn = "ALTER TABLE log ADD COLUMN level TEXT";
  expect(() => openDatabase(folder, [...MIGRATIONS, addColumn, "not SQL"])).toThrow("cannot open the state");
  expect(openDatabase(folder).prepare("SELECT * FROM log").get()).not.toHaveProperty("level");
  expect(
    openDatabase(folder, [...MIGRATIONS, addColumn])
      .prepare("SELECT * FROM log")
      .get(),
  ).toMatchObject({ message: "kept", level: null });
});

test("state from a newer version is refused untouched", () => {
  const folder = folderWith();
  openDatabase(folder, [...MIGRATIONS, "CREATE TABLE later (a)"]).close();
  expect(() => openDatabase(folder)).toThrow("newer oozie");
});

test("a file that is no database gets a message and is left alone", async () => {
  const folder = folderWith({ ".state/oozie.db": "notes ".repeat(100) });
  const { code, stderr } = await oozie(folder, ["jobs"]);
  expect([code, stderr, readFileSync(join(folder, ".state/oozie.db"), "utf8").length]).toEqual([
    3,
    expect.stringContaining("cannot open the state"),
    600,
  ]);
});

test("a state folder has one owner at a time", () => {
  const folder = folderWith();
  const release = takeOwnership(folder, () => {}, 0);
  expect([hasOwner(folder), takeOwnership(folder, () => {}, 0)]).toEqual([true, undefined]);
  release();
  expect(hasOwner(folder)).toBe(false);
});

test("every format has a stored example", () => {
  expect(readdirSync(FORMATS).filter((name) => name.endsWith(".sql"))).toEqual(
    MIGRATIONS.map((_, index) => `${index + 1}.sql`),
  );
});

// Each is a bundle whose coordinator has one action that succeeded, one that was rerun and waits, and one that waits.
test.each(readdirSync(FORMATS).filter((name) => name.endsWith(".sql")))(
  "a job stored in format %s runs to its end",
  async (name) => {
    const folder = folderWith({ ".state/": "", "app/workflow.xml": readFileSync(join(FORMATS, "workflow.xml")) });
    new Sqlite(databaseFile(join(folder, ".state")))
      .exec(readFileSync(join(FORMATS, name), "utf8").replaceAll("/FOLDER", folder))
      .close();
    const statuses = async () =>
      (await oozieJson(folder, ["info", "a"])).actions.map(({ status, run }) => `${status} ${run}`);
    expect(await statuses()).toEqual(["SUCCEEDED 0", "WAITING 1", "WAITING 0"]);
    writeFiles(folder, { "local/data/feed/2026-03-02/_SUCCESS": "", "local/data/feed/2026-03-03/_SUCCESS": "" });
    expect((await oozie(folder, ["watch", "all"])).code).toBe(0);
    expect(await statuses()).toEqual(["SUCCEEDED 0", "SUCCEEDED 1", "SUCCEEDED 0"]);
  },
);
