import type { Instant } from "../time/instant.ts";
import type { Environment, Implementation } from "./environment.ts";
import { fail, quote } from "./error.ts";
import type { Value } from "./value.ts";

export interface FileFact {
  readonly isDirectory: boolean;
  readonly size: number;
  readonly blockSize: number;
}

/** Synchronous, as evaluation is. An exception from here passes through the evaluator untouched. */
export interface FileFacts {
  status(uri: string): FileFact | undefined;
  list(uri: string): readonly FileFact[];
  matches(glob: string): boolean;
}

export interface NodeFacts {
  readonly transition?: string;
  readonly errorCode?: string;
  readonly errorMessage?: string;
  readonly data?: Readonly<Record<string, string>>;
  readonly externalId?: string;
  readonly externalStatus?: string;
  readonly trackerUri?: string;
}

export interface WorkflowFacts {
  readonly id: string;
  readonly name: string;
  readonly appPath: string;
  readonly user: string;
  readonly group?: string;
  readonly run: number;
  readonly properties: ReadonlyMap<string, string>;
  readonly files: FileFacts;
  now(): Instant;
  formatTime?(time: Instant): string;
  lastErrorNode(): string | undefined;
  node(name: string): NodeFacts | undefined;
}

interface WorkflowEnvironment extends Environment {
  readonly facts: WorkflowFacts;
}

function fromFacts(read: (facts: WorkflowFacts, argument: string) => Value | undefined): Implementation {
  return function (this: WorkflowEnvironment, argument: string): Value {
    return read(this.facts, argument) ?? null;
  };
}

function fromNode(field: Exclude<keyof NodeFacts, "data">): Implementation {
  return fromFacts((facts, name) => facts.node(name)?.[field]);
}

function fromFiles(read: (files: FileFacts, path: string) => Value): Implementation {
  return fromFacts(({ files }, path) =>
    path === "" ? fail("the path is empty", "Check that the property which holds it is set.") : read(files, path),
  );
}

/** Only the files directly in the folder count. */
function folderSize(files: FileFacts, path: string): number {
  if (!files.status(path)?.isDirectory) return -1;
  return files.list(path).reduce((total, child) => total + (child.isDirectory ? 0 : child.size), 0);
}

const WORKFLOW_FUNCTIONS: Readonly<Record<string, Implementation>> = {
  "wf:id": fromFacts((facts) => facts.id),
  "wf:name": fromFacts((facts) => facts.name),
  "wf:appPath": fromFacts((facts) => facts.appPath),
  "wf:conf": fromFacts((facts, name) => facts.properties.get(name)),
  "wf:user": fromFacts((facts) => facts.user),
  "wf:group": fromFacts((facts) => facts.group),
  "wf:run": fromFacts((facts) => facts.run),
  "wf:lastErrorNode": fromFacts((facts) => facts.lastErrorNode()),
  "wf:transition": fromNode("transition"),
  "wf:errorCode": fromNode("errorCode"),
  "wf:errorMessage": fromNode("errorMessage"),
  "wf:actionExternalId": fromNode("externalId"),
  "wf:actionExternalStatus": fromNode("externalStatus"),
  "wf:actionTrackerUri": fromNode("trackerUri"),
  "wf:actionData": fromFacts((facts, name) => new Map(Object.entries(facts.node(name)?.data ?? {}))),
  "wf:callback": () =>
    fail("wf:callback has no URL to give: the engine takes no callbacks", "Remove it. The engine sees actions end."),
  "fs:exists": fromFiles((files, path) => files.matches(path)),
  "fs:isDir": fromFiles((files, path) => files.status(path)?.isDirectory ?? false),
  "fs:fileSize": fromFiles((files, path) => files.status(path)?.size ?? -1),
  "fs:blockSize": fromFiles((files, path) => files.status(path)?.blockSize ?? -1),
  "fs:dirSize": fromFiles(folderSize),
  "hadoop:counters": (name: string) =>
    fail(
      `action ${quote(name)} has no Hadoop counters`,
      "Print the figure, capture it and read it with wf:actionData.",
    ),
  "hcat:exists": (uri: string) =>
    fail(`cannot look up ${quote(uri)}: HCatalog is not supported`, "Test the partition's folder with fs:exists."),
};

export function workflowEnvironment(facts: WorkflowFacts): Environment {
  const environment: WorkflowEnvironment = {
    scope: "workflow",
    facts,
    functions: WORKFLOW_FUNCTIONS,
    variable: (name) => facts.properties.get(name),
    variableNames: () => facts.properties.keys(),
    now: () => facts.now(),
    formatTime: facts.formatTime?.bind(facts),
  };
  return environment;
}
