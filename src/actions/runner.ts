import { attemptFiles } from "../launcher/attempt-files.ts";
import { killAttempt } from "../launcher/kill.ts";
import { outcomeOf } from "./action-error.ts";
import type { ActionHost, ActionRunner, Attempt, Outcome } from "./attempt.ts";
import { runEmail } from "./email.ts";
import { runFs } from "./fs.ts";
import { runShell } from "./shell.ts";

const RUNNERS = new Map<string, (attempt: Attempt, host: ActionHost) => Promise<Outcome>>([
  ["fs", runFs],
  ["shell", runShell],
  ["email", runEmail],
]);

export const RUNNABLE_TYPES: ReadonlySet<string> = new Set(RUNNERS.keys());

/** The runs of this process, so that a kill can wait for a delete or a download that is under way. */
const running = new Map<string, Promise<Outcome>>();
const keyOf = (attemptId: string, stateFolder: string): string => `${stateFolder}/${attemptId}`;

export const actionRunner: ActionRunner = {
  types: RUNNABLE_TYPES,

  async run(attempt, host) {
    const run = RUNNERS.get(attempt.action.name);
    if (!run) throw new Error(`<${attempt.action.name}> is not among the runnable types`);
    const key = keyOf(attempt.id, host.stateFolder);
    const outcome = run(attempt, host).catch(outcomeOf);
    running.set(key, outcome);
    return outcome.finally(() => running.delete(key));
  },

  async kill(attemptId, stateFolder) {
    await killAttempt(attemptFiles(stateFolder, attemptId));
    await Promise.allSettled([running.get(keyOf(attemptId, stateFolder))]);
  },
};
