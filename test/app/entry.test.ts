import { join } from "node:path";
import { expect, test } from "vitest";
import { Checkout } from "../../src/app/checkout.ts";
import { subWorkflowProperties } from "../../src/app/children.ts";
import { readEntry } from "../../src/app/entry.ts";
import { checkoutFiles } from "../../src/app/files.ts";
import { loadWorkflow } from "../../src/app/load.ts";
import { findOrRefuse } from "../../src/app/missing.ts";
import { loadSettings } from "../../src/config/settings.ts";
import { folderWith } from "../support/files.ts";

const configuration = (values) =>
  `<configuration>${Object.entries(values)
    .map(([name, value]) => `<property><name>${name}</name><value>${value}</value></property>`)
    .join("")}</configuration>`;
const WORKFLOW = `<workflow-app xmlns="uri:oozie:workflow:1.0" name="w-\${a}">
  <parameters><property><name>a</name><value>parameter</value></property></parameters>
  <start to="end"/><end name="end"/></workflow-app>`;

function entryOf(files, app = ".", options = {}) {
  const root = folderWith(files);
  const settings = loadSettings(root);
  const config = options.config && join(root, options.config);
  return { root, settings, ...readEntry(join(root, app), { ...options, config }, settings) };
}

async function load(files) {
  const entry = entryOf({ "workflow.xml": WORKFLOW, ...files });
  const appFiles = checkoutFiles(Checkout.around(entry, entry.settings));
  const file = await findOrRefuse(entry.appPath, "workflow", appFiles, entry.appPathText);
  return loadWorkflow(file, entry.properties, { files: appFiles, site: entry.settings.site });
}

test("-D beats the settings, which beat -c, which beats the job's own file", () => {
  const files = {
    "job.properties": "oozie.wf.application.path=app\na=1\nb=1\nc=1\nd=1\nall=${a}${b}${c}${d}",
    "more.xml": configuration({ b: 2, c: 2, d: 2 }),
    "oozie.config.json": '{"properties": {"**": {"c": 3, "d": 3}}}',
  };
  const { root, properties, appPath } = entryOf(files, "job.properties", { config: "more.xml", define: [["d", "4"]] });
  expect(properties.get("all")).toBe("1234");
  expect(appPath).toBe(`file://${root}/app`);
});

test("a folder means its job configuration, else its topmost definition", () => {
  const definitions = { "workflow.xml": WORKFLOW, "daily.xml": "<!-- <bundle-app> --><c:coordinator-app" };
  expect(entryOf(definitions).kind).toBe("coordinator");
  expect(entryOf({ ...definitions, "job.xml": configuration({ "oozie.wf.application.path": "/a" }) }).appPath).toBe(
    "/a",
  );
});

test.each([
  [
    { "a.properties": "oozie.wf.application.path=/a", "b.properties": "oozie.wf.application.path=/b" },
    ".",
    /2 entry points/,
  ],
  [{ "notes.txt": "" }, ".", /no Oozie application/],
  [{}, "job.properties", /there is no file/],
  [
    { "j.properties": "oozie.wf.aplication.path=/a" },
    "j.properties",
    /E0302.*Did you mean "oozie.wf.application.path"/,
  ],
  [{ "j.properties": "oozie.wf.application.path=/a\noozie.coord.application.path=/a" }, "j.properties", /E0302: both/],
  [{ "pom.xml": "<project/>" }, "pom.xml", /<project> does not start an application/],
])("%j is refused", (files, app, message) => {
  expect(() => entryOf(files, app)).toThrow(message);
});

test("the job beats config-default.xml, which beats a parameter's default", async () => {
  const defaults = { "config-default.xml": configuration({ a: "default" }) };
  const loads = await Promise.all([{}, defaults, { ...defaults, "job.properties": "a=job" }].map(load));
  expect(loads.map(({ app }) => app.name)).toEqual(["w-parameter", "w-default", "w-job"]);
});

test.each([{ "job.properties": "KB=1" }, { "config-default.xml": configuration({ "user.name": "root" }) }])(
  "%j is disallowed",
  async (files) => {
    const { app, diagnostics } = await load(files);
    expect([app, diagnostics.map(({ oozieCode }) => oozieCode)]).toEqual([undefined, ["E0808"]]);
  },
);

test("a sub-workflow gets the user and oozie.* always, and the rest by propagation", () => {
  const parent = new Map(Object.entries({ "user.name": "u", "oozie.libpath": "/l", a: "1" }));
  const child = (propagate) =>
    Object.fromEntries(
      subWorkflowProperties(
        parent,
        propagate,
        [
          ["a", " "],
          ["b", " 2"],
        ],
        "/c",
      ),
    );
  expect(child(false)).toEqual({ "user.name": "u", "oozie.libpath": "/l", "oozie.wf.application.path": "/c", b: "2" });
  expect(child(true)).toEqual({ ...child(false), a: "1" });
});
