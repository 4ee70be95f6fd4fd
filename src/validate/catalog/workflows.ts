// What Oozie refuses in a workflow, beyond its schema.
import { action, type Example, file, hidden, node, properties, type RuleDoc, together, workflow } from "./rule.ts";

const parameter = (name: string): Example =>
  workflow(`<parameters>\n  <property><name>${name}</name></property>\n</parameters>\n`);
const steps = (...nodes: string[]): Example => workflow(nodes.join("\n"));
const step = (name: string, next: string): string => node(name, next, "<fs/>");
const forked = (afterSecond: string): Example =>
  steps(
    '<fork name="both"><path start="a"/><path start="b"/></fork>',
    step("a", "joined"),
    step("b", afterSecond),
    '<join name="joined" to="end"/>',
  );
const named = (name: string): Example =>
  together(
    hidden(action()),
    file(
      "workflow.xml",
      `<workflow-app xmlns="uri:oozie:workflow:1.0" name="${name}">\n  <start to="end"/>\n  <end name="end"/>\n</workflow-app>`,
    ),
  );
const shell = (addresses: string): Example =>
  action(`<shell xmlns="uri:oozie:shell-action:1.0">\n${addresses}  <exec>date</exec>\n</shell>`);
const limitedTo = (bytes: number): Example =>
  together(
    hidden(action()),
    file(
      "oozie.config.json",
      `{ "site": { "oozie.service.WorkflowAppService.WorkflowDefinitionMaxLength": ${bytes} } }`,
    ),
  );

export const WORKFLOW_RULES: readonly RuleDoc[] = [
  {
    name: "missing-parameter",
    severity: "error",
    summary: "A required parameter is not set",
    explanation:
      "A property in `<parameters>` with no `<value>` must come from the job's properties, or from the bundle, coordinator or parent workflow that starts the application. An empty value counts as not set.",
    bad: together(parameter("inputDir"), properties("inputDir=")),
    good: together(parameter("inputDir"), properties("inputDir=hdfs://nn/data/in")),
  },
  {
    name: "unnamed-parameter",
    severity: "error",
    summary: "A parameter has an empty name",
    explanation: "Oozie refuses the job. Give the parameter a name, or remove it.",
    bad: parameter(""),
    good: together(parameter("inputDir"), properties("inputDir=hdfs://nn/data/in")),
  },
  {
    name: "unknown-transition",
    severity: "error",
    summary: "A transition goes to a node that does not exist",
    explanation:
      "Oozie refuses the job if the transition can be reached from the start, on an error path too. Names are case-sensitive.",
    bad: steps(step("load", "reprot"), step("report", "end")),
    good: steps(step("load", "report"), step("report", "end")),
  },
  {
    name: "cycle",
    severity: "error",
    summary: "A workflow loops",
    explanation:
      "No transition may lead back to an earlier node, or to its own. To try an action again, give it `retry-max`. To repeat, call a sub-workflow.",
    bad: steps(step("load", "report"), step("report", "load")),
    good: steps(step("load", "report"), step("report", "end")),
  },
  {
    name: "duplicate-node",
    severity: "error",
    summary: "Two nodes have the same name",
    explanation:
      "Oozie refuses the job, even if one of them cannot be reached. This usually comes of copying an action.",
    bad: steps(step("load", "report"), step("load", "end"), step("report", "end")),
    good: steps(step("load", "load-more"), step("load-more", "report"), step("report", "end")),
  },
  {
    name: "fork-join",
    severity: "error",
    summary: "A fork and its join do not pair up",
    explanation:
      "Every path of a fork must reach that fork's own join, or a kill node, and no node may be able to run twice. The finding shows the path that breaks this. `oozie.wf.validate.ForkJoin=false` turns the check off, here as in Oozie.",
    bad: forked("end"),
    good: forked("joined"),
  },
  {
    name: "node-name",
    severity: "error",
    summary: "A node's name is too long",
    explanation: "Oozie takes at most 128 characters.",
    bad: steps(step(`load${"-and-load".repeat(14)}`, "end")),
    good: steps(step("load", "end")),
  },
  {
    name: "empty-name",
    severity: "error",
    summary: "A workflow's name is empty",
    explanation: "The schema allows it, but Oozie refuses the job.",
    bad: named(""),
    good: named("nightly"),
  },
  {
    name: "unsupported-action",
    severity: "error",
    summary: "An action is of a type that Oozie cannot run",
    explanation:
      "The schema lets any element of another of Oozie's namespaces stand as an action, but Oozie refuses the job when it has no executor for it.",
    bad: action(
      '<info xmlns="uri:oozie:sla:0.2"><nominal-time>2026-01-01T00:00Z</nominal-time><should-end>60</should-end></info>',
    ),
    good: action(),
  },
  {
    name: "missing-address",
    severity: "warning",
    summary: "An action has no name node or no resource manager",
    explanation:
      "Apache Oozie refuses the job unless its server has a default. Give the address in the action or in `<global>`. If your server has `oozie.actions.default.name-node` and `oozie.actions.default.resource-manager`, put them under `site` in oozie.config.json.",
    bad: shell(""),
    good: shell("  <resource-manager>rm:8032</resource-manager>\n  <name-node>hdfs://nn</name-node>\n"),
  },
  {
    name: "definition-length",
    severity: "warning",
    summary: "A workflow is longer than the server takes",
    explanation:
      "By default Apache Oozie refuses a workflow of more than 100,000 bytes. Split it into sub-workflows, or raise the limit on the server and under `site` in oozie.config.json. The examples check one short workflow against two limits.",
    bad: limitedTo(100),
    good: limitedTo(100_000),
  },
];
