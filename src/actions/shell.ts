import { rm } from "node:fs/promises";
import { constants } from "node:os";
import { delimiter, join } from "node:path";
import { messageOf } from "../diagnostics/failures.ts";
import { type AttemptFiles, attemptFiles } from "../launcher/attempt-files.ts";
import { type Ending, launch } from "../launcher/launch.ts";
import type { Command } from "../launcher/wrapper.ts";
import { baseName, isWithin } from "../storage/uri.ts";
import { ActionError, failingAs } from "./action-error.ts";
import type { ActionHost, Attempt, Outcome } from "./attempt.ts";
import { readCapturedOutput } from "./captured-output.ts";
import { readTail } from "./excerpts.ts";
import { findExecutable, repairScript, requireInterpreter } from "./executable.ts";
import { elementsOf, fieldOf, fieldsOf } from "./fields.ts";
import { asSeenBy, configurationVariables, writeConfiguration } from "./generated-configuration.ts";
import { runPrepare } from "./prepare.ts";
import { resourcesOf, stage } from "./staging.ts";

/** Oozie's code for every exit status but 0. Workflows test for it, and sites list it for retries. */
const NON_ZERO_EXIT = "1";
/** A shell reports death by a signal as this plus the signal's number. */
const SIGNAL_BASE = 128;

export async function runShell(attempt: Attempt, host: ActionHost): Promise<Outcome> {
  const files = attemptFiles(host.stateFolder, attempt.id);
  const ending = await launch({
    files,
    checkpoint: attempt.checkpoint,
    signal: host.signal,
    saveCheckpoint: (checkpoint) => host.saveCheckpoint(checkpoint),
    setUp: () => setUp(attempt, files, host).catch(failingAs("JA009")),
    command: () => commandOf(attempt, files, host),
  });
  if (ending.kind !== "exited" || ending.status !== 0) {
    const failure = failureOf(fieldOf(attempt.action, "exec"), ending, files);
    return { status: "ERROR", ...failure, externalStatus: "FAILED/KILLED", externalId: attempt.id };
  }
  const captures = elementsOf(attempt.action, "capture-output").length > 0;
  const data = captures ? readCapturedOutput(files.stdout, host) : undefined;
  // Not awaited: the next action need not wait for the tidying up.
  for (const folder of [files.work, files.configuration]) discard(folder, host);
  return { status: "OK", data, externalId: attempt.id };
}

async function setUp(attempt: Attempt, files: AttemptFiles, host: ActionHost): Promise<void> {
  const staged = await stage(attempt.action, files, host);
  await writeConfiguration(files.configuration, attempt, host);
  const { program } = commandOf(attempt, files, host);
  for (const name of staged) {
    if (/\.(?:ba|k)?sh$/.test(name) || join(files.work, name) === program) repairScript(files.work, name, host);
  }
  if (isWithin(program, files.work)) requireInterpreter(fieldOf(attempt.action, "exec"), program);
  // Last, so that an action which cannot start has deleted nothing.
  await runPrepare(attempt, host);
}

function commandOf({ action }: Attempt, files: AttemptFiles, host: ActionHost): Command {
  const { PATH } = host.environment;
  const variables = fieldsOf(action, "env-var").map((pair) => parseVariable(asSeenBy(host, pair)));
  return {
    program: findExecutable(fieldOf(action, "exec"), resourcesOf(action), files.work, PATH),
    args: fieldsOf(action, "argument").map((argument) => asSeenBy(host, argument)),
    environment: {
      ...host.environment,
      PATH: PATH ? files.work + delimiter + PATH : files.work,
      ...Object.fromEntries(variables),
      ...configurationVariables(files.configuration, host),
    },
  };
}

function parseVariable(pair: string): [name: string, value: string] {
  const [, name, value] = /^([^=]+)=(=*[^=].*)$/s.exec(pair) ?? [];
  if (name !== undefined && value !== undefined) return [name, value];
  throw new ActionError("JA010", `<env-var> "${pair}" must be NAME=value, with neither part empty`, "FAILED");
}

function failureOf(exec: string, ending: Ending, files: AttemptFiles): { code: string; message: string } {
  const program = `"${baseName(exec)}"`;
  if (ending.kind === "not-started") return { code: "JA018", message: `cannot run ${program}: ${ending.reason}` };
  if (ending.kind === "lost") return { code: "JA017", message: `the result of ${program} is lost: ${ending.reason}` };
  const signal = Object.entries(constants.signals).find(([, number]) => number === ending.status - SIGNAL_BASE)?.[0];
  const tail = readTail(files.stderr);
  const message = `${program} exited with status ${ending.status}${signal ? ` (${signal})` : ""}${tail && `: ${tail}`}`;
  return { code: NON_ZERO_EXIT, message };
}

/** The program has succeeded, and what it left behind does not change that. */
function discard(folder: string, host: ActionHost): Promise<void> {
  return rm(folder, { recursive: true, force: true }).catch((thrown: unknown) =>
    host.log(`warning: ${folder} could not be removed: ${messageOf(thrown)}`),
  );
}
