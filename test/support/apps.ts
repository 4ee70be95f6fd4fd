// Small definitions for the engine's tests.
export const NN = "hdfs://nn";

const attributesOf = (values) =>
  Object.entries(values)
    .map(([name, value]) => ` ${name}="${value}"`)
    .join("");
const configuration = (values) =>
  `<configuration>${Object.entries(values)
    .map(([name, value]) => `<property><name>${name}</name><value>${value}</value></property>`)
    .join("")}</configuration>`;

export function workflow(nodes, { before = "", name = "flow" } = {}) {
  const first = /name="([^"]+)"/.exec(nodes)[1];
  return `<workflow-app xmlns="uri:oozie:workflow:1.0" name="${name}">${before}<start to="${first}"/>${nodes}
    <kill name="fail"><message>failed at \${wf:lastErrorNode()}</message></kill><end name="end"/></workflow-app>`;
}

export function action(name, body, { ok = "end", error = "fail", ...attributes } = {}) {
  return `<action name="${name}"${attributesOf(attributes)}>${body}<ok to="${ok}"/><error to="${error}"/></action>`;
}

export function shell(exec, ...args) {
  const rest = args.map((each) => (each.startsWith("<") ? each : `<argument>${each}</argument>`)).join("");
  return `<shell xmlns="uri:oozie:shell-action:1.0"><resource-manager>rm</resource-manager><name-node>${NN}</name-node><exec>${exec}</exec>${rest}</shell>`;
}

export function subWorkflow(path, rest = "<propagate-configuration/>") {
  return `<sub-workflow><app-path>${path}</app-path>${rest}</sub-workflow>`;
}

export function fork(name, paths, join, to = "end") {
  return `<fork name="${name}">${paths.map((path) => `<path start="${path}"/>`).join("")}</fork><join name="${join}" to="${to}"/>`;
}

export function dataset(name, { frequency = "${coord:days(1)}", path = "${YEAR}-${MONTH}-${DAY}", flag } = {}) {
  const doneFlag = flag === undefined ? "" : `<done-flag>${flag}</done-flag>`;
  return `<dataset name="${name}" frequency="${frequency}" initial-instance="2025-01-01T00:00Z" timezone="UTC">
    <uri-template>${NN}/data/${name}/${path}</uri-template>${doneFlag}</dataset>`;
}

/** `inputs` and `outputs` map a dataset to a `coord:current` offset, or a pair of them. Each becomes a property. */
export function coordinator({
  controls = {},
  datasets,
  inputs = {},
  outputs = {},
  logic = "",
  properties = {},
  appPath = "workflow.xml",
  ...attributes
}) {
  const current = (offset) => (typeof offset === "string" ? offset : `\${coord:current(${offset})}`);
  const events = (kind, group, prefix) => {
    const each = Object.entries(group).map(([name, at]) => {
      const instances = Array.isArray(at)
        ? `<start-instance>${current(at[0])}</start-instance><end-instance>${current(at[1])}</end-instance>`
        : `<instance>${current(at)}</instance>`;
      return `<data-${kind} name="${prefix}${name}" dataset="${name}">${instances}</data-${kind}>`;
    });
    return each.length > 0 ? `<${kind}put-events>${each.join("")}</${kind}put-events>` : "";
  };
  const declared =
    datasets ?? [...new Set([...Object.keys(inputs), ...Object.keys(outputs)])].map((name) => dataset(name));
  const limits = ["timeout", "concurrency", "execution", "throttle"].filter((name) => name in controls);
  const passed = {
    day: "${coord:formatTime(coord:nominalTime(), 'MM-dd')}",
    ...(logic
      ? {}
      : Object.fromEntries(Object.keys(inputs).map((name) => [`in_${name}`, `\${coord:dataIn('${name}')}`]))),
    ...Object.fromEntries(Object.keys(outputs).map((name) => [`out_${name}`, `\${coord:dataOut('out_${name}')}`])),
    ...properties,
  };
  const head = {
    name: "daily",
    frequency: "${coord:days(1)}",
    start: "2026-03-01T00:00Z",
    end: "2026-03-04T00:00Z",
    timezone: "UTC",
    ...attributes,
  };
  return `<coordinator-app xmlns="uri:oozie:coordinator:0.5"${attributesOf(head)}>
    <controls>${limits.map((name) => `<${name}>${controls[name]}</${name}>`).join("")}</controls>
    ${declared.length > 0 ? `<datasets>${declared.join("")}</datasets>` : ""}
    ${events("in", inputs, "")}${logic && `<input-logic>${logic}</input-logic>`}${events("out", outputs, "out_")}
    <action><workflow><app-path>${appPath}</app-path>${configuration(passed)}</workflow></action></coordinator-app>`;
}

export function bundle(members, kickOff) {
  const each = Object.entries(members).map(
    ([name, attributes]) =>
      `<coordinator name="${name}"${attributesOf(attributes)}><app-path>${name}.xml</app-path></coordinator>`,
  );
  const controls = kickOff ? `<controls><kick-off-time>${kickOff}</kick-off-time></controls>` : "";
  return `<bundle-app xmlns="uri:oozie:bundle:0.2" name="all">${controls}${each.join("")}</bundle-app>`;
}
