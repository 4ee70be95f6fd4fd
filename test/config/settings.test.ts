import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { toProperties } from "../../src/config/properties.ts";
import { loadSettings, propertySets, ruleLevel } from "../../src/config/settings.ts";
import { UsageError } from "../../src/diagnostics/failures.ts";
import { ROOT } from "../support/cli.ts";
import { folderWith } from "../support/files.ts";

const checkoutWith = (settings, files = {}) =>
  folderWith({ "oozie.config.json": typeof settings === "string" ? settings : JSON.stringify(settings), ...files });

test("the file is found from below, and flags beat it", () => {
  const site = { "oozie.email.smtp.port": 2525, "oozie.email.smtp.host": "a" };
  const root = checkoutWith({ map: { "/apps": "oozie" }, webhdfs: "http://a:1", site }, { "oozie/x/": "" });
  const settings = loadSettings(join(root, "oozie/x"), {
    set: [["oozie.email.smtp.host", "b"]],
    map: [["/apps", "."]],
  });
  expect(settings.folder).toBe(root);
  expect(settings.map).toEqual([
    ["/apps", join(root, "oozie/x")],
    ["/apps", join(root, "oozie")],
  ]);
  expect(settings.site.values).toEqual({ "oozie.email.smtp.port": "2525", "oozie.email.smtp.host": "b" });
});

test("a server's oozie-site.xml is read without the keys that mean nothing here", () => {
  const property = (name, value) => `<property><name>${name}</name><value>${value}</value></property>`;
  const xml = `<configuration>${property("oozie.db.schema.name", "x")}${property("oozie.processing.timezone", "GMT+0530")}</configuration>`;
  const { site } = loadSettings(checkoutWith({ site: "site.xml" }, { "site.xml": xml }));
  expect(site.values).toEqual({ "oozie.processing.timezone": "GMT+0530" });
});

test.each([
  ['{\n"map": {},\n}', /malformed JSON.*oozie.config.json:3:1/],
  ["[]", /must hold an object/],
  [{ rule: {} }, /unknown key "rule".*Did you mean "rules"/],
  [{ site: { "oozie.procesing.timezone": "UTC" } }, /Did you mean "oozie.processing.timezone"/],
  [{ site: { "oozie.processing.timezone": "Europe/Paris" } }, /Europe\/Paris/],
  [{ site: { "oozie.email.smtp.port": 0 } }, /from 1 to 65535/],
  [{ site: { "oozie.email.smtp.auth": "yes" } }, /true or false/],
  [{ site: { "oozie.service.coord.materialization.throttling.factor": "half" } }, /must be a number/],
  [{ site: "nowhere.xml" }, /does not exist/],
  [{ map: { "/apps": "nowhere" } }, /does not exist/],
  [{ webhdfs: "namenode:9870" }, /not an http/],
  [{ rules: { "a/**": { schema: "warn" } } }, /"warn" is not a level/],
  [{ properties: { a: { b: [] } } }, /"b" must hold a single value/],
])("%j is refused", (settings, message) => {
  expect(() => loadSettings(checkoutWith(settings))).toThrow(message);
});

test("a bad --set is wrong usage", () => {
  expect(() => loadSettings(folderWith(), { set: [["oozie.action.retries.max", "many"]] })).toThrow(UsageError);
});

test("a level by path beats one for all files", () => {
  const root = checkoutWith({ rules: { old: { a: "off" }, a: "error" } });
  const level = (rule, path) => ruleLevel(loadSettings(root), rule, join(root, path));
  expect([level("a", "old/x/w.xml"), level("a", "older/w.xml"), level("b", "w.xml")]).toEqual([
    "off",
    "error",
    undefined,
  ]);
});

test("the property sets of several patterns combine", () => {
  const root = checkoutWith({ properties: { "**": { a: 1, b: 0 }, "x/*.properties": [{ b: 1 }, { b: 2 }] } });
  const sets = (path) =>
    propertySets(loadSettings(root), join(root, path)).map((set) => Object.fromEntries(toProperties(set)));
  expect(sets("x/job.properties")).toEqual([
    { a: "1", b: "1" },
    { a: "1", b: "2" },
  ]);
  expect(sets("y/job.properties")).toEqual([{ a: "1", b: "0" }]);
});

test("the published schema has the keys that are read", () => {
  const keys = Object.keys(JSON.parse(readFileSync(join(ROOT, "oozie.schema.json"), "utf8")).properties);
  expect(() => loadSettings(checkoutWith({ something: 1 }))).toThrow(`The keys are ${keys.slice(1).join(", ")}.`);
});
