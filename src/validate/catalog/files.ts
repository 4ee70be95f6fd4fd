// Files that cannot be read, or found.
import {
  action,
  coordinator,
  type Example,
  file,
  hidden,
  properties,
  type RuleDoc,
  together,
  workflow,
} from "./rule.ts";

const withProperties = (lines: string): Example => together(hidden(action()), properties(lines));
const job = (lines: string, app: Example = workflow("")): Example => {
  const { files, shown } = properties(lines);
  return { files: { ...app.files, ...files }, shown };
};
const onLocalDisk = (app: Example): Example => ({
  ...job("oozie.wf.application.path=workflow.xml", app),
  shown: app.shown,
});
const calling = (appPath: string): Example => coordinator({ appPath });
const emptyWorkflow =
  '<workflow-app xmlns="uri:oozie:workflow:1.0" name="empty">\n  <start to="end"/>\n  <end name="end"/>\n</workflow-app>';

export const FILE_RULES: readonly RuleDoc[] = [
  {
    name: "xml-syntax",
    severity: "error",
    summary: "A file is not well-formed XML",
    explanation:
      "Nothing else in the file can be checked until this is fixed. In text and attributes, write `&` as `&amp;` and `<` as `&lt;`. Oozie also refuses any DOCTYPE.",
    bad: action('<fs><mkdir path="hdfs://nn/data/r&d/out"/></fs>'),
    good: action('<fs><mkdir path="hdfs://nn/data/r&amp;d/out"/></fs>'),
  },
  {
    name: "schema",
    severity: "error",
    summary: "A definition breaks Oozie's XML schema",
    explanation:
      "An element or attribute is unknown, missing, out of order, or newer than the version in `xmlns`. This rule reports what Oozie's XSDs reject, and nothing else.",
    bad: action('<fs><mkdir dir="hdfs://nn/data/example/out"/></fs>'),
    good: action('<fs><mkdir path="hdfs://nn/data/example/out"/></fs>'),
  },
  {
    name: "encoding",
    severity: "error",
    summary: "A value is not UTF-8",
    explanation:
      "Read as UTF-8, a value that was saved in another encoding names the wrong thing. Save the file as UTF-8. Comments may hold any bytes.",
    bad: withProperties("inputDir=hdfs://nn/data/caf\uFFFD"),
    good: withProperties("inputDir=hdfs://nn/data/café"),
  },
  {
    name: "byte-order-mark",
    severity: "warning",
    summary: "A file starts with a byte order mark",
    explanation:
      "Some Windows editors add this invisible character. Apache Oozie takes it as part of the first property's name, or as text before the XML. Save the file as UTF-8 without a BOM.",
    bad: job("\uFEFFqueue=etl\noozie.wf.application.path=hdfs://nn/apps/example"),
    good: job("queue=etl\noozie.wf.application.path=hdfs://nn/apps/example"),
  },
  {
    name: "configuration-syntax",
    severity: "error",
    summary: "A job configuration is malformed",
    explanation:
      "In a .properties file, `\\u` must be followed by four hexadecimal digits, so a backslash is written twice. An XML configuration must start with `<configuration>`.",
    bad: withProperties("share=C:\\users\\etl"),
    good: withProperties("share=C:\\\\users\\\\etl"),
  },
  {
    name: "circular-property",
    severity: "error",
    summary: "A property's value leads back to itself",
    explanation:
      "Properties are substituted after all are read, so one cannot extend an earlier value of the same name. Oozie gives up after 20 substitutions in one value, with or without a circle.",
    bad: withProperties("dataDir=${dataDir}/daily"),
    good: withProperties("baseDir=hdfs://nn/data\ndataDir=${baseDir}/daily"),
  },
  {
    name: "application-path",
    severity: "error",
    summary: "A job has no application path, or two",
    explanation:
      "A job sets exactly one of `oozie.wf.application.path`, `oozie.coord.application.path` and `oozie.bundle.application.path`. Pass any other path in a property of your own. A `job.properties` with none may get it from `-D`, so `validate` gives only a warning there, unless a name is misspelt.",
    bad: job(
      "oozie.coord.application.path=hdfs://nn/apps/example\noozie.wf.application.path=hdfs://nn/apps/example",
      coordinator(),
    ),
    good: job(
      "oozie.coord.application.path=hdfs://nn/apps/example\nworkflowPath=hdfs://nn/apps/example",
      coordinator(),
    ),
  },
  {
    name: "disallowed-property",
    severity: "error",
    summary: "A property is one that Oozie reserves",
    explanation:
      "A job runs as the user who submits it, so a coordinator, a bundle or config-default.xml cannot set `user.name` to another. The names of constants, such as `DAYS` and `KB`, are reserved too.",
    bad: withProperties("DAYS=7"),
    good: withProperties("retentionDays=7"),
  },
  {
    name: "missing-file",
    severity: "error",
    summary: "A definition or an included file does not exist",
    explanation:
      "The path lies in a part of the cluster that is known to come from this checkout, and the checkout has no such file. `--verbose` shows how paths were matched, and `--map` corrects that.",
    bad: calling("hdfs://nn/apps/example/workflows.xml"),
    good: calling("hdfs://nn/apps/example/workflow.xml"),
  },
  {
    name: "not-checked",
    severity: "info",
    summary: "A file that an application needs was not found in the checkout",
    explanation:
      "It may be deployed from elsewhere, so this is no error, but nothing in it was checked. If it is in the checkout, say where with `--map PREFIX=FOLDER` or `map` in oozie.config.json.",
    bad: together(calling("hdfs://nn/shared/cleanup"), hidden(file("tools/workflow.xml", emptyWorkflow))),
    good: together(
      calling("hdfs://nn/shared/cleanup"),
      hidden(file("tools/workflow.xml", emptyWorkflow)),
      file("oozie.config.json", '{ "map": { "hdfs://nn/shared/cleanup": "tools" } }'),
    ),
  },
  {
    name: "wrong-definition",
    severity: "error",
    summary: "A path leads to the wrong kind of file",
    explanation:
      "A coordinator runs a workflow and includes datasets, a bundle runs coordinators, and each application path property takes its own kind.",
    bad: calling("hdfs://nn/apps/example/coordinator.xml"),
    good: calling("hdfs://nn/apps/example/workflow.xml"),
  },
  {
    name: "not-a-definition",
    severity: "error",
    summary: "A file holds only a part of a definition",
    explanation:
      "An action or an SLA passes its own schema, but Oozie cannot run it by itself or include it. Put it inside a `<workflow-app>` or a `<coordinator-app>`.",
    bad: together(
      hidden(action()),
      file("workflow.xml", '<shell xmlns="uri:oozie:shell-action:1.0"><exec>date</exec></shell>'),
    ),
    good: together(hidden(action()), file("workflow.xml", emptyWorkflow)),
  },
  {
    name: "no-address",
    severity: "error",
    foundBy: "run",
    summary: "A run needs HDFS, and its address is not known",
    explanation:
      "Only `oozie run` reports this. Give the NameNode's web address with `--webhdfs URL`, with `webhdfs` in oozie.config.json or in the hdfs-site.xml of `HADOOP_CONF_DIR`. To run with no cluster, use `--local DIR` or local paths.",
    bad: job("oozie.wf.application.path=hdfs://nn/apps/example/workflow.xml"),
    good: job("oozie.wf.application.path=workflow.xml"),
  },
  {
    name: "not-runnable",
    severity: "error",
    foundBy: "run",
    summary: "A run needs an action or a dataset that the embedded engine cannot handle",
    explanation:
      "Only `oozie run` reports this, before anything starts. The definition is valid, and `validate` and `dryrun` handle it. Skip the action with `--stub`. In place of an HCatalog dataset, wait for the partition's folder.",
    bad: onLocalDisk(
      action('<ssh xmlns="uri:oozie:ssh-action:0.2"><host>etl@edge.invalid</host><command>date</command></ssh>'),
    ),
    good: onLocalDisk(action('<shell xmlns="uri:oozie:shell-action:1.0"><exec>date</exec></shell>')),
  },
  {
    name: "settings",
    severity: "error",
    summary: "oozie.config.json or a scenario has a mistake",
    explanation:
      "It is not JSON, or has an unknown key or a bad value. Nothing is checked until it is fixed, and this rule cannot be turned off.",
    bad: together(hidden(action()), file("oozie.config.json", '{ "rules": { "not-checked": "ignore" } }')),
    good: together(hidden(action()), file("oozie.config.json", '{ "rules": { "not-checked": "off" } }')),
  },
  {
    name: "unknown-rule",
    severity: "warning",
    summary: "The settings or a comment name a rule that does not exist",
    explanation:
      "The level or the `oozie-ignore` comment has no effect. A comment must name the rules that it silences.",
    bad: together(hidden(action()), file("oozie.config.json", '{ "rules": { "notchecked": "off" } }')),
    good: together(hidden(action()), file("oozie.config.json", '{ "rules": { "not-checked": "off" } }')),
  },
];
