import type { ActionElement } from "../app/action-element.ts";
import type { Properties } from "../config/properties.ts";
import type { Site } from "../config/site.ts";
import type { Storage } from "../storage/file-system.ts";

export type { ActionElement };

/** One try at one action node. */
export interface Attempt {
  /** Unique in the state folder, and safe as a file name. */
  readonly id: string;
  readonly jobId: string;
  readonly node: string;
  readonly action: ActionElement;
  /** The URI of the folder that holds the workflow, as the job names it. */
  readonly appFolder: string;
  readonly properties: Properties;
  /** The last one saved. */
  readonly checkpoint: string | undefined;
}

/** What the engine lends to an attempt. */
export interface ActionHost {
  readonly stateFolder: string;
  readonly storage: Storage;
  readonly site: Site;
  readonly user: string;
  /** The absolute folder of `--local`. */
  readonly localRoot: string | undefined;
  /** The variables that were stored with the job, from `captureEnvironment`. */
  readonly environment: Readonly<Record<string, string>>;
  /** URIs that no delete may take, with all above them: the state folder and the folders of the applications. */
  readonly protectedFolders: readonly string[];
  /** Fires when the job is killed or the engine leaves. Begin nothing new and reject; end no process. */
  readonly signal: AbortSignal;
  /** The URI to read for a script or other file of the application. With `--local` it may lie in the checkout. */
  locate(reference: string): Promise<string>;
  /** Resolves once the checkpoint is on disk. */
  saveCheckpoint(checkpoint: string): Promise<void>;
  /** Adds a line to the job's log. The engine masks secrets. */
  log(message: string): void;
}

export type Outcome =
  | { readonly status: "OK"; readonly data?: Readonly<Record<string, string>>; readonly externalId?: string }
  | {
      /** ERROR takes the error transition, FAILED fails the job, and TRANSIENT is tried again from its checkpoint. */
      readonly status: "ERROR" | "FAILED" | "TRANSIENT";
      readonly code: string;
      readonly message: string;
      readonly externalStatus?: string;
      readonly externalId?: string;
    };

export interface ActionRunner {
  /** The names of the actions that it runs. */
  readonly types: ReadonlySet<string>;
  /** Starts the attempt, or carries on with it or collects it if it was begun before. It never starts twice. */
  run(attempt: Attempt, host: ActionHost): Promise<Outcome>;
  /** Resolves once nothing of the attempt runs or can still start. */
  kill(attemptId: string, stateFolder: string): Promise<void>;
}
