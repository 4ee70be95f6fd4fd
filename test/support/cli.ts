import { execFile, spawn } from "node:child_process";
import { EventEmitter, once } from "node:events";
import { join } from "node:path";
import { onTestFinished } from "vitest";

export const ROOT = join(import.meta.dirname, "../..");
export const BIN = join(ROOT, "bin/oozie.js");

/** An environment that holds nothing of the user's, with the state folder inside `folder`. */
export function cleanEnvironment(folder, extra = {}) {
  return { PATH: process.env.PATH, HOME: folder, OOZIE_STATE_DIR: join(folder, ".state"), ...extra };
}

/** Runs the built command in `folder`. */
export function oozie(folder, args, env = {}): Promise<{ code: number; stdout: string; stderr: string }> {
  const options = { cwd: folder, env: cleanEnvironment(folder, env), maxBuffer: 2 ** 28 };
  return new Promise((resolve) => {
    execFile(process.execPath, [BIN, ...args], options, (error, stdout, stderr) =>
      resolve({ code: error ? error.code : 0, stdout, stderr }),
    );
  });
}

export async function oozieJson(folder, args, env = {}) {
  const { code, stdout, stderr } = await oozie(folder, [...args, "--format", "json"], env);
  if (code !== 0) throw new Error(`oozie ${args.join(" ")} gave ${code}: ${stderr}`);
  return JSON.parse(stdout);
}

/** Starts the built command, and leaves it running until it ends or the test does. */
export function startOozie(folder, args, env = {}) {
  const child = spawn(process.execPath, [BIN, ...args], { cwd: folder, env: cleanEnvironment(folder, env) });
  onTestFinished(() => void child.kill("SIGKILL"));
  const printed = new EventEmitter();
  let output = "";
  for (const stream of [child.stdout, child.stderr]) {
    stream.on("data", (chunk) => {
      output += chunk;
      printed.emit("more");
    });
  }
  const ended = once(child, "close").then(([code]) => ({ code, output }));
  return {
    child,
    ended,
    /** Resolves once its stdout or stderr has held a match. */
    async prints(pattern) {
      while (!pattern.test(output)) {
        const isOver = await Promise.race([once(printed, "more").then(() => false), ended]);
        if (isOver && !pattern.test(output)) throw new Error(`it ended without printing ${pattern}:\n${output}`);
      }
    },
  };
}
