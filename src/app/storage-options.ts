import { resolve } from "node:path";
import type { Properties } from "../config/properties.ts";
import type { Settings } from "../config/settings.ts";
import type { StorageOptions } from "../storage/file-system.ts";
import { mainNameNodes } from "../storage/name-nodes.ts";

/** Where a job's URIs lead. With `local`, no cluster is known at all. */
export function storageOptions(
  properties: Properties,
  appPath: string,
  { webhdfs }: Settings,
  local: string | undefined,
  env: NodeJS.ProcessEnv,
): StorageOptions {
  const user = properties.get("user.name") as string;
  if (local !== undefined) return { user, localRoot: resolve(local) };
  const hadoopConfDir = env.HADOOP_CONF_DIR ? resolve(env.HADOOP_CONF_DIR) : undefined;
  return { user, webhdfs, hadoopConfDir, nameNodes: mainNameNodes(appPath, properties) };
}
