import { join, relative } from "node:path";
import { loadSettings } from "../../src/config/settings.ts";
import { checkPaths } from "../../src/validate/check.ts";
import { folderWith } from "../support/files.ts";

export const APPS = "hdfs://nn/apps";

export const mkdir = (path) => `<fs><mkdir path="${path}"/></fs>`;
export const action = (name, body, ok = "end", error = "fail") =>
  `<action name="${name}">${body}<ok to="${ok}"/><error to="${error}"/></action>`;
export const configuration = (values) =>
  `<configuration>${Object.entries(values)
    .map(([name, value]) => `<property><name>${name}</name><value>${value}</value></property>`)
    .join("")}</configuration>`;
export const required = (...names) =>
  `<parameters>${names.map((name) => `<property><name>${name}</name></property>`).join("")}</parameters>`;
export const call = (path, more = "") => `<sub-workflow><app-path>${path}</app-path>${more}</sub-workflow>`;
export const job = (kind, path, lines = "") => `oozie.${kind}.application.path=${APPS}/${path}\n${lines}\n`;

export function workflow(nodes, before = "") {
  const first = /name="([^"]*)"/.exec(nodes)[1];
  return `<workflow-app xmlns="uri:oozie:workflow:1.0" name="w">${before}<start to="${first}"/>
${nodes}
<kill name="fail"><message>failed</message></kill><end name="end"/></workflow-app>`;
}

/** A workflow that makes one folder. */
export const making = (path, before = "") => workflow(action("make", mkdir(path)), before);

export function coordinator({ start = "2026-01-01T00:00Z", zone = "UTC", body = "", values = undefined } = {}) {
  return `<coordinator-app xmlns="uri:oozie:coordinator:0.5" name="c" frequency="\${coord:days(1)}"
start="${start}" end="2027-01-01T00:00Z" timezone="${zone}">${body}
<action><workflow><app-path>${APPS}/a</app-path>${values ? configuration(values) : ""}</workflow></action>
</coordinator-app>`;
}

export const dataset = (name, initial = "2025-01-01T00:00Z") =>
  `<dataset name="${name}" frequency="\${coord:days(1)}" initial-instance="${initial}" timezone="UTC">
<uri-template>hdfs://nn/data/${name}/\${YEAR}\${MONTH}\${DAY}</uri-template></dataset>`;

/** Checks a checkout with these files. Each finding has its file, and the text under its carets as `at`. */
export async function check(files, paths = ["."], options = {}) {
  const folder = folderWith({ ".git/": "", ...files });
  const local = (path) => relative(folder, path);
  const config = options.config && join(folder, options.config);
  const targets = paths.map((path) => join(folder, path));
  const checked = await checkPaths(targets, { ...options, config }, loadSettings(folder));
  const findings = checked.findings.map(({ span, entryPoints, ...finding }) => ({
    ...finding,
    file: local(span.source.path),
    at: span.source.text.slice(span.start, span.end),
    entryPoints: entryPoints.map(local),
  }));
  const brief = (severity) =>
    findings.filter((one) => one.severity === severity).map(({ rule, file, at }) => `${rule} ${file} ${at}`);
  return {
    findings,
    errors: brief("error"),
    warnings: brief("warning"),
    files: checked.files.map(({ path }) => local(path)),
  };
}
