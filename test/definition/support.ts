import { Site } from "../../src/config/site.ts";
import { parseDefinition } from "../../src/definition/parse.ts";
import { checkWorkflow } from "../../src/definition/workflow-checks.ts";
import { Source } from "../../src/diagnostics/source.ts";

export const parse = (xml) => parseDefinition(new Source("/app/definition.xml", xml));
export const underCaret = ({ span }) => span.source.text.slice(span.start, span.end);

export const workflow = (nodes, { version = "1.0", head = "", start = "a" } = {}) =>
  `<workflow-app xmlns="uri:oozie:workflow:${version}" name="w">${head}<start to="${start}"/>
${nodes}<kill name="fail"><message>failed</message></kill><end name="end"/></workflow-app>`;

export const action = (name, ok, error = "fail", body = "<fs/>") =>
  `<action name="${name}">${body}<ok to="${ok}"/><error to="${error}"/></action>\n`;
export const fork = (name, ...paths) =>
  `<fork name="${name}">${paths.map((path) => `<path start="${path}"/>`).join("")}</fork>\n`;
export const join = (name, to) => `<join name="${name}" to="${to}"/>\n`;
export const decision = (name, one, other) =>
  `<decision name="${name}"><switch><case to="${one}">\${x}</case><default to="${other}"/></switch></decision>\n`;

export function submit(xml, properties = undefined, site = {}) {
  const { definition, diagnostics } = parse(xml);
  const given = properties && new Map(Object.entries(properties));
  return [...diagnostics, ...checkWorkflow(definition, given, new Site(site))];
}

export const COORDINATOR = `<coordinator-app xmlns="uri:oozie:coordinator:0.5" name="c" frequency="60"
    start="2026-01-01T00:00Z" end="2026-01-02T00:00Z" timezone="UTC">
  <parameters><property><name>root</name></property><property><name>queue</name><value> low </value></property></parameters>
  <controls><timeout> 10 </timeout></controls>
  <datasets><include>more.xml</include>
    <dataset name="d" frequency="60" initial-instance="2026-01-01T00:00Z" timezone="UTC">
      <uri-template>/d</uri-template><done-flag/></dataset></datasets>
  <input-events><data-in name="in" dataset="d"><start-instance>s</start-instance><end-instance>e</end-instance></data-in></input-events>
  <output-events><data-out name="out" dataset="d" nocleanup="true"><instance>i</instance></data-out></output-events>
  <action><workflow><app-path>/wf</app-path>
    <configuration><property><name>k</name><value> v </value></property></configuration></workflow></action>
</coordinator-app>`;

export const BUNDLE = `<bundle-app xmlns="uri:oozie:bundle:0.2" name="b">
  <controls><kick-off-time>2026-01-01T00:00Z</kick-off-time></controls>
  <coordinator name="c" critical="true"><app-path>/c</app-path></coordinator>
</bundle-app>`;
