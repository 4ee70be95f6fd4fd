import type { FileFacts } from "../el/workflow-functions.ts";
import type { Storage } from "./file-system.ts";
import { childrenOf, matchesOf } from "./glob.ts";

/** Thrown through an evaluation to stop it at a fact that is not known yet. */
class Unknown {
  constructor(readonly learn: () => Promise<unknown>) {}
}

/**
 * Runs a synchronous evaluation that may ask about files. Each new question stops it; the answer is fetched, and it runs
 * again from the start, so `compute` must change nothing. The result is no promise when it asks nothing.
 */
export function withFileFacts<T>(storage: Storage, compute: (files: FileFacts) => T): T | Promise<T> {
  const files: FileFacts = {
    status: remembered((uri) => storage.status(uri)),
    list: remembered((uri) => childrenOf(storage, uri)),
    matches: remembered(async (pattern) => !(await matchesOf(storage, pattern).next()).done),
  };
  const run = (): T | Promise<T> => {
    try {
      return compute(files);
    } catch (thrown) {
      if (thrown instanceof Unknown) return thrown.learn().then(run);
      throw thrown;
    }
  };
  return run();
}

function remembered<Fact>(fetch: (uri: string) => Promise<Fact>): (uri: string) => Fact {
  const known = new Map<string, Fact>();
  return (uri) => {
    if (!known.has(uri)) throw new Unknown(async () => known.set(uri, await fetch(uri)));
    return known.get(uri) as Fact;
  };
}
