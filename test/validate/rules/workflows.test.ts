import { describe, expect, test } from "vitest";
import { launched, property, shell } from "../../../src/validate/catalog/lint-parts.ts";
import { action, coordinator, node, properties, together, workflow } from "../../../src/validate/catalog/rule.ts";
import { findingsIn, hits, marked } from "./lint.ts";

const MAIL =
  '<email xmlns="uri:oozie:email-action:0.2"><to>a@example.com</to><subject>s</subject><body>b</body></email>';
const step = (name, ok, error, body) => node(name, ok, body).replace('<error to="fail"', `<error to="${error}"`);
const flow = (...nodes) => workflow(nodes.join("\n"));
const having = (attributes, body) => node("load", "end", body).replace(">", ` ${attributes}>`);

describe("reachability", () => {
  test("a cycle and a dangling transition among unreachable nodes are only warnings", async () => {
    const example = flow(node("load", "end"), node("a", "b"), step("b", "a", "fial"));
    expect(await marked("unreachable-node", example)).toEqual(["a"]);
    expect(await hits("dangling-transition", example)).toMatchObject([{ at: "fial" }]);
  });

  test("a dead branch is one finding, at its first node", async () => {
    const example = flow(node("load", "end"), node("second", "third"), node("first", "second"), node("third", "end"));
    expect(await hits("unreachable-node", example)).toMatchObject([
      { at: "first", hint: expect.stringContaining('"second", "third"') },
    ]);
  });

  test("a node that a misspelt transition cuts off is not blamed", async () => {
    const rules = (await findingsIn(flow(node("load", "pubish"), node("publish", "end")))).map(({ rule }) => rule);
    expect(rules).toHaveLength(1);
    expect(rules).not.toContain("unreachable-node");
  });
});

describe("error paths", () => {
  test("a last mail may fail, but not the alert before a kill", async () => {
    expect(await hits("error-to-end", flow(node("load", "tell"), step("tell", "end", "end", MAIL)))).toEqual([]);
    expect(
      await hits("error-to-end", flow(step("load", "end", "tell"), step("tell", "fail", "end", MAIL))),
    ).toHaveLength(1);
  });

  const alert = node("tell", "fail", MAIL);

  test("an alert counts when it comes after a clean-up", async () => {
    const example = flow(step("a", "b", "tidy"), node("b", "end"), step("tidy", "tell", "tell"), alert);
    expect(await hits("bypassed-alert", example)).toMatchObject([{ at: "fail", hint: 'Write <error to="tidy"/>.' }]);
  });

  test("a handler without the alert bypasses it too", async () => {
    expect(
      await marked(
        "bypassed-alert",
        flow(step("a", "b", "tell"), step("b", "end", "undo"), node("undo", "fail"), alert),
      ),
    ).toEqual(["undo"]);
  });

  test.each([
    ["most actions do without it", [step("a", "b", "tell"), node("b", "c"), node("c", "end")]],
    ["the error is recovered from", [step("a", "b", "tell"), step("b", "c", "c"), step("c", "end", "tell")]],
    [
      "a comment says why",
      [step("a", "b", "tell"), node("b", "end").replace("<error", "<!-- It sends its own mail. --><error")],
    ],
    ["the action is itself a mail", [step("a", "b", "tell"), node("b", "end", MAIL)]],
  ])("no alert is missed when %s", async (_, nodes) => {
    expect(await hits("bypassed-alert", flow(...nodes, alert))).toEqual([]);
  });
});

describe("empty-action-data", () => {
  const capturing = shell("<exec>count</exec>", "<capture-output/>");
  const reading = (name, key = "rows") => `<fs><mkdir path="hdfs://nn/a/\${wf:actionData('${name}')['${key}']}"/></fs>`;
  const fork = '<fork name="both"><path start="count"/><path start="use"/></fork><join name="joined" to="end"/>';

  test.each([
    ["no such node", [node("count", "use", capturing), node("use", "end", reading("cuont"))]],
    ["does not run before", [node("use", "count", reading("count")), node("count", "end", capturing)]],
    ["does not run before", [fork, node("count", "joined", capturing), node("use", "joined", reading("count"))]],
    ["<fs> has no output", [node("count", "use"), node("use", "end", reading("count"))]],
  ])("says: %s", async (why, nodes) => {
    expect(await hits("empty-action-data", flow(...nodes))).toMatchObject([{ message: expect.stringContaining(why) }]);
  });

  test("accepts data from before a join, and the key that Oozie fills in", async () => {
    const joined = [fork.replace('to="end"', 'to="last"'), node("count", "joined", capturing), node("use", "joined")];
    expect(await hits("empty-action-data", flow(...joined, node("last", "end", reading("count"))))).toEqual([]);
    expect(
      await hits(
        "empty-action-data",
        flow(node("count", "use", shell("<exec>x</exec>")), node("use", "end", reading("count", "hadoopJobs"))),
      ),
    ).toEqual([]);
  });
});

test.each([
  ["HIVE,hcat", []],
  ["hive, hcat", [" hcat"]],
  ["hive,hbase", ["hbase"]],
  ["", []],
])("the cred %j marks %j", async (cred, expected) => {
  const declared =
    '<credentials><credential name="hive" type="hive2"/><credential name="hcat" type="hcat"/></credentials>';
  expect(await marked("unknown-credential", flow(declared, having(`cred="${cred}"`)))).toEqual(expected);
});

test("retries follow the properties and the site", async () => {
  const example = together(flow(having('retry-max="${tries}"', shell("<exec>x</exec>"))), properties("tries=5"));
  const prefix = "oozie.service.LiteWorkflowStoreService.user.retry";
  const site = [
    [`${prefix}.max`, "5"],
    [`${prefix}.error.code.ext`, "1"],
  ];
  for (const rule of ["ineffective-retry", "retry-above-cap"]) {
    expect(await marked(rule, example)).toEqual(["${tries}"]);
    expect(await marked(rule, example, site)).toEqual([]);
  }
  expect(await hits("ineffective-retry", flow(having('retry-max="0"', shell("<exec>x</exec>"))))).toEqual([]);
});

test.each([
  ["import --where 'id = 1' -m 1", "", ["'id = 1'"]],
  ["import --table ${wf:conf('table')}", "", []],
  ["import --where ${condition}", "", ["${condition}"]],
  [
    "import --where 'id = 1'",
    `<configuration>${property("oozie.action.sqoop.shellsplitter", "true")}</configuration>`,
    [],
  ],
])("the Sqoop command %s %s marks %j", async (command, configuration, expected) => {
  const example = together(
    action(launched("sqoop", [configuration, `<command>${command}</command>`])),
    properties('condition="id = 1"'),
  );
  expect(await marked("sqoop-quotes", example)).toEqual(expected);
});

test("a name may be put together from parts, and be used again in another list", async () => {
  const configuration = property("fs.${scheme}.impl", "x");
  const example = together(
    coordinator({ configuration }),
    action(`<fs><configuration>${configuration}</configuration></fs>`),
    properties("scheme=s3"),
  );
  expect(await hits("expression-as-name", example)).toEqual([]);
  expect(await hits("duplicate-property", example)).toEqual([]);
});

test("a variable that holds a key may name a property, and a parameter may be asked for twice", async () => {
  const example = together(
    coordinator({ configuration: property("${extra_key}", "${extra_value}") }),
    properties("extra_key=a\nextra_value=b"),
  );
  const twice = (second) => flow(`<parameters>${property("a", "1")}${property("a", second)}</parameters>`);
  expect(await hits("expression-as-name", example)).toEqual([]);
  expect(await hits("duplicate-property", twice("1"))).toEqual([]);
  expect(await marked("duplicate-property", twice("2"))).toEqual(["a"]);
});

test("a file: path is fine where there is no name node", async () => {
  expect(await hits("fs-path-without-host", action('<fs><mkdir path="file:///tmp/a/b"/></fs>'))).toEqual([]);
});

test("an ampersand is safe as a whole expression in an action", async () => {
  expect(
    await hits(
      "escaped-ampersand",
      together(action('<fs><mkdir path="hdfs://nn/a/${team}"/></fs>'), properties("team=r&d")),
    ),
  ).toEqual([]);
});

test("a chain of 5,000 actions, each reading the one before, is checked", async () => {
  const body = (index) =>
    shell(
      "<exec>x</exec>",
      index > 0 ? `<argument>\${wf:actionData('n${index - 1}')['k']}</argument>` : "",
      index === 7 ? "" : "<capture-output/>",
    );
  const nodes = Array.from({ length: 5000 }, (_, index) =>
    node(`n${index}`, index < 4999 ? `n${index + 1}` : "end", body(index)),
  );
  expect(await marked("empty-action-data", flow(...nodes))).toEqual(["n7"]);
});
