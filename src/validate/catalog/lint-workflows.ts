// A workflow's paths and actions, and the properties in any definition.
import { launched, property, shell } from "./lint-parts.ts";
import {
  action,
  coordinator,
  type Example,
  file,
  hidden,
  node,
  properties,
  type RuleDoc,
  together,
  workflow,
} from "./rule.ts";

const nodes = (...all: string[]): Example => workflow(all.join("\n"));
const failingTo = (target: string, written: string): string =>
  written.replace('<error to="fail"/>', `<error to="${target}"/>`);
const ALERT = node(
  "alert",
  "fail",
  '<email xmlns="uri:oozie:email-action:0.2"><to>ops@example.com</to><subject>Failed</subject><body/></email>',
);
const alerting = (target: string): Example =>
  nodes(failingTo("alert", node("load", "publish")), failingTo(target, node("publish", "end")), ALERT);
const counting = (...more: string[]): Example =>
  nodes(
    node("count", "mark", shell("<exec>count</exec>", ...more)),
    node("mark", "end", `<fs><mkdir path="hdfs://nn/counts/\${wf:actionData('count')['rows']}"/></fs>`),
  );
const withAttribute = (attribute: string, body?: string): string =>
  node("load", "end", body).replace(">", ` ${attribute}>`);
const withCredential = (name: string): Example =>
  nodes('<credentials><credential name="hive-login" type="hive2"/></credentials>', withAttribute(`cred="${name}"`));
const sqoop = (...lines: string[]): Example =>
  action(
    launched("sqoop", ["<resource-manager>rm:8032</resource-manager>", "<name-node>hdfs://nn</name-node>", ...lines]),
  );
const configured = (...entries: string[]): Example => coordinator({ configuration: entries.join("\n") });
const job = (lines: string): Example => together(hidden(action()), properties(lines));
const making = (path: string): Example =>
  action(`<fs>\n  <name-node>hdfs://nn</name-node>\n  <mkdir path="${path}"/>\n</fs>`);
const choosing = (team: string): Example =>
  together(
    nodes(
      `<decision name="check"><switch><case to="end">\${fs:exists(folder)}</case><default to="fail"/></switch></decision>`,
    ),
    properties(`folder=hdfs://nn/data/${team}`),
  );

export const WORKFLOW_LINT_RULES: readonly RuleDoc[] = [
  {
    name: "unreachable-node",
    severity: "warning",
    summary: "No path from the start leads to a node",
    explanation:
      "Oozie accepts it and never runs it. Usually a step was added, and the transition before it still leads past it. A dead branch is reported at its first node.",
    bad: nodes(node("load", "end"), node("publish", "end")),
    good: nodes(node("load", "publish"), node("publish", "end")),
  },
  {
    name: "dangling-transition",
    severity: "warning",
    summary: "An unreachable node leads to a node that does not exist",
    explanation:
      "Oozie checks only the nodes that it can reach, so it refuses the workflow on the day that this node is connected.",
    bad: nodes(node("load", "end"), node("publish", "done")),
    good: nodes(node("load", "publish"), node("publish", "end")),
  },
  {
    name: "error-to-end",
    severity: "warning",
    summary: "An error transition leads straight to the end node",
    explanation:
      "The workflow ends as SUCCEEDED, so no one is told and no rerun picks it up. A last mail or clean-up whose two transitions both lead to the end is not reported.",
    bad: nodes(failingTo("end", node("load", "end"))),
    good: nodes(node("load", "end")),
  },
  {
    name: "bypassed-alert",
    severity: "warning",
    summary: "An error transition passes by the alert that the other actions use",
    explanation:
      "When this one action fails, no mail goes out. An alert is an email action, or an action with a word such as mail, alert or notify in its name or program. At least half of the actions must use it. A comment about the alert, beside the transition, marks it as meant.",
    bad: alerting("fail"),
    good: alerting("alert"),
  },
  {
    name: "empty-action-data",
    severity: "warning",
    summary: "wf:actionData names a node that has no data",
    explanation:
      "For a node that is missing, has not run yet or captures no output, every key is empty, and no error is raised. A path made from one then names its parent folder.",
    bad: counting(),
    good: counting("<capture-output/>"),
  },
  {
    name: "unknown-credential",
    severity: "warning",
    summary: "An action's cred names no credential",
    explanation:
      "Apache Oozie fails the action with JA021, or, if the workflow declares no credentials at all, runs it without one.",
    bad: withCredential("hive_login"),
    good: withCredential("hive-login"),
  },
  {
    name: "ineffective-retry",
    severity: "warning",
    summary: "retry-max does not cover the action's likely failure",
    explanation:
      "Only the error codes in `oozie.service.LiteWorkflowStoreService.user.retry.error.code` and its `.ext` are retried. By default that leaves out a shell, Hive, Pig or Sqoop program that exits with a failure, a failed sub-workflow and mail. A workflow gets one finding for each code.",
    bad: nodes(withAttribute('retry-max="3"', shell("<exec>load</exec>"))),
    good: together(
      nodes(withAttribute('retry-max="3"', shell("<exec>load</exec>"))),
      file(
        "oozie.config.json",
        '{ "site": { "oozie.service.LiteWorkflowStoreService.user.retry.error.code.ext": "ALL" } }',
      ),
    ),
  },
  {
    name: "retry-above-cap",
    severity: "warning",
    summary: "retry-max is above the site's limit",
    explanation: "Oozie lowers it to `oozie.service.LiteWorkflowStoreService.user.retry.max`, which is 3 by default.",
    bad: nodes(withAttribute('retry-max="10"')),
    good: nodes(withAttribute('retry-max="3"')),
  },
  {
    name: "retry-value",
    severity: "error",
    summary: "retry-max or retry-interval is not a whole number",
    explanation: "The job fails when it gets to the action. The interval is in minutes and takes no unit.",
    bad: nodes(withAttribute('retry-max="3" retry-interval="5m"')),
    good: nodes(withAttribute('retry-max="3" retry-interval="5"')),
  },
  {
    name: "sqoop-quotes",
    severity: "warning",
    summary: "A Sqoop command holds quotes",
    explanation:
      "No shell reads `<command>`: Oozie splits it at every space and passes the quotes on, unless `oozie.action.sqoop.shellsplitter` is true.",
    bad: sqoop('<command>import --table orders --where "id > 100"</command>'),
    good: sqoop(...["import", "--table", "orders", "--where", "id > 100"].map((word) => `<arg>${word}</arg>`)),
  },
  {
    name: "secret-in-file",
    severity: "warning",
    summary: "A password or key is written in a file",
    explanation:
      "Everyone who can read the repository has it. The rule looks at properties with names such as password, secret or token, at `--password` and `<password>`, and at passwords in URLs. It passes over placeholders such as `changeme`. Every finding shows such values as stars.",
    bad: job("db.password=correct-horse"),
    good: job("db.password.file=/user/etl/db.password"),
  },
  {
    name: "duplicate-property",
    severity: "warning",
    summary: "A configuration or a list of parameters has a name twice",
    explanation: "Only one of them counts. Often the second is a copy whose name was meant to change.",
    bad: configured(property("source", "/data/a"), property("source", "/data/b")),
    good: configured(property("source", "/data/a"), property("target", "/data/b")),
  },
  {
    name: "expression-as-name",
    severity: "warning",
    summary: "A property's name is an expression",
    explanation:
      "`<name>${queue}</name>` names the property after the value of `queue`, and in `<parameters>` it is not evaluated at all. A name put together from parts, or a variable such as `output_key`, is taken to be meant.",
    bad: together(configured(property("${queue}", "${queue}")), hidden(properties("queue=etl"))),
    good: together(configured(property("queue", "${queue}")), hidden(properties("queue=etl"))),
  },
  {
    name: "fs-path-without-host",
    severity: "warning",
    summary: "An fs path has a scheme and no host",
    explanation:
      "When an `<fs>` action has a name node, Apache Oozie puts it in front of a path such as `file:///tmp/x` or `hdfs:///x`, scheme and all. Here the path is used as written.",
    bad: making("hdfs:///data/example/out"),
    good: making("/data/example/out"),
  },
  {
    name: "escaped-ampersand",
    severity: "info",
    summary: "Apache Oozie would change an ampersand in a property",
    explanation:
      "Apache Oozie turns `&` in a property into `&amp;`, and turns it back only in an action's own text. Functions, decisions and kill messages get the longer form. Here the text stays as written.",
    bad: choosing("r&d"),
    good: choosing("research"),
  },
];
