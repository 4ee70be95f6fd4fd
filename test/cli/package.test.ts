import { execFileSync } from "node:child_process";
import { readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { cleanEnvironment, ROOT } from "../support/cli.ts";
import { folderWith } from "../support/files.ts";

test("the packed files run a fixture outside the checkout", () => {
  const folder = folderWith();
  const run = (program, args, options) =>
    execFileSync(program, args, { cwd: folder, encoding: "utf8", stdio: "pipe", ...options });
  run("npm", ["pack", "--ignore-scripts", "--pack-destination", folder], { cwd: ROOT });
  run("tar", ["xzf", readdirSync(folder)[0]]);
  // In place of an install, which would compile SQLite again.
  symlinkSync(join(ROOT, "node_modules"), join(folder, "node_modules"));

  const app = "package/fixtures/two-feeds";
  run(process.execPath, [`${app}/sample-data.mjs`, "lake"]);
  const output = run("package/bin/oozie.js", ["run", app, "--local", "lake"], { env: cleanEnvironment(folder) });
  expect(output).toContain("6 SUCCEEDED");
});
