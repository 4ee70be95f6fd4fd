import { once } from "node:events";
import { errnoOf, messageOf } from "../diagnostics/failures.ts";
import type { AttemptFiles } from "./attempt-files.ts";
import { killAttempt, removeSecrets } from "./kill.ts";
import { pollUntil } from "./poll.ts";
import { currentBoot } from "./processes.ts";
import { type Command, isAlive, readClaim, readStatus, revokeClaim, spawnWrapper } from "./wrapper.ts";

export interface Launch {
  readonly files: AttemptFiles;
  /** The last one saved for this attempt. */
  readonly checkpoint: string | undefined;
  /** Stops the watching, and leaves the program running. */
  readonly signal: AbortSignal;
  saveCheckpoint(checkpoint: string): Promise<void>;
  /** Makes the working folder. It may be called again after a crash, but never once the program may have started. */
  setUp(): Promise<void>;
  /** Must change nothing: a slow wrapper from before a crash may be starting the program at this moment. */
  command(): Command;
}

export type Ending =
  | { readonly kind: "exited"; readonly status: number }
  /** It may have run, in part or in whole. Nothing of it runs now. */
  | { readonly kind: "lost"; readonly reason: string }
  | { readonly kind: "not-started"; readonly reason: string };

/** Followed by the boot id, and on disk before any wrapper exists. */
const LAUNCHED = "launched in boot ";
const UNCLAIMED = "it was killed first, or the state folder cannot be written";
const REBOOTED: Ending = { kind: "lost", reason: "the machine has restarted since it was launched" };

/** Runs the attempt's program, or waits for the run that an earlier engine began. It never starts twice. */
export async function launch(request: Launch): Promise<Ending> {
  const { files, checkpoint, signal } = request;
  signal.throwIfAborted();
  if (readClaim(files)) return collect(request);
  if (!checkpoint?.startsWith(LAUNCHED)) {
    const command = await setUp(request);
    await request.saveCheckpoint(LAUNCHED + currentBoot());
    return start(request, command);
  }
  // A claim is not synced, so after a reboot its absence proves nothing.
  if (checkpoint !== LAUNCHED + currentBoot()) {
    await killAttempt(files);
    return REBOOTED;
  }
  let command: Command;
  try {
    command = request.command();
  } catch (thrown) {
    return collect(request, messageOf(thrown));
  }
  return start(request, command);
}

async function setUp(request: Launch): Promise<Command> {
  try {
    await request.setUp();
    const command = request.command();
    request.signal.throwIfAborted();
    return command;
  } catch (thrown) {
    removeSecrets(request.files);
    throw thrown;
  }
}

async function start(request: Launch, command: Command): Promise<Ending> {
  const { files, signal } = request;
  signal.throwIfAborted();
  try {
    const wrapper = spawnWrapper(files, command);
    await once(wrapper, "exit", { signal }).finally(() => wrapper.unref());
  } catch (thrown) {
    signal.throwIfAborted();
    const tooLong = errnoOf(thrown) === "E2BIG";
    return collect(request, tooLong ? "its arguments or variables are too long for this system" : messageOf(thrown));
  }
  return collect(request);
}

/** `obstacle` is the reason to give if it turns out that no wrapper has the claim. */
async function collect({ files, signal }: Launch, obstacle: string = UNCLAIMED): Promise<Ending> {
  const published = readStatus(files);
  if (published !== undefined) return { kind: "exited", status: published };
  const wrapper = revokeClaim(files);
  if (wrapper) await pollUntil(() => !isAlive(wrapper), { signal });
  const status = readStatus(files);
  if (status !== undefined) return { kind: "exited", status };
  // A retry must not meet what is left of this attempt.
  await killAttempt(files);
  if (!wrapper) return { kind: "not-started", reason: obstacle };
  if (wrapper.boot !== currentBoot()) return REBOOTED;
  return { kind: "lost", reason: `its launcher, process ${wrapper.pid}, ended and left no exit status` };
}
