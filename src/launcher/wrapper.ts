import { type ChildProcess, spawn } from "node:child_process";
import { mkdirSync, readFileSync, readlinkSync, symlinkSync } from "node:fs";
import { errnoOf } from "../diagnostics/failures.ts";
import type { AttemptFiles } from "./attempt-files.ts";
import { currentBoot, processes } from "./processes.ts";

export interface Command {
  /** An absolute path. */
  readonly program: string;
  readonly args: readonly string[];
  readonly environment: Readonly<Record<string, string>>;
}

/** A pid alone may be a stranger's by now. */
export interface Wrapper {
  readonly pid: number;
  readonly boot: string;
  readonly startTime: string;
}

const REVOKED = "revoked";

/** Every process of an attempt inherits this variable, which holds the attempt's folder. */
export const MARK = "OOZIE_ATTEMPT_DIR";

// The claim is a symbolic link because making one is exclusive and writes its content in the same step.
// The trap lets the wrapper outlive a TERM to its group, and so report. The last line ends what the program left behind.
const SCRIPT = `
${processes.describeSelf}
command -p ln -s "$$ $1 $oozie_self" "$${MARK}/claim" || exit
shift
exec >"$${MARK}/stdout" 2>"$${MARK}/stderr"
trap : HUP INT TERM
"$@"
echo $? >"$${MARK}/status.draft"
[ ! -d "$${MARK}/secrets" ] || command -p rm -rf "$${MARK}/secrets"
command -p mv "$${MARK}/status.draft" "$${MARK}/status"
kill -s KILL -- -$$
`;

/** Starts a wrapper in a process group of its own. Of all the wrappers of an attempt, at most one runs the command. */
export function spawnWrapper(files: AttemptFiles, command: Command): ChildProcess {
  return spawn("/bin/sh", ["-c", SCRIPT, "oozie-launcher", currentBoot(), command.program, ...command.args], {
    cwd: files.work,
    env: { ...command.environment, [MARK]: files.folder },
    detached: true,
    stdio: "ignore",
  });
}

export function readClaim(files: AttemptFiles): Wrapper | typeof REVOKED | undefined {
  const claim = unlessAbsent(() => readlinkSync(files.claim));
  if (claim === undefined) return undefined;
  const [, pid, boot, description] = /^(\d+) (\S+) (.*)$/s.exec(claim) ?? [];
  if (boot === undefined || description === undefined) return REVOKED;
  return { pid: Number(pid), boot, startTime: processes.startTimeIn(description) };
}

/** Takes the claim, so that no wrapper can. Returns the wrapper that was quicker, if one was. */
export function revokeClaim(files: AttemptFiles): Wrapper | undefined {
  mkdirSync(files.folder, { recursive: true, mode: 0o700 });
  try {
    symlinkSync(REVOKED, files.claim);
  } catch (thrown) {
    if (errnoOf(thrown) !== "EEXIST") throw thrown;
  }
  const claim = readClaim(files);
  return claim === REVOKED ? undefined : claim;
}

export function readStatus(files: AttemptFiles): number | undefined {
  // A power cut can leave the file empty.
  const status = unlessAbsent(() => readFileSync(files.status, "utf8").trim());
  return status ? Number(status) : undefined;
}

export function isAlive(wrapper: Wrapper): boolean {
  return wrapper.boot === currentBoot() && processes.startTime(wrapper.pid) === wrapper.startTime;
}

function unlessAbsent(read: () => string): string | undefined {
  try {
    return read();
  } catch (thrown) {
    if (errnoOf(thrown) === "ENOENT") return undefined;
    throw thrown;
  }
}
