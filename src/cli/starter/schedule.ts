// The coordinators and the bundle of the starters.

export interface DailyJob {
  readonly name: string;
  /** What `<datasets>` holds. */
  readonly datasets: string;
  readonly input?: { readonly dataset: string; readonly instance: number; readonly comment: string };
  readonly output: string;
}

export function datasetXml(name: string, indent: string): string {
  return `<dataset name="${name}" frequency="\${coord:days(1)}" initial-instance="\${firstDay}" timezone="UTC">
  <uri-template>\${dataDir}/${name}/\${YEAR}-\${MONTH}-\${DAY}</uri-template>
  <!-- A day is there once this file is in its folder. -->
  <done-flag>_SUCCESS</done-flag>
</dataset>`.replace(/^/gm, indent);
}

export function coordinatorXml({ name, datasets, input, output }: DailyJob): string {
  const inputEvents =
    input &&
    `
  <input-events>
    <!-- ${input.comment} -->
    <data-in name="input" dataset="${input.dataset}">
      <instance>\${coord:current(${input.instance})}</instance>
    </data-in>
  </input-events>
`;
  const properties = [
    property("day", "coord:formatTime(coord:nominalTime(), 'yyyy-MM-dd')"),
    ...(input ? [property("inputDir", "coord:dataIn('input')")] : []),
    property("outputDir", "coord:dataOut('output')"),
  ];
  return `<coordinator-app xmlns="uri:oozie:coordinator:0.5" name="${name}"
                 frequency="\${coord:days(1)}" start="\${start}" end="\${end}" timezone="UTC">
  <controls>
    <!-- Minutes to wait for late data: a week. By default a day is dropped after two hours. -->
    <timeout>10080</timeout>
    <concurrency>1</concurrency>
  </controls>

  <datasets>
${datasets}
  </datasets>
${inputEvents ?? ""}
  <output-events>
    <data-out name="output" dataset="${output}">
      <instance>\${coord:current(0)}</instance>
    </data-out>
  </output-events>

  <action>
    <workflow>
      <app-path>\${appDir}/workflow.xml</app-path>
      <configuration>
${properties.join("\n")}
      </configuration>
    </workflow>
  </action>
</coordinator-app>
`;
}

export function bundleXml(name: string, coordinators: readonly string[]): string {
  const members = coordinators.map(
    (coordinator) => `  <coordinator name="${coordinator}">
    <app-path>\${appDir}/${coordinator}-coordinator.xml</app-path>
  </coordinator>\n`,
  );
  return `<bundle-app xmlns="uri:oozie:bundle:0.2" name="${name}">\n${members.join("")}</bundle-app>\n`;
}

function property(name: string, expression: string): string {
  return `        <property>
          <name>${name}</name>
          <value>\${${expression}}</value>
        </property>`;
}
