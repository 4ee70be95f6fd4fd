import fc from "fast-check";
import { expect, test } from "vitest";
import { Site } from "../../src/config/site.ts";
import { applyParameters } from "../../src/definition/parameters.ts";
import { checkWorkflow } from "../../src/definition/workflow-checks.ts";
import { action, BUNDLE, COORDINATOR, decision, fork, join, parse, underCaret, workflow } from "./support.ts";

test("reads a coordinator", () => {
  const { definition, diagnostics } = parse(COORDINATOR);
  expect(diagnostics).toEqual([]);
  expect(definition).toMatchObject({
    version: "0.5",
    controls: { timeout: { value: "10" } },
    includes: [{ value: "more.xml" }],
    datasets: [{ name: { value: "d" }, doneFlag: { value: "" } }],
    inputs: [{ range: { start: { value: "s" }, end: { value: "e" } } }],
    outputs: [{ instances: [{ value: "i" }], nocleanup: { value: "true" } }],
    configuration: [{ value: { value: " v " } }],
  });
});

test("reads a bundle", () => {
  expect(parse(BUNDLE).definition).toMatchObject({
    kickOffTime: { value: "2026-01-01T00:00Z" },
    coordinators: [{ critical: { value: "true" }, appPath: { value: "/c" } }],
  });
});

test("gives a definition in spite of schema errors", () => {
  const { definition, diagnostics } = parse(workflow('<action name="a"><ok to="end"/></action>'));
  expect(diagnostics).toHaveLength(2);
  expect(definition.nodes.map(({ name }) => name)).toEqual([":start:", "a", "fail", "end"]);
});

test("parameters get their defaults, and a required one is asked for", () => {
  const { properties, diagnostics } = applyParameters(parse(COORDINATOR).definition, new Map([["Root", "/"]]));
  expect(properties.get("queue")).toBe("low");
  expect(diagnostics).toMatchObject([{ oozieCode: "E0738", hint: expect.stringContaining('"Root" is set') }]);
  expect(underCaret(diagnostics[0])).toBe("root");
  const unnamed = parse(COORDINATOR.replace(">root<", "> <")).definition;
  expect(applyParameters(unnamed, new Map([["queue", "high"]]))).toMatchObject({
    properties: new Map([["queue", "high"]]),
    diagnostics: [{ oozieCode: "E0739" }],
  });
});

test("an included file is held to what Oozie reads from it", () => {
  const file = (attributes, xmlns = "") => `<datasets${xmlns}><dataset ${attributes} frequency="5" initial-instance="i">
    <done-flag/><uri-template>/d</uri-template></dataset><include>x</include></datasets>`;
  const severities = (xml) => parse(xml).diagnostics.map(({ severity, rule }) => `${severity} ${rule}`);
  expect(severities(file('name="a.b" timezone="UTC"'))).toEqual([]);
  expect(severities(file('name="d" timezone="UTC" owner="me"'))).toEqual(["warning datasets-file"]);
  expect(severities(file('name="d" timezon="UTC"'))).toEqual(["error datasets-file"]);
  const misspelt = file('name="d" timezone="UTC"').replaceAll("uri-template", "uri-templat");
  expect(severities(misspelt)).toEqual(["error datasets-file"]);
  const namespaced = parse(file('name="d" timezone="UTC"', ' xmlns="uri:oozie:coordinator:0.4"'));
  expect(namespaced.definition.datasets).toEqual([]);
  expect(namespaced.diagnostics[0].hint).toBe("Remove the xmlns from <datasets>.");
});

test("any mutated document gets a definition or an error, and every finding has a place and a remedy", () => {
  const shell = '<shell xmlns="uri:oozie:shell-action:1.0"><exec>x</exec><file>f</file><capture-output/></shell>';
  const nodes = fork("a", "b", "c") + action("b", "j", "fail", shell) + decision("c", "j", "fail") + join("j", "end");
  const documents = [workflow(nodes), COORDINATOR, BUNDLE];
  const targets = [
    /<[\w-]+[^<>]*\/>|<([\w-]+)[^<>]*>[\s\S]*?<\/\1>(?=\s*<)/g,
    / [\w-]+="[^"]*"/g,
    /"[^"]*"/g,
    /[\w-]+/g,
  ];
  const extras = ["", '""', "constructor", "<info/>", " xmlns=''", "\u00a0"];
  const mutation = fc.tuple(fc.constantFrom(...targets), fc.nat(), fc.nat(), fc.boolean());
  const mutate = (xml, [target, where, what, keep]) => {
    const found = [...xml.matchAll(target)];
    if (found.length === 0) return xml;
    const pool = [...found.map(([text]) => text), ...extras];
    const { index, 0: text } = found[where % found.length];
    return xml.slice(0, index) + pool[what % pool.length] + xml.slice(index + (keep ? 0 : text.length));
  };
  const answers = (document, mutations) => {
    const xml = mutations.reduce(mutate, document);
    const { definition, diagnostics } = parse(xml);
    if (definition?.kind === "workflow") diagnostics.push(...checkWorkflow(definition, new Map(), new Site()));
    expect(definition !== undefined || diagnostics.length > 0).toBe(true);
    for (const { span, message, hint } of diagnostics) {
      expect(span.start <= span.end && span.end <= xml.length).toBe(true);
      expect(`${message} ${hint}`).not.toContain("undefined");
    }
  };
  const mutations = fc.array(mutation, { minLength: 1, maxLength: 3 });
  fc.assert(fc.property(fc.constantFrom(...documents), mutations, answers), { seed: 1, numRuns: 1500 });
});
