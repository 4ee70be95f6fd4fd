// Running the engine in this process, and seeing to it that some process does.
import { spawn } from "node:child_process";
import { closeSync, existsSync, openSync } from "node:fs";
import { join } from "node:path";
import { actionRunner } from "../actions/runner.ts";
import { Trouble } from "../diagnostics/failures.ts";
import { Engine } from "../engine/engine.ts";
import { databaseFile } from "../store/database.ts";
import { hasOwner, takeOwnership, wakeOwner } from "../store/ownership.ts";
import type { Store } from "../store/store.ts";
import type { Desk } from "./desk.ts";

export interface Owner {
  /** Programs go on running, and the next engine collects them. */
  leave(): Promise<void>;
}

/** Starts the engine here, unless another process has it. */
export function becomeOwner(
  { store, library, clock }: Desk,
  patienceMs: number,
  onTurn: () => void,
): Owner | undefined {
  let engine: Engine | undefined;
  const whileStateExists = (act: () => void) => (): void => {
    // With its state deleted, a new engine could start beside this one.
    if (!existsSync(databaseFile(store.folder))) throw new Trouble(`the state in ${store.folder} has been deleted`);
    act();
  };
  const release = takeOwnership(
    store.folder,
    whileStateExists(() => engine?.wake()),
    patienceMs,
  );
  if (!release) return undefined;
  engine = new Engine({ library, clock, runner: actionRunner, onTurn: whileStateExists(onTurn) });
  return {
    async leave() {
      await engine.stop();
      release();
    },
  };
}

/** Call after a commit, and after giving up ownership. Says whether it had to start an engine. */
export function summonEngine(store: Store): boolean {
  if (store.agenda.isEmpty()) return false;
  wakeOwner(store.folder);
  if (hasOwner(store.folder)) return false;
  const log = openSync(join(store.folder, "engine.log"), "a", 0o600);
  const args = [process.argv[1] as string, "engine", "--state", store.folder];
  spawn(process.execPath, args, { detached: true, stdio: ["ignore", log, log], cwd: "/" }).unref();
  closeSync(log);
  return true;
}
