import { rmSync } from "node:fs";
import { errnoOf, Trouble } from "../diagnostics/failures.ts";
import type { AttemptFiles } from "./attempt-files.ts";
import { pollUntil } from "./poll.ts";
import { currentBoot, processes } from "./processes.ts";
import { isAlive, MARK, revokeClaim, type Wrapper } from "./wrapper.ts";

const GRACE_MS = 5000;
const KILL_PATIENCE_MS = 30_000;

/** Resolves once no process of the attempt runs or can still start. */
export async function killAttempt(files: AttemptFiles, graceMs: number = GRACE_MS): Promise<void> {
  try {
    const wrapper = revokeClaim(files);
    if (!wrapper || !ownsGroup(wrapper, files)) return;
    if (await endGroup(wrapper.pid, "SIGTERM", graceMs)) return;
    if (await endGroup(wrapper.pid, "SIGKILL", KILL_PATIENCE_MS)) return;
    throw new Trouble(`the process group ${wrapper.pid} is still there after SIGKILL`, {
      hint: "It may belong to another user or wait for a disk. End it by hand.",
    });
  } finally {
    removeSecrets(files);
  }
}

export function removeSecrets(files: AttemptFiles): void {
  rmSync(files.secrets, { recursive: true, force: true });
}

/** Once the wrapper has gone its number may name a stranger's group, so a member must show that it is ours. */
function ownsGroup(wrapper: Wrapper, files: AttemptFiles): boolean {
  if (isAlive(wrapper)) return true;
  const isMarked = (pid: number): boolean => processes.environment(pid).includes(`${MARK}=${files.folder}`);
  return wrapper.boot === currentBoot() && processes.members(wrapper.pid).some(isMarked);
}

function endGroup(group: number, signal: NodeJS.Signals, patienceMs: number): Promise<boolean> {
  try {
    process.kill(-group, signal);
  } catch (thrown) {
    // It has just ended, or only zombies and other users' processes are left in it. The wait tells which.
    if (errnoOf(thrown) !== "ESRCH" && errnoOf(thrown) !== "EPERM") throw thrown;
  }
  return pollUntil(() => processes.members(group).length === 0, { patienceMs });
}
