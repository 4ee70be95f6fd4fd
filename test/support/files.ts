import { mkdirSync, mkdtempSync, readdirSync, realpathSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";

/** A temporary folder with these files, removed after the test. */
export function folderWith(files = {}) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "oozie-test-")));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  return writeFiles(folder, files);
}

/** A name that ends in `/` is a folder. */
export function writeFiles(folder, files) {
  for (const [name, content] of Object.entries(files)) {
    const target = join(folder, name);
    mkdirSync(name.endsWith("/") ? target : dirname(target), { recursive: true });
    if (!name.endsWith("/")) writeFileSync(target, content);
  }
  return folder;
}

/** Every path below the folder, sorted, with `/` after each folder. */
export function treeOf(folder) {
  const names = readdirSync(folder, { recursive: true });
  return names.map((name) => (statSync(join(folder, name)).isDirectory() ? `${name}/` : name)).sort();
}
