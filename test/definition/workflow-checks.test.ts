import { expect, test } from "vitest";
import { reachable } from "../../src/definition/graph.ts";
import { action, decision, fork, join, parse, submit, underCaret, workflow } from "./support.ts";

const codes = (...args) => submit(...args).map(({ oozieCode }) => oozieCode);
const pair = fork("a", "b", "c") + action("b", "j");
const LEAKY = workflow(pair + action("c", "j", "end") + join("j", "end"));

test.each([
  ["E0705", "The first is on line 2", action("a", "end") + action("a", "end")],
  ["E0706", '"lost" goes to itself', action("a", "end") + action("lost", "lost")],
  ["E0707", "a -> b -> c -> a", action("a", "b") + action("b", "c") + action("c", "end", "a")],
  ["E0708", 'Did you mean "fail"?', action("a", "end", "fails")],
  [
    "E0723",
    "<kill> action",
    action("a", "end", "fail", '<kill xmlns="uri:oozie:workflow:0.5" name="k"><message/></kill>'),
  ],
  ["E0724", "129 characters", action("a", "n".repeat(129)) + action("n".repeat(129), "end")],
  ["E0730", '1 fork and 0 joins: no path of the fork "a"', fork("a", "b", "fail") + action("b", "fail")],
  ["E0737", "a -> c -> end", pair + action("c", "j", "end") + join("j", "end")],
  ["E0742", "a -> j", decision("a", "f", "j") + fork("f", "j", "j") + join("j", "end")],
  ["E0743", "a -> c -> b", pair + action("c", "b") + join("j", "end")],
  ["E0744", 'starts "b" twice', fork("a", "b", "b") + action("b", "j") + join("j", "end")],
  ["E0757", "a -> j and a -> k", fork("a", "j", "k") + join("j", "f") + fork("f", "fail", "fail") + join("k", "end")],
])("%s says: %s", (oozieCode, words, nodes) => {
  const diagnostics = submit(workflow(nodes));
  expect(diagnostics).toMatchObject([{ oozieCode, severity: "error" }]);
  expect(`${diagnostics[0].message}. ${diagnostics[0].hint}`).toContain(words);
});

test("independent mistakes come in one pass", () => {
  const nodes = pair + action("c", "j", "end") + join("j", "d") + action("d", "e", "nowhere") + action("e", "end", "e");
  expect(submit(workflow(nodes)).map((found) => [found.oozieCode, underCaret(found)])).toEqual([
    ["E0706", "e"],
    ["E0708", "nowhere"],
    ["E0737", "end"],
  ]);
});

test("what the schema reported is not reported again", () => {
  expect(codes(workflow(action("a", "end").replaceAll("action", "acton")))).toEqual(["E0701"]);
  expect(codes(workflow(action("a", "end", "fail", "<custom/>")))).toEqual(["E0701"]);
});

test("unreachable nodes may dangle", () => {
  const xml = workflow(action("a", "end") + action("lost", "nowhere"));
  expect(codes(xml)).toEqual([]);
  expect([...reachable(parse(xml).definition)].map(({ name }) => name)).not.toContain("lost");
});

test("the job or the site can turn the fork check off", () => {
  expect(codes(LEAKY, { "oozie.wf.validate.ForkJoin": "maybe" })).toEqual(["E0737"]);
  expect(codes(LEAKY, { "oozie.wf.validate.ForkJoin": "False" })).toEqual([]);
  expect(codes(LEAKY, {}, { "oozie.validate.ForkJoin": "false" })).toEqual([]);
});

test("a missing address is a warning, unless <global> or the site has it", () => {
  const nodes = action("a", "end", "fail", "<java><main-class>M</main-class></java>");
  const xml = workflow(nodes, { head: "<global><name-node>n</name-node></global>" });
  expect(submit(xml)).toMatchObject([{ severity: "warning", message: '"a" has no resource manager' }]);
  expect(submit(xml, {}, { "oozie.actions.default.job-tracker": "j" })).toEqual([]);
});

test("retry attributes are evaluated when the properties are known", () => {
  const xml = workflow(action("a", "end")).replace('name="a"', 'name="a" retry-max="${tries}"');
  expect([codes(xml), codes(xml, { tries: "2" }), codes(xml, {})]).toEqual([[], [], ["E0703"]]);
});

test("a chain of 5,000 nodes is only too long", () => {
  const chain = Array.from({ length: 5000 }, (_, n) => action(`n${n}`, `n${n + 1}`, `n${n + 1}`)).join("");
  const nodes = chain + fork("n5000", "j", "j") + join("j", "end");
  expect(submit(workflow(nodes, { start: "n0" }))).toMatchObject([{ severity: "warning", oozieCode: "E0736" }]);
});

test("1,000 nested forks with decisions have too many paths to try, and are checked", () => {
  const level = (n) =>
    fork(`f${n}`, `d${n}`, `j${n}`) +
    decision(`d${n}`, `f${n + 1}`, `a${n}`) +
    action(`a${n}`, `f${n + 1}`, `f${n + 1}`) +
    join(`j${n}`, n === 0 ? "end" : `j${n - 1}`);
  const nodes = Array.from({ length: 1000 }, (_, n) => level(n)).join("") + action("f1000", "j999");
  expect(codes(workflow(nodes, { start: "f0" }))).toEqual(["E0736"]);
});
