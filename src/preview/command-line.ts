import { elementsOf, fieldOf, fieldsOf } from "../actions/fields.ts";
import type { ActionElement } from "../app/action-element.ts";
import { javaTrim } from "../diagnostics/text.ts";

/** The flag before each value of a field. */
function flagged(action: ActionElement, field: string, flag: string): string[] {
  return fieldsOf(action, field).flatMap((value) => [flag, value]);
}

function words(action: ActionElement, field: string): string[] {
  return fieldsOf(action, field).flatMap((text) => text.match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? []);
}

function hiveScript(action: ActionElement): string[] {
  return [
    ...flagged(action, "script", "-f"),
    ...flagged(action, "query", "-e"),
    ...flagged(action, "param", "--hivevar"),
    ...fieldsOf(action, "argument"),
  ];
}

const COMMANDS = new Map<string, (action: ActionElement) => string[]>(
  Object.entries({
    shell: (action: ActionElement) => [fieldOf(action, "exec"), ...fieldsOf(action, "argument")],
    // The remote shell splits <args> at spaces, and <arg> keeps them.
    ssh: (action: ActionElement) => [
      "ssh",
      ...fieldsOf(action, "host"),
      ...fieldsOf(action, "command"),
      ...words(action, "args"),
      ...fieldsOf(action, "arg"),
    ],
    java: (action: ActionElement) => [
      "java",
      ...words(action, "java-opts"),
      ...["java-opt", "main-class", "arg"].flatMap((field) => fieldsOf(action, field)),
    ],
    spark: (action: ActionElement) => [
      "spark-submit",
      ...flagged(action, "master", "--master"),
      ...flagged(action, "mode", "--deploy-mode"),
      ...flagged(action, "name", "--name"),
      ...flagged(action, "class", "--class"),
      ...words(action, "spark-opts").map((word) => word.replaceAll('"', "")),
      fieldOf(action, "jar"),
      ...fieldsOf(action, "arg"),
    ],
    hive: (action: ActionElement) => ["hive", ...hiveScript(action)],
    hive2: (action: ActionElement) => ["beeline", ...flagged(action, "jdbc-url", "-u"), ...hiveScript(action)],
    pig: (action: ActionElement) => [
      "pig",
      ...flagged(action, "script", "-file"),
      ...flagged(action, "param", "-param"),
      ...fieldsOf(action, "argument"),
    ],
    // Oozie splits <command> at every space, whatever the quotes.
    sqoop: (action: ActionElement) => [
      "sqoop",
      ...(fieldOf(action, "command").match(/\S+/g) ?? []),
      ...fieldsOf(action, "arg"),
    ],
    distcp: (action: ActionElement) => ["hadoop", "distcp", ...fieldsOf(action, "arg")],
  }),
);

/** What the types with no program of their own are summed up by. */
const TELLING_FIELDS = [
  "to",
  "cc",
  "bcc",
  "subject",
  "body",
  "attachment",
  "app-path",
  "git-uri",
  "branch",
  "destination-uri",
  "config-class",
];

/** The program and its arguments, for the types of action that run one. */
export function commandLine(action: ActionElement): string[] | undefined {
  return COMMANDS.get(action.name)?.(action);
}

/** What else the action does, one step or field a line, beginning with its `<prepare>`. */
export function stepsOf(action: ActionElement): string[] {
  const holders = action.name === "fs" ? [action] : elementsOf(action, "prepare");
  const commands = holders
    .flatMap(({ children }) => children)
    .filter(({ attributes }) => Object.keys(attributes).length > 0)
    .map(({ name, children, attributes: { source, target, path, ...others } }) => {
      const settings = Object.entries(others).map(([key, value]) => `${key}=${value}`);
      return [name, source ?? path, target, ...settings, ...children.map((flag) => flag.name)]
        .filter(Boolean)
        .join(" ");
    });
  const fields = action.children.filter(({ name }) => TELLING_FIELDS.includes(name) || name === "env-var");
  return [...commands, ...fields.map(({ name, text }) => `${name} ${javaTrim(text)}`)];
}
