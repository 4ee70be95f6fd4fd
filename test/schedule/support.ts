import { Site } from "../../src/config/site.ts";
import { parseDefinition } from "../../src/definition/parse.ts";
import { InvalidInput } from "../../src/diagnostics/failures.ts";
import { Source } from "../../src/diagnostics/source.ts";
import { resolveSchedule } from "../../src/schedule/resolve.ts";

export const parse = (xml, path = "coordinator.xml") => parseDefinition(new Source(path, xml)).definition;
export const call = (text) => `\${coord:${text}}`;
export const instance = (text) => `<instance>${call(text)}</instance>`;
export const range = (from, to) =>
  `<start-instance>${call(from)}</start-instance><end-instance>${call(to)}</end-instance>`;
export const input = (name, instances, dataset = name) =>
  `<data-in name="${name}" dataset="${dataset}">${instances}</data-in>`;
export const output = (name, instances, dataset = name) =>
  `<data-out name="${name}" dataset="${dataset}">${instances}</data-out>`;

export function dataset(name, options = {}) {
  const { frequency = call("days(1)"), initial = "2021-01-01T00:00Z", zone = "UTC", flag = "" } = options;
  const template = options.template ?? `/${name}/\${MONTH}\${DAY}`;
  return `<dataset name="${name}" frequency="${frequency}" initial-instance="${initial}" timezone="${zone}">
    <uri-template>${template}</uri-template>${flag}</dataset>`;
}

export function configuration(values) {
  const properties = Object.entries(values).map(
    ([name, value]) => `<property><name>${name}</name><value>${value}</value></property>`,
  );
  return `<configuration>${properties.join("")}</configuration>`;
}

/** A daily coordinator from 10 January 2021 with the daily datasets a, b and c, but for what `parts` says. */
export function resolve(parts = {}) {
  const { frequency = call("days(1)"), start = "2021-01-10T00:00Z", end = "2031-01-01T00:00Z", zone = "UTC" } = parts;
  const { controls = "", datasets = ["a", "b", "c"].map((name) => dataset(name)).join(""), values = {} } = parts;
  const xml = `<coordinator-app xmlns="uri:oozie:coordinator:${parts.version ?? "0.5"}" name="daily" frequency="${frequency}"
      start="${start}" end="${end}" timezone="${zone}">
    <controls>${controls}</controls><datasets>${datasets}</datasets>
    <input-events>${parts.inputs ?? ""}</input-events>${parts.logic ? `<input-logic>${parts.logic}</input-logic>` : ""}
    <output-events>${parts.outputs ?? ""}</output-events>
    <action><workflow><app-path>/apps/daily</app-path>${configuration(values)}</workflow></action>
  </coordinator-app>`;
  const includes = (parts.includes ?? []).map((body, index) =>
    parse(`<datasets>${body}</datasets>`, `include-${index}.xml`),
  );
  const properties = new Map(Object.entries({ "user.name": "etl", ...parts.properties }));
  return resolveSchedule(parse(xml), includes, properties, new Site(parts.site));
}

export function scheduleOf(parts) {
  const { schedule, diagnostics } = resolve(parts);
  if (!schedule) throw new InvalidInput(diagnostics);
  return schedule;
}

export function firstPlan(parts, actualTime = Date.UTC(2021, 0, 20, 12)) {
  const schedule = scheduleOf(parts);
  return schedule.plan(schedule.firstSlot(), { actualTime, actionId: "job@1" });
}

/** Each finding as its rule, Oozie's code and the text under its caret. */
export function outline(diagnostics) {
  return diagnostics.map(
    ({ rule, oozieCode, span }) => `${rule} ${oozieCode} ${span.source.text.slice(span.start, span.end)}`,
  );
}
