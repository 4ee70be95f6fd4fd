import { join, resolve } from "node:path";

/** Where one attempt keeps its files. */
export interface AttemptFiles {
  readonly folder: string;
  readonly stdout: string;
  readonly stderr: string;
  /** The program's working folder. */
  readonly work: string;
  /** Configuration that is generated for the program. */
  readonly configuration: string;
  /** Removed as soon as the program ends, however it ends. */
  readonly secrets: string;
  readonly claim: string;
  readonly status: string;
}

export function attemptFiles(stateFolder: string, attemptId: string): AttemptFiles {
  const folder = resolve(stateFolder, "attempts", attemptId);
  return {
    folder,
    stdout: join(folder, "stdout"),
    stderr: join(folder, "stderr"),
    work: join(folder, "work"),
    configuration: join(folder, "configuration"),
    secrets: join(folder, "secrets"),
    claim: join(folder, "claim"),
    status: join(folder, "status"),
  };
}
