// What `oozie init` writes. Each starter makes all the data that it waits for, so it runs on an empty file system.
import { APP_PATH_PROPERTY, defaultFileName } from "../../app/kinds.ts";
import type { JobKind } from "../../definition/model.ts";
import { bundleXml, coordinatorXml, datasetXml } from "./schedule.ts";
import { SCRIPT, workflowXml } from "./workflow.ts";

type Files = Record<string, string>;

const ONE_DAY = `day=2025-01-01
outputDir=\${dataDir}/\${day}`;

const THREE_DAYS = `# Three days. They are in the past, so they run at once.
start=2025-01-01T00:00Z
end=2025-01-04T00:00Z

# When the data began. Leave it alone when you move the start.
firstDay=2025-01-01T00:00Z`;

export function starterFiles(kind: JobKind, name: string): Files {
  const properties = `# Any of these can be overridden: -D nameNode=hdfs://other:8020
nameNode=hdfs://namenode:8020
resourceManager=resourcemanager:8032

appDir=\${nameNode}/apps/${name}
dataDir=\${nameNode}/data/${name}
${APP_PATH_PROPERTY[kind]}=\${appDir}/${defaultFileName(kind)}

${kind === "workflow" ? ONE_DAY : THREE_DAYS}
`;
  const schedule = { workflow: {}, coordinator: runningTotal(name), bundle: producerAndConsumer(name) }[kind];
  return { "job.properties": properties, ...schedule, "workflow.xml": workflowXml(name), "process.sh": SCRIPT };
}

function runningTotal(name: string): Files {
  const comment =
    "Each day waits for the day before. The first has none: an instance before initial-instance is left out.";
  const input = { dataset: "totals", instance: -1, comment };
  return {
    "coordinator.xml": coordinatorXml({ name, datasets: datasetXml("totals", "    "), input, output: "totals" }),
  };
}

function producerAndConsumer(name: string): Files {
  const datasets = "    <include>${appDir}/datasets.xml</include>";
  const input = { dataset: "events", instance: 0, comment: "Each day waits for what the ingest coordinator writes." };
  return {
    "bundle.xml": bundleXml(name, ["ingest", "report"]),
    "datasets.xml": `<datasets>\n${datasetXml("events", "  ")}\n${datasetXml("reports", "  ")}\n</datasets>\n`,
    "ingest-coordinator.xml": coordinatorXml({ name: `${name}-ingest`, datasets, output: "events" }),
    "report-coordinator.xml": coordinatorXml({ name: `${name}-report`, datasets, input, output: "reports" }),
  };
}
