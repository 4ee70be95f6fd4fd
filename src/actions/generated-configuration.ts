import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { XMLBuilder } from "fast-xml-parser";
import { rewriteUris } from "../storage/local-root.ts";
import { fileUri } from "../storage/uri.ts";
import type { ActionHost, Attempt } from "./attempt.ts";
import { actionConfiguration } from "./configuration.ts";
import { fieldOf } from "./fields.ts";

type Values = Readonly<Record<string, string>>;

const ACTION_FILE = "action.xml";
const LOCAL_VARIABLES = ["HADOOP_CONF_DIR", "YARN_CONF_DIR", "HIVE_CONF_DIR", "SPARK_CONF_DIR"];

/** Writes the action's own configuration and, under `--local`, one that keeps Hadoop and Hive off the cluster. */
export async function writeConfiguration(folder: string, attempt: Attempt, host: ActionHost): Promise<void> {
  const own = Array.from(await actionConfiguration(attempt, host), ([name, value]) => [name, asSeenBy(host, value)]);
  const action = {
    "fs.defaultFS": asSeenBy(host, fieldOf(attempt.action, "name-node")),
    ...Object.fromEntries(own),
    "user.name": host.user,
    "oozie.job.id": attempt.jobId,
    "oozie.action.id": `${attempt.jobId}@${attempt.node}`,
  };
  const files = { [ACTION_FILE]: action, ...(host.localRoot !== undefined && localSiteFiles(host.localRoot)) };
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  for (const [name, values] of Object.entries(files)) writeFileSync(join(folder, name), hadoopXml(values));
}

/** The variables that lead a program to those files. */
export function configurationVariables(folder: string, host: ActionHost): Values {
  const local = host.localRoot === undefined ? [] : LOCAL_VARIABLES.map((name) => [name, folder]);
  return { ...Object.fromEntries(local), OOZIE_ACTION_CONF_XML: join(folder, ACTION_FILE) };
}

/** Text as a program gets it: under `--local`, with its cluster URIs pointing into the local folder. */
export function asSeenBy(host: ActionHost, text: string): string {
  return host.localRoot === undefined ? text : rewriteUris(text, host.storage);
}

function localSiteFiles(root: string): Record<string, Values> {
  return {
    "core-site.xml": {
      "fs.defaultFS": "file:///",
      "hadoop.security.authentication": "simple",
      "hadoop.tmp.dir": join(root, ".hadoop"),
    },
    "mapred-site.xml": { "mapreduce.framework.name": "local" },
    "hive-site.xml": {
      "hive.metastore.warehouse.dir": fileUri(join(root, "user/hive/warehouse")),
      "hive.exec.scratchdir": fileUri(join(root, ".hive/scratch")),
      "javax.jdo.option.ConnectionURL": `jdbc:derby:;databaseName=${join(root, ".hive/metastore")};create=true`,
    },
  };
}

function hadoopXml(values: Values): string {
  const property = Object.entries(values).flatMap(([name, value]) => (value === "" ? [] : { name, value }));
  return new XMLBuilder({ format: true }).build({ configuration: { property } });
}
