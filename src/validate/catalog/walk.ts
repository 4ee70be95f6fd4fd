// The rules that follow properties from a job's configuration to where they are used.
import { action, type Example, file, hidden, properties, type RuleDoc, together } from "./rule.ts";

const mkdir = (path: string): Example => action(`<fs><mkdir path="${path}"/></fs>`);
const setting = (lines: string): Example => together(hidden(mkdir("${output}")), properties(lines));
const shell = (files: string): Example =>
  together(
    action(`
      <shell xmlns="uri:oozie:shell-action:1.0">
        <resource-manager>yarn:8032</resource-manager>
        <name-node>hdfs://nn</name-node>
        <exec>load.sh</exec>
        ${files}
      </shell>`),
    hidden(file("load.sh", "true")),
    hidden(file("tables.json", "[]")),
  );

export const WALK_RULES: readonly RuleDoc[] = [
  {
    name: "dotted-name",
    severity: "error",
    summary: "A name with a dot or a hyphen is used as a variable",
    explanation:
      "In a definition, a dot reads from a map and a hyphen subtracts. Read such a property with `wf:conf` or `coord:conf`, or rename it. Where the properties are unknown a hyphen may really be a minus, so that is a warning.",
    bad: together(mkdir("${output.dir}"), properties("output.dir=hdfs://nn/data/out")),
    good: together(mkdir("${wf:conf('output.dir')}"), properties("output.dir=hdfs://nn/data/out")),
  },
  {
    name: "build-placeholder",
    severity: "error",
    summary: "A definition holds placeholders that a build fills in",
    explanation:
      "Oozie fails on `${project.version}`, `#START#` or `@queue@` unless a build replaces them first. Validate the build's output, or turn this rule off for the templates. A file gets one finding, however many placeholders it holds.",
    bad: mkdir("hdfs://nn/data/${project.version}/out"),
    good: mkdir("hdfs://nn/data/2.1.0/out"),
  },
  {
    name: "unresolved-reference",
    severity: "warning",
    summary: "A property that is used still holds a `${...}`",
    explanation:
      "In a property's value, `${name}` is replaced only if another property has that name, and expressions are not evaluated. Otherwise Oozie passes the text on as it stands, into a path or an argument.",
    bad: setting("output=${root}/out"),
    good: setting("root=hdfs://nn/data\noutput=${root}/out"),
  },
  {
    name: "invisible-character",
    severity: "warning",
    summary: "A property holds a character that cannot be seen",
    explanation:
      "No-break and zero-width spaces come along when text is pasted from a web page or a chat. Oozie does not trim them, so the job reads or writes a path that only looks right. The bad example ends in a no-break space.",
    bad: setting("output=hdfs://nn/data/out\u00A0"),
    good: setting("output=hdfs://nn/data/out"),
  },
  {
    name: "trailing-space",
    severity: "warning",
    summary: "A property's value ends in a space",
    explanation:
      "Oozie trims a value, but a script or a build that reads the same file does not. After a backslash the space does harm in Oozie too: the next line is no longer joined. The bad example has a space after its backslash.",
    bad: setting("output=hdfs://nn/data/\\ \n  out"),
    good: setting("output=hdfs://nn/data/\\\n  out"),
  },
  {
    name: "quoted-value",
    severity: "warning",
    summary: "A property's value is in quotes",
    explanation: "A properties file has no quoting, so the quotes reach the action as part of the value.",
    bad: setting('output="hdfs://nn/data/out"'),
    good: setting("output=hdfs://nn/data/out"),
  },
  {
    name: "property-set-twice",
    severity: "warning",
    summary: "A job configuration gives one property two values",
    explanation: "The last one wins, so a change to the first does nothing.",
    bad: setting("output=hdfs://nn/data/out\noutput=hdfs://nn/tmp/out"),
    good: setting("output=hdfs://nn/data/out"),
  },
  {
    name: "missing-script",
    severity: "warning",
    summary: "An action names a script that is not in the checkout",
    explanation:
      "The action fails unless the build or the deploy adds the file. A script is looked for only if the checked folder holds some file with the same extension.",
    bad: shell("<file>lod.sh#load.sh</file>"),
    good: shell("<file>load.sh</file>"),
  },
  {
    name: "missing-resource",
    severity: "info",
    summary: "An action names a jar, an archive or another file that is not beside the workflow",
    explanation:
      "A deploy often adds such files. One is looked for only if its path is relative and the checked folder holds some file with the same extension.",
    bad: shell("<file>load.sh</file><file>table.json</file>"),
    good: shell("<file>load.sh</file><file>tables.json</file>"),
  },
];
