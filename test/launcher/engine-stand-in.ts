// Launches the script in argv as an engine would, and stops watching on SIGTERM.
import { mkdirSync } from "node:fs";
import { attemptFiles } from "../../src/launcher/attempt-files.ts";
import { launch } from "../../src/launcher/launch.ts";

const [stateFolder, script] = process.argv.slice(2);
const files = attemptFiles(stateFolder, "a1");
const leaving = new AbortController();
process.once("SIGTERM", () => leaving.abort());
launch({
  files,
  checkpoint: undefined,
  signal: leaving.signal,
  saveCheckpoint: async () => {},
  setUp: async () => void mkdirSync(files.work, { recursive: true }),
  command: () => ({ program: "/bin/sh", args: ["-c", script], environment: {} }),
}).catch(() => {});
