import { lstatSync, mkdirSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
import { isFolder } from "../../app/walk.ts";
import { upwardFrom } from "../../config/folders.ts";
import type { JobKind } from "../../definition/model.ts";
import { Refusal } from "../../diagnostics/failures.ts";
import { displayPath } from "../../diagnostics/render.ts";
import { shellWord } from "../../preview/shell-word.ts";
import { note, print } from "../terminal.ts";
import { starterFiles } from "./files.ts";

export function writeStarter(kind: JobKind, folder: string): void {
  const name = nameAfter(folder);
  const files = Object.entries(starterFiles(kind, name)).map(([file, text]) => [resolve(folder, file), text] as const);

  const taken = new Set(files.flatMap(([path]) => obstacleTo(path) ?? []));
  if (taken.size > 0) {
    const names = Array.from(taken, (path) => `"${displayPath(path)}"`).join(", ");
    throw new Refusal(`${names} already ${taken.size === 1 ? "exists" : "exist"}, so nothing was written`, {
      hint: `Name a new folder: oozie init ${kind} FOLDER`,
    });
  }
  for (const [path, text] of files) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text, { flag: "wx", mode: text.startsWith("#!") ? 0o777 : 0o666 });
    print(displayPath(path));
  }

  const app = shellWord(folder.startsWith("-") ? `./${folder}` : folder);
  const rehearsal = shellWord(join(tmpdir(), `${name}-hdfs`));
  note(`\nNext:\n  oozie validate ${app}\n  oozie dryrun ${app}\n  oozie run ${app} --local ${rehearsal}`);
}

/** A name that every schema version takes, and that needs no quoting in a path or a property. */
function nameAfter(folder: string): string {
  const plain = basename(resolve(folder)).normalize("NFD").replace(/\p{M}/gu, "").replace(/\W+/g, "-");
  return (
    plain
      .replace(/^[^a-z]+/i, "")
      .slice(0, 30)
      .replace(/-$/, "") || "example"
  );
}

/** The file itself if anything has its name, a broken link included, or a file in the place of one of its folders. */
function obstacleTo(path: string): string | undefined {
  return upwardFrom(path)
    .reverse()
    .find((part) => lstatSync(part, { throwIfNoEntry: false }) && (part === path || !isFolder(part)));
}
