// What would certainly stop a job here, although Oozie would accept it. Better to say so before anything starts.
import { RUNNABLE_TYPES } from "../actions/runner.ts";
import { ACTION_TYPES } from "../definition/action-types.ts";
import type { ActionNode } from "../definition/model.ts";
import { type Diagnostic, error } from "../diagnostics/diagnostic.ts";
import { Refusal, refuseErrors } from "../diagnostics/failures.ts";
import { didYouMean } from "../diagnostics/near-names.ts";
import type { Text } from "../diagnostics/text.ts";
import type { Runtime } from "../engine/library.ts";
import { stubFor } from "../engine/workflow/action.ts";
import type { Schedule } from "../schedule/schedule.ts";
import { type Storage, StorageError } from "../storage/file-system.ts";
import type { Setup } from "../store/revisions.ts";
import type { WorkflowSubject } from "../validate/subjects.ts";
import { child } from "../xml/element.ts";

function withoutAddress(storage: Storage, uri: string | undefined, written: Text): Diagnostic[] {
  try {
    if (uri !== undefined) storage.requireAddress(uri);
    return [];
  } catch (thrown) {
    if (!(thrown instanceof StorageError)) throw thrown;
    return [error("no-address", written.span, thrown.message, { hint: thrown.hint })];
  }
}

/** Outputs need no address: only a rerun ever touches them. */
export function refuseUnusableDatasets({ inputs, outputs }: Schedule, storage: Storage): void {
  const tables = [...inputs, ...outputs].map(({ dataset }) => dataset).filter(({ isHCatalog }) => isHCatalog);
  const hint = "`validate` and `dryrun` handle it. To run it, wait for the partition's folder instead.";
  refuseErrors(
    [...new Set(tables)].map(({ name, definition }) =>
      error("not-runnable", definition.uriTemplate.span, `dataset "${name}" is in HCatalog, which cannot be run here`, {
        hint,
      }),
    ),
  );
  const read = new Set(inputs.map(({ dataset }) => dataset));
  refuseErrors(
    [...read]
      .flatMap(({ uriTemplate, definition }) => withoutAddress(storage, uriTemplate, definition.uriTemplate))
      .slice(0, 1),
  );
}

/** `isComplete` says that every workflow which the job may start is among the `subjects`. */
export function refuseUnrunnable(
  subjects: readonly WorkflowSubject[],
  { setup, storage }: Runtime,
  isComplete: boolean,
): void {
  const actionsOf = (nodes: WorkflowSubject["live"]): ActionNode[] => nodes.filter((node) => node.kind === "action");
  if (isComplete)
    refuseStrayStubs(
      setup,
      subjects.flatMap(({ workflow }) => actionsOf(workflow.nodes)),
    );
  const running = (subject: WorkflowSubject): ActionNode[] =>
    actionsOf(subject.live).filter((node) => !stubFor(setup, node));
  refuseErrors([...new Set(subjects.flatMap(running))].flatMap(unsupported));
  const addressless = subjects.flatMap((subject) =>
    running(subject).flatMap((node) =>
      pathsOf(node).flatMap((text) => withoutAddress(storage, subject.valueOf(text), text)),
    ),
  );
  refuseErrors(addressless.slice(0, 1));
}

function unsupported({ name, body }: ActionNode): Diagnostic[] {
  if (RUNNABLE_TYPES.has(body.name) || body.name === "sub-workflow") return [];
  const hint = `Skip it with --stub ${body.name} or --stub ${name}. The types that run are ${[...RUNNABLE_TYPES].join(", ")} and sub-workflow.`;
  return [error("not-runnable", body.span, `"${name}" is a <${body.name}> action, which cannot be run here`, { hint })];
}

function pathsOf({ body }: ActionNode): Text[] {
  const commands = (body.name === "fs" ? body : child(body, "prepare"))?.children ?? [];
  return commands
    .flatMap(({ attributes }) => attributes.filter(({ name }) => ["path", "source", "target"].includes(name)))
    .map(({ text }) => text);
}

/** A misspelt stub would let the real action run. */
function refuseStrayStubs(setup: Setup, actions: readonly ActionNode[]): void {
  const known = [...ACTION_TYPES.keys(), ...actions.map(({ name }) => name)];
  for (const [name] of setup.stubs) {
    if (!known.includes(name))
      throw new Refusal(`--stub ${name} names no action and no type of action`, { hint: didYouMean(name, known) });
  }
  const stubbed = actions.filter((node) => stubFor(setup, node)).map(({ name }) => name);
  for (const [name] of setup.stubOutputs) {
    if (stubbed.includes(name)) continue;
    throw new Refusal(`--stub-output names "${name}", which is no stubbed action`, {
      hint: didYouMean(name, stubbed) ?? `Add --stub ${name}.`,
    });
  }
}
