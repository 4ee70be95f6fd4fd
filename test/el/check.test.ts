import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { CONSTANTS, FUNCTIONS, type Scope, signatureOf } from "../../src/el/catalog.ts";
import { checkTemplate } from "../../src/el/check.ts";
import { compileTemplate } from "../../src/el/template.ts";

const check = (text: string, scope: Scope = "workflow") => checkTemplate(compileTemplate(text), scope);

test("finds every wrong call, inside other wrong calls too", () => {
  const { errors } = check("${nope(wf:id(1))} ${true ? 1 : coord:user()}");
  expect(errors.map(({ kind, subject }) => `${kind} ${subject}`)).toEqual([
    "unknown-function nope",
    "argument-count wf:id",
    "unknown-function coord:user",
  ]);
  expect(errors[2]?.hint).toContain("Here, use wf:user.");
});

test.each<[string, Scope, boolean]>([
  ["${coord:days(1)}", "frequency", true],
  ["${coord:days(1)}", "instance", false],
  ["${coord:dataIn('a')}", "coordinator-action", true],
  ["${coord:dataIn('a')}", "coordinator-sla", false],
  ["${coord:nominalTime()}", "instance", false],
  ["${concat('a', 'b')}", "coordinator-action", false],
  ["${wf:user()}", "workflow-submit", false],
  ["${bundle:conf('a')}", "bundle", true],
])("%s in %s", (text, scope, allowed) => expect(check(text, scope).errors.length === 0).toBe(allowed));

test("a constant of the scope needs no property, and another's does", () => {
  const { variables, misplacedConstants } = check("${10 * MINUTES + GB}", "workflow-sla");
  expect(variables.map(({ name }) => name)).toEqual(["GB"]);
  expect(misplacedConstants).toMatchObject([{ subject: "GB", start: 17, end: 19 }]);
});

test("tells certain uses from those in a branch", () => {
  const { variables } = check("${a ? b : c} ${(d or e) and trim(f)} ${firstNotNull(g, h)}");
  expect(variables.filter(({ certain }) => certain).map(({ name }) => name)).toEqual(["a", "d", "g", "h"]);
  expect(variables).toHaveLength(8);
});

test("recognises dotted and hyphenated names", () => {
  expect(check("${a.b-c} ${d - e}").variables).toMatchObject([
    { name: "a", wholeName: "a.b-c", withinName: false, start: 2, end: 3 },
    { name: "c", withinName: true },
    { name: "d", wholeName: "d", withinName: false },
    { name: "e", withinName: false },
  ]);
});

test("lists calls with their literal arguments", () => {
  const { calls } = check("${coord:dateOffset(start, -1, 'DAY')}", "instance");
  expect(calls).toMatchObject([
    { name: "coord:dateOffset", args: [{ text: undefined }, { text: "-1" }, { text: "DAY", start: 30, end: 35 }] },
  ]);
});

test("the reference names every function and constant", () => {
  const page = readFileSync("docs/expressions.md", "utf8");
  const names = [...[...FUNCTIONS.values()].map(signatureOf), ...CONSTANTS.keys()];
  expect(names.filter((name) => !page.includes(`\`${name}\``))).toEqual([]);
});
