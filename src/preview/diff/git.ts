// Plumbing that only reads: it runs no hook or filter, and writes neither the index nor the working tree.
import { spawnSync } from "node:child_process";
import { errnoOf, Refusal, Trouble } from "../../diagnostics/failures.ts";
import { displayPath, printable } from "../../diagnostics/render.ts";

export interface TreeEntry {
  readonly kind: "file" | "link" | "submodule";
  readonly id: string;
  /** From the root of the repository. */
  readonly path: string;
}

const KIND_OF_MODE: Readonly<Record<string, TreeEntry["kind"]>> = { "120000": "link", "160000": "submodule" };
// Git sets these for a hook, relative to a folder that need not be ours.
const LOCATING_VARIABLES = ["GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"];

interface Answer {
  readonly ok: boolean;
  readonly output: Buffer;
  readonly complaint: string;
}

function git(folder: string, args: readonly string[], input = ""): Answer {
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !LOCATING_VARIABLES.includes(name)));
  const { error, status, stdout, stderr } = spawnSync("git", args, { cwd: folder, env, input, maxBuffer: Infinity });
  if (errnoOf(error) === "ENOENT") {
    throw new Trouble("--diff needs git, which was not found", { hint: "Install git, or add it to PATH." });
  }
  // A git that fails at once does not read its input, and its own complaint says more.
  if (error && errnoOf(error) !== "EPIPE") throw error;
  return {
    ok: status === 0,
    output: stdout,
    complaint: printable(
      String(stderr)
        .trim()
        .replace(/^fatal: /, ""),
    ),
  };
}

export class Repository {
  constructor(readonly root: string) {}

  static around(folder: string): Repository {
    const { ok, output, complaint } = git(folder, ["rev-parse", "--show-toplevel"]);
    if (ok) return new Repository(String(output).replace(/\n$/, ""));
    throw new Refusal(`--diff needs a git repository, and "${displayPath(folder)}" is not in one that git can use`, {
      hint: `git says: ${complaint}`,
    });
  }

  /** The revision goes in on stdin, where nothing can be taken for an option. */
  commit(revision: string): string | undefined {
    if (/^$|[\r\n]/.test(revision)) return undefined;
    const named = this.objectNamed(revision);
    return named && this.objectNamed(`${named}^{commit}`);
  }

  commitOrRefuse(revision: string): string {
    const commit = this.commit(revision);
    if (commit) return commit;
    const isShallow = String(this.ask(["rev-parse", "--is-shallow-repository"])).trim() === "true";
    const cause = isShallow
      ? "This is a shallow clone"
      : "Name one commit, branch or tag. CI often makes a shallow clone";
    throw new Refusal(`git knows no revision "${printable(revision)}"`, {
      hint: `${cause}, which lacks other commits: git fetch the one to compare with (in GitHub Actions, set fetch-depth: 0).`,
    });
  }

  tree(commit: string): TreeEntry[] {
    const listing = String(this.ask(["ls-tree", "-r", "-z", "--full-tree", commit]));
    return Array.from(listing.matchAll(/(\d+) \w+ (\w+)\t([^\0]+)\0/g), ([, mode = "", id = "", path = ""]) => ({
      kind: KIND_OF_MODE[mode] ?? "file",
      id,
      path,
    }));
  }

  contents(entries: readonly TreeEntry[]): Buffer[] {
    const output = this.ask(["cat-file", "--batch"], entries.map(({ id }) => `${id}\n`).join(""));
    let at = 0;
    return entries.map(({ path }) => {
      const start = output.indexOf("\n", at) + 1;
      const size = / blob (\d+)\n$/.exec(output.toString("latin1", at, start))?.[1];
      if (size === undefined) throw new Trouble(`git does not have the contents of "${printable(path)}"`);
      at = start + Number(size) + 1;
      return output.subarray(start, at - 1);
    });
  }

  ignores(path: string): boolean {
    return git(this.root, ["check-ignore", "--stdin", "-z"], `${path}\0`).ok;
  }

  private objectNamed(name: string): string | undefined {
    const { output } = git(this.root, ["cat-file", "--batch-check"], `${name}\n`);
    return /^([0-9a-f]{40,}) \w+ \d+\n$/.exec(String(output))?.[1];
  }

  private ask(args: readonly string[], input?: string): Buffer {
    const { ok, output, complaint } = git(this.root, args, input);
    if (!ok) throw new Trouble(`git ${args[0]} failed: ${complaint}`);
    return output;
  }
}
