import { execFile } from "node:child_process";
import { join } from "node:path";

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
