// What the catalog holds for a rule, and builders that wrap the few lines of an example in a whole application.
import type { Severity } from "../../diagnostics/diagnostic.ts";

export interface RuleDoc {
  readonly name: string;
  readonly severity: Severity;
  /** For a finding that `validate` cannot make, since it is offline. */
  readonly foundBy?: "run";
  /** One line that starts with a capital and has no full stop. */
  readonly summary: string;
  /** Why it matters and what to do, in a few sentences. Code goes in backticks. */
  readonly explanation: string;
  /** Gives a finding of this rule, at this severity. */
  readonly bad: Example;
  /** Gives no finding of this rule, and no error. */
  readonly good: Example;
}

export interface Example {
  /** A whole checkout, by relative path. */
  readonly files: Readonly<Record<string, string>>;
  /** The parts of it that a reader is shown. */
  readonly shown: readonly Excerpt[];
}

export interface Excerpt {
  readonly file: string;
  readonly text: string;
}

/** The children of an element are XML as it is written. A section's own tags are added. */
export interface CoordinatorParts {
  /** These replace or join name, frequency (daily), start (2026-01-01T00:00Z), end (a month later) and timezone (UTC). */
  readonly attributes?: Readonly<Record<string, string>>;
  readonly controls?: string;
  readonly datasets?: string;
  readonly inputs?: string;
  readonly logic?: string;
  readonly outputs?: string;
  readonly appPath?: string;
  readonly configuration?: string;
  /** What follows `<workflow>` in the action. */
  readonly sla?: string;
}

const APP = "hdfs://nn/apps/example";
const SLA = 'xmlns:sla="uri:oozie:sla:0.2"';
const PLAIN_ACTION = '<fs><mkdir path="hdfs://nn/data/example/out"/></fs>';

/** One file, shown whole. The indentation that its lines share is removed, here and in every builder. */
export function file(name: string, text: string): Example {
  return shownAs(name, text, { [name]: `${dedent(text)}\n` });
}

/** The files of all, of which a later one replaces an earlier one of the same name. Start with the outermost. */
export function together(...examples: readonly Example[]): Example {
  const files = Object.assign({}, ...examples.map((example) => example.files));
  // Only the first job configuration is an entry point, and each later one adds to it.
  const jobs = examples.flatMap((example) => example.files["job.properties"] ?? []).join("");
  let paths = 0;
  if (jobs)
    files["job.properties"] = jobs.replace(/^oozie\.\w+\.application\.path=.*\n/gm, (line) => (paths++ ? "" : line));
  return { files, shown: examples.flatMap((example) => example.shown) };
}

/** Needed, but not worth a reader's attention. */
export function hidden(example: Example): Example {
  return { files: example.files, shown: [] };
}

/** Lines of job.properties, to go `together` with a definition. */
export function properties(lines: string): Example {
  return file("job.properties", lines);
}

/** workflow.xml and its job.properties. It starts at the first node, and has "fail" and "end" unless you write them. */
export function workflow(nodes: string, name: string = "workflow.xml"): Example {
  const first = /<(?:action|decision|fork) name="([^"]*)"/.exec(nodes)?.[1] ?? "end";
  const start = `<start to="${first}"/>\n`;
  const text = [
    `<workflow-app xmlns="uri:oozie:workflow:1.0" ${SLA} name="example">`,
    nodes.includes("<start ")
      ? dedent(nodes)
      : dedent(nodes).replace(/<(?:action|decision|fork|kill|end) |$/, `${start}$&`),
    nodes.includes('"fail"') && !/<(?:kill|end) /.test(nodes)
      ? '<kill name="fail"><message>Failed</message></kill>'
      : "",
    nodes.includes("<end ") ? "" : '<end name="end"/>',
    "</workflow-app>\n",
  ].join("\n");
  return shownAs(name, nodes, { [name]: text, ...(name === "workflow.xml" ? job("wf", name) : {}) });
}

/** A workflow whose one action, "work", holds `body`. Only `body` is shown. */
export function action(body: string = PLAIN_ACTION, name: string = "workflow.xml"): Example {
  return shownAs(name, body, workflow(node("work", "end", body), name).files);
}

/** An action node on one line, for `workflow`. */
export function node(name: string, next: string, body: string = PLAIN_ACTION): string {
  return `<action name="${name}">${dedent(body)}<ok to="${next}"/><error to="fail"/></action>`;
}

/** coordinator.xml, its job.properties and a plain workflow.xml. The parts that are given are shown. */
export function coordinator(parts: CoordinatorParts = {}, name: string = "coordinator.xml"): Example {
  const opening = (attributes: object): string => `<coordinator-app ${attributesOf(attributes)}`;
  const usual = { name: "example", frequency: "${coord:days(1)}", timezone: "UTC" };
  const period = { start: "2026-01-01T00:00Z", end: "2026-02-01T00:00Z" };
  const sections = [
    section("controls", parts.controls),
    section("datasets", parts.datasets),
    section("input-events", parts.inputs),
    section("input-logic", parts.logic),
    section("output-events", parts.outputs),
  ];
  const appPath = `<app-path>${parts.appPath ?? `${APP}/workflow.xml`}</app-path>`;
  const [configuration, sla] = [section("configuration", parts.configuration), dedent(parts.sla ?? "")];
  const text = [
    `${opening({ xmlns: "uri:oozie:coordinator:0.5", ...usual, ...period, ...parts.attributes })} ${SLA}>`,
    ...sections,
    `<action><workflow>${appPath}\n${configuration}\n</workflow>${sla}</action>`,
    "</coordinator-app>\n",
  ].join("\n");
  const shown = [parts.attributes && `${opening(parts.attributes)} ...>`, ...sections, parts.appPath && appPath];
  const files = { ...action().files, [name]: text, ...job("coord", name) };
  return shownAs(name, [...shown, configuration, sla].filter(Boolean).join("\n"), files);
}

/** A dataset for `coordinator`: daily, from 2025, in UTC, unless `attributes` differ. `more` follows the template. */
export function dataset(name: string, attributes: Readonly<Record<string, string>> = {}, more: string = ""): string {
  const all = {
    name,
    frequency: "${coord:days(1)}",
    "initial-instance": "2025-01-01T00:00Z",
    timezone: "UTC",
    ...attributes,
  };
  const hour = /hours|^60$/.test(all.frequency) ? "/${HOUR}" : "";
  const template = `<uri-template>hdfs://nn/data/${name}/\${YEAR}-\${MONTH}-\${DAY}${hour}</uri-template>`;
  return [`<dataset ${attributesOf(all)}>`, `  ${template}`, ...(more ? [`  ${more}`] : []), "</dataset>"].join("\n");
}

/** bundle.xml and its job.properties, beside a plain coordinator at hdfs://nn/apps/example/coordinator.xml. */
export function bundle(body: string): Example {
  const text = `<bundle-app xmlns="uri:oozie:bundle:0.2" name="example">\n${dedent(body)}\n</bundle-app>\n`;
  return shownAs("bundle.xml", body, { ...coordinator().files, "bundle.xml": text, ...job("bundle", "bundle.xml") });
}

function job(kind: string, name: string): Record<string, string> {
  return { "job.properties": `oozie.${kind}.application.path=${APP}/${name}\n` };
}

function shownAs(name: string, text: string, files: Example["files"]): Example {
  return { files, shown: text ? [{ file: name, text: dedent(text) }] : [] };
}

function section(tag: string, children: string | undefined): string {
  return children === undefined ? "" : `<${tag}>\n${dedent(children).replace(/^/gm, "  ")}\n</${tag}>`;
}

function attributesOf(attributes: object): string {
  return Object.entries(attributes)
    .map(([name, value]) => `${name}="${value}"`)
    .join(" ");
}

/** A text that starts on the line after its backtick loses the indentation of that line. */
function dedent(text: string): string {
  const indent = /^\n( *)/.exec(text)?.[1];
  return indent === undefined ? text : text.replaceAll(`\n${indent}`, "\n").replace(/^\n|\n *$/g, "");
}
