// Applications of any size, made afresh for each run.
export const NN = "hdfs://nn";
export const START = Date.parse("2015-01-01T00:00Z");

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index)).join("\n");
const instant = (time) => new Date(time).toISOString().replace(":00.000", "");
const property = (name, value) => `<property>\n  <name>${name}</name>\n  <value>${value}</value>\n</property>`;

export function workflow(first, nodes) {
  return `<workflow-app xmlns="uri:oozie:workflow:1.0" name="bench-wf">
<global><resource-manager>rm</resource-manager><name-node>${NN}</name-node></global>
<start to="${first}"/>
${nodes}
<kill name="fail"><message>\${wf:errorMessage(wf:lastErrorNode())}</message></kill>
<end name="end"/>
</workflow-app>`;
}

const action = (name, body, next) => `<action name="${name}">${body}<ok to="${next}"/><error to="fail"/></action>`;
const shell = (exec, rest = "") => `<shell xmlns="uri:oozie:shell-action:1.0"><exec>${exec}</exec>${rest}</shell>`;
const chain = (count, body) =>
  workflow(
    "n0",
    times(count, (index) => action(`n${index}`, body(index), index + 1 < count ? `n${index + 1}` : "end")),
  );

export const mkdirWorkflow = (root = NN) => chain(1, () => `<fs><mkdir path="${root}/out/made/\${hour}"/></fs>`);
export const shellChain = (count) => chain(count, () => shell("true"));

/** Forks of `width` paths, `depth` deep. */
export function nestedForks(width, depth) {
  const nodes = [];
  const add = (name, level, next) => {
    if (level === depth)
      return nodes.push(action(name, `<fs><mkdir path="${NN}/out/\${wf:id()}/${name}"/></fs>`, next));
    nodes.push(`<fork name="${name}">${times(width, (index) => `<path start="${name}-${index}"/>`)}</fork>`);
    for (let index = 0; index < width; index++) add(`${name}-${index}`, level + 1, `${name}-join`);
    nodes.push(`<join name="${name}-join" to="${next}"/>`);
  };
  add("f", 0, "end");
  return workflow("f", nodes.join("\n"));
}

export function coordinator({
  actions,
  minutes = 60,
  inputs = 0,
  feed = "feed",
  controls = "",
  appPath = "workflow.xml",
  more = "",
}) {
  const dataset = (
    name,
  ) => `<dataset name="${name.replace(/\W/g, "")}" frequency="${minutes}" initial-instance="2010-01-01T00:00Z" timezone="UTC">
  <uri-template>${NN}/data/${name}/year=\${YEAR}/month=\${MONTH}/day=\${DAY}/hour=\${HOUR}</uri-template></dataset>`;
  const events = `<datasets>${dataset(feed)}${dataset("made")}</datasets>
<input-events><data-in name="input" dataset="${feed.replace(/\W/g, "")}">
  <start-instance>\${coord:current(${1 - inputs})}</start-instance><end-instance>\${coord:current(0)}</end-instance>
</data-in></input-events>`;
  return `<coordinator-app xmlns="uri:oozie:coordinator:0.5" name="bench" frequency="${minutes}" timezone="UTC"
  start="${instant(START)}" end="${instant(START + actions * minutes * 60_000)}">
<controls>${controls}</controls>
${inputs > 0 ? events : ""}
<action><workflow><app-path>${appPath}</app-path><configuration>
${property("hour", "${coord:formatTime(coord:nominalTime(), 'yyyy-MM-dd-HH')}")}
${inputs > 0 ? property("input", "${coord:dataIn('input')}") : ""}
${more}
</configuration></workflow></action>
</coordinator-app>`;
}

export function flagOf(feed, hour) {
  const [, year, month, day, time] = /(\d+)-(\d+)-(\d+)T(\d+)/.exec(instant(START + hour * 3_600_000));
  return `/data/${feed}/year=${year}/month=${month}/day=${day}/hour=${time}/_SUCCESS`;
}

export function bundle(count) {
  const member = (index) =>
    `<coordinator name="c${index}"><app-path>coordinator.xml</app-path><configuration>${property("feed", `f${index}`)}</configuration></coordinator>`;
  return `<bundle-app xmlns="uri:oozie:bundle:0.2" name="bench-bundle">${times(count, member)}</bundle-app>`;
}

/** Each application has properties, a coordinator and a workflow, and calls one shared sub-workflow. */
export function repository(applications) {
  const files = {
    "oozie.config.json": "{}",
    "apps/shared/workflow.xml": chain(2, () => shell("notify", "<argument>${hour}</argument>")),
  };
  const argumentsOf = (step) =>
    times(12, (index) => `<argument>--option-${index}=\${setting${(step + index) % 30}}</argument>`);
  const call = `<sub-workflow><app-path>\${root}/shared</app-path><propagate-configuration/></sub-workflow>`;
  for (let app = 0; app < applications; app++) {
    const more = times(20, (index) =>
      property(
        `part${index}`,
        `\${coord:formatTime(coord:dateOffset(coord:nominalTime(), -${index}, 'DAY'), 'yyyy-MM-dd')}`,
      ),
    );
    files[`apps/a${app}/coordinator.xml`] = coordinator({
      actions: 9000,
      inputs: 24,
      feed: `f${app}`,
      controls: "<timeout>600</timeout>",
      appPath: `\${root}/a${app}`,
      more,
    });
    files[`apps/a${app}/workflow.xml`] = chain(14, (step) =>
      step === 13 ? call : shell(`step${app}`, argumentsOf(step)),
    );
    files[`apps/a${app}/job.properties`] =
      `root=${NN}/apps\noozie.coord.application.path=\${root}/a${app}\n${times(30, (index) => `setting${index}=\${root}/value/${app}/${index}`)}`;
  }
  return files;
}
