// Runs the built command as users do, and times the whole process.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

const BIN = fileURLToPath(new URL("../bin/oozie.js", import.meta.url));
const scratch = mkdtempSync(join(tmpdir(), "oozie-bench-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

export function write(folder, files) {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  return folder;
}

export const folderWith = (files) => write(mkdtempSync(join(scratch, "case-")), files);
export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** The bare environment leaves out NODE_EXTRA_CA_CERTS, which adds 45 ms to every start of Node. */
export function startNode(cwd, args, stdio = "ignore") {
  const env = { PATH: process.env.PATH, OOZIE_STATE_DIR: join(cwd.startsWith(scratch) ? cwd : scratch, ".state") };
  return spawn(process.execPath, args, { cwd, env, stdio });
}

export const start = (cwd, args, stdio) => startNode(cwd, [BIN, ...args], stdio);

async function timeOnce(cwd, args, allowed) {
  const began = performance.now();
  const [status] = await once(startNode(cwd, args), "exit");
  if (!allowed.includes(status)) throw new Error(`${args.join(" ")} gave exit status ${status}`);
  return performance.now() - began;
}

/** The median, in milliseconds. */
export async function timeNode(cwd, args, runs, allowed = [0]) {
  const times = [];
  for (let run = 0; run < runs; run++) times.push(await timeOnce(cwd, args, allowed));
  return median(times);
}

export const time = (cwd, args, runs = 1, allowed = undefined) => timeNode(cwd, [BIN, ...args], runs, allowed);

/** One run, with the most memory that it held, in MB. */
export async function timeWithMemory(cwd, args) {
  const report = 'process.on("exit", () => require("fs").writeFileSync("peak", `${process.resourceUsage().maxRSS}`));';
  write(cwd, { "peak.cjs": report });
  const millis = await timeNode(cwd, ["-r", "./peak.cjs", BIN, ...args], 1);
  return { millis, megabytes: readFileSync(join(cwd, "peak"), "utf8") / 1024 };
}

/** Of a running process, on Linux. */
export function usageOf({ pid }) {
  const fields = readFileSync(`/proc/${pid}/stat`, "utf8").split(" ");
  const resident = /VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))[1];
  return { cpuMillis: (Number(fields[13]) + Number(fields[14])) * 10, megabytes: resident / 1024 };
}

export async function stop(child) {
  child.kill();
  await once(child, "exit");
}
