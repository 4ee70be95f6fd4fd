import { setTimeout as sleep } from "node:timers/promises";

const FIRST_PAUSE_MS = 5;
const LONGEST_PAUSE_MS = 200;

/** For processes that are not our children, and so send no exit event. False if `patienceMs` ran out first. */
export async function pollUntil(
  condition: () => boolean,
  { signal, patienceMs = Infinity }: { signal?: AbortSignal; patienceMs?: number } = {},
): Promise<boolean> {
  for (let waited = 0; !condition(); ) {
    if (waited >= patienceMs) return false;
    const pause = Math.min(waited + FIRST_PAUSE_MS, LONGEST_PAUSE_MS);
    await sleep(pause, undefined, { signal });
    waited += pause;
  }
  return true;
}
