import { execFile } from "node:child_process";
import { randomInt } from "node:crypto";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir, userInfo } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";

const SCRIPT = join(import.meta.dirname, "hdfs.sh");
const PORTS = 7;

/** A handle on the cluster that `settings`, the variables of hdfs.sh, describe. */
export function clusterAt(settings) {
  const run = (...args) =>
    promisify(execFile)("bash", [SCRIPT, ...args], { env: { ...process.env, ...settings }, maxBuffer: 2 ** 26 });
  const port = Number(settings.HDFS_PORT_BASE);
  return {
    settings,
    /** Runs hdfs.sh, as in `run("dfsadmin", "-safemode", "enter")`. */
    run,
    webhdfs: `http://127.0.0.1:${port}`,
    port,
    nameNode: settings.HDFS_MODE === "ha" ? "hdfs://testbed" : `hdfs://127.0.0.1:${port + 1}`,
    /** For HADOOP_CONF_DIR. */
    confFolder: join(settings.HDFS_RUN, "conf"),
    /** Put it on PATH, and scripts can call `hdfs dfs`. */
    binFolder: join(settings.HDFS_RUN, "bin"),
    superuser: userInfo().username,
    stopNameNode: () => run("stop", "nn1"),
    /** Resolves once it has left safe mode. */
    startNameNode: () => run("start"),
    async destroy() {
      await run("stop");
      rmSync(settings.HDFS_RUN, { recursive: true, force: true });
    },
  };
}

/** Installs what is missing, and starts an empty cluster in a temporary folder. */
export async function startCluster(mode) {
  const cluster = clusterAt({
    HDFS_MODE: mode,
    HDFS_RUN: mkdtempSync(join(tmpdir(), "oozie-hdfs-")),
    HDFS_PORT_BASE: String(await freePorts()),
  });
  try {
    await cluster.run("install");
    await cluster.run("start");
  } catch (thrown) {
    await cluster.destroy();
    throw thrown;
  }
  writeShim(cluster);
  return cluster;
}

/** Scripts run with a bare environment, so the shim carries its own. */
function writeShim({ settings, binFolder }) {
  const inherited = Object.entries(process.env).filter(([name]) => name === "HOME" || name.startsWith("HDFS_"));
  const variables = [...inherited, ...Object.entries(settings)].map(([name, value]) => `${name}='${value}'`);
  const lines = [
    "#!/bin/sh",
    '[ "$1" = dfs ] || { echo "only hdfs dfs is available" >&2; exit 2; }',
    "shift",
    `exec env ${variables.join(" ")} bash '${SCRIPT}' fs "$@"`,
  ];
  mkdirSync(binFolder);
  writeFileSync(join(binFolder, "hdfs"), `${lines.join("\n")}\n`, { mode: 0o755 });
}

/** Below the range that the kernel gives to clients, so that a stopped NameNode finds its ports free again. */
async function freePorts() {
  const isFree = (port) =>
    new Promise((resolve) => {
      const server = createServer().on("error", () => resolve(false));
      server.listen(port, "127.0.0.1", () => server.close(() => resolve(true)));
    });
  for (;;) {
    const base = randomInt(20_000, 32_000);
    const free = await Promise.all(Array.from({ length: PORTS }, (_, index) => isFree(base + index)));
    if (free.every(Boolean)) return base;
  }
}
