import { execFileSync } from "node:child_process";
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";

/** Two FIFOs through which a script tells a test that it has got somewhere, and waits to be let on. */
export function gateIn(folder) {
  const [arrived, released] = [join(folder, "arrived"), join(folder, "released")];
  execFileSync("mkfifo", [arrived, released]);
  return {
    script: `echo $$ >'${arrived}'; read line <'${released}'`,
    /** The pid of the shell at the gate. */
    reached: async () => Number(await readFile(arrived, "utf8")),
    open: () => writeFile(released, "\n"),
  };
}
