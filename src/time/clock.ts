import { type Instant, MINUTE } from "./instant.ts";

export interface Clock {
  now(): Instant;
  /** Calls back once, at `time` or soon after. Returns a function that cancels the call. */
  at(time: Instant, callback: () => void): () => void;
}

export const systemClock: Clock = {
  now: () => Date.now(),
  at(time, callback) {
    // Timers stand still while the machine sleeps and ignore a clock that is set, so a long wait looks again.
    const arm = (): NodeJS.Timeout =>
      setTimeout(
        () => {
          if (Date.now() >= time) callback();
          else timer = arm();
        },
        Math.max(0, Math.min(time - Date.now(), MINUTE)),
      );
    let timer = arm();
    return () => clearTimeout(timer);
  },
};
