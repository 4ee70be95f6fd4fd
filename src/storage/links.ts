import { lstatSync, readlinkSync, type Stats, statSync } from "node:fs";
import { isAbsolute, join } from "node:path";
import { errnoOf } from "../diagnostics/failures.ts";
import { StorageError } from "./file-system.ts";
import { diskError } from "./local-errors.ts";
import { segmentsOf } from "./uri.ts";

const MAX_LINKS = 40;

/** Undefined when nothing is there, which is also so below a file. */
export function statOf(path: string, links: "follow" | "keep"): Stats | undefined {
  try {
    return (links === "follow" ? statSync : lstatSync)(path, { throwIfNoEntry: false });
  } catch (thrown) {
    if (errnoOf(thrown) === "ENOTDIR") return undefined;
    throw diskError("check", path, thrown);
  }
}

/**
 * Where `path` leads from `realFolder`, which has no link in it. Unlike `realpath` this also answers for a path that is
 * not there yet, and for a link to one: writing through that would make it.
 */
export function followLinks(path: string, realFolder: string = "/"): string {
  const ahead = segmentsOf(path);
  let [reached, links] = [realFolder, 0];
  for (let name = ahead.shift(); name !== undefined; name = ahead.shift()) {
    const next = join(reached, name);
    if (!statOf(next, "keep")?.isSymbolicLink()) {
      reached = next;
      continue;
    }
    if (++links > MAX_LINKS) throw new StorageError("invalid", `the links at "${next}" go in a circle`);
    const target = readlinkSync(next);
    if (isAbsolute(target)) reached = "/";
    ahead.unshift(...segmentsOf(target));
  }
  return reached;
}
