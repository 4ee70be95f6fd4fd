// Builds dist/: one CommonJS bundle, V8's compiled code for it, and dist/oozie.js, which starts the two together.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { build } from "esbuild";

async function bundle(entryPoint, options) {
  const target = { platform: "node", format: "cjs", target: "node20", supported: { "dynamic-import": false } };
  const { outputFiles } = await build({ entryPoints: [entryPoint], bundle: true, write: false, ...target, ...options });
  return outputFiles[0].text;
}

const main = await bundle("src/cli/main.ts", {
  // Loaded on first use, so that commands which do not need them do not read them.
  external: ["better-sqlite3", "nodemailer", "luxon"],
  // Names stay, for stack traces.
  minifyWhitespace: true,
  lineLimit: 200,
  legalComments: "inline",
  banner: { js: "(function (require) {" },
  footer: { js: "})" },
});
// Read as Latin-1, which is the quickest way, so it must be ASCII. esbuild leaves regular expressions as they are.
const ascii = main.replace(/[^\0-\x7f]/g, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`);
const name = createHash("sha256").update(ascii).update(process.version).digest("hex").slice(0, 12);
const boot = await bundle("src/cli/boot.ts", { define: { BUILD: JSON.stringify(name) } });

mkdirSync("dist", { recursive: true });
if (!existsSync(join("dist", name))) {
  const draft = mkdtempSync("dist/.draft-");
  mkdirSync(join(draft, name));
  writeFileSync(join(draft, name, "main.js"), ascii);
  writeFileSync(join(draft, "oozie.js"), boot);
  compileByRunning(resolve(draft));
  // By rename, so that a command which starts meanwhile never meets half a build.
  renameSync(join(draft, name), join("dist", name));
  rmSync(draft, { recursive: true });
}
writeFileSync("dist/.oozie.js", boot);
renameSync("dist/.oozie.js", "dist/oozie.js");
for (const old of readdirSync("dist").filter((each) => /^[0-9a-f]{12}$/.test(each) && each !== name)) {
  rmSync(join("dist", old), { recursive: true });
}

/** V8 compiles a function when it is first called, so each command is run once, and what it compiled is saved. */
function compileByRunning(draft) {
  const scratch = mkdtempSync(join(tmpdir(), "oozie-build-"));
  const saver = join(draft, "save.js");
  const onExit = "() => require('node:fs').writeFileSync(boot.cacheFile, boot.script.createCachedData())";
  writeFileSync(saver, `const boot = require("./oozie.js");\nprocess.on("exit", ${onExit});\n`);
  const app = resolve("fixtures/daily-sessions");
  for (const args of [
    ["validate", app],
    ["dryrun", app],
    ["eval", "${concat(1 + 1, 'a')}"],
    ["run", app, "--local", scratch, "--create-inputs", "--stub", "shell,email"],
    ["info", "daily-sessions"],
  ]) {
    writeFileSync(join(draft, name, `${args[0]}.cache`), "");
    // A command that fails, as `run` does where SQLite was not compiled, only leaves a smaller cache.
    const env = { OOZIE_STATE_DIR: join(scratch, ".state") };
    spawnSync(process.execPath, [saver, ...args], { cwd: scratch, env, timeout: 30_000 });
  }
  rmSync(scratch, { recursive: true });
}
