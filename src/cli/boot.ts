// Starts the bundle with the code that V8 compiled for it at build time, which halves the time of a short command.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Script } from "node:vm";

/** Names the folder of this build. V8 tells bundles apart only by their length, so a cache must never meet another's. */
declare const BUILD: string;

const folder = join(__dirname, BUILD);
const filename = join(folder, "main.js");
// Each cache holds just the functions that its command calls. V8 passes over one from another version of Node.
const command = ["validate", "dryrun", "eval", "info", "run"].find((name) => name === process.argv[2]) ?? "run";

export const cacheFile: string = join(folder, `${command}.cache`);
export const script: Script = new Script(readFileSync(filename, "latin1"), {
  filename,
  cachedData: readFileSync(cacheFile),
});
script.runInThisContext()(require);
