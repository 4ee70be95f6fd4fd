import { configurationOf } from "../app/action-element.ts";
import type { LoadedWorkflow } from "../app/load.ts";
import { resolveAction } from "../app/resolve-action.ts";
import type { Site } from "../config/site.ts";
import { reachable } from "../definition/graph.ts";
import type { ActionNode, DecisionNode, WorkflowNode } from "../definition/model.ts";
import { InvalidInput } from "../diagnostics/failures.ts";
import { Masker } from "../diagnostics/secrets.ts";
import type { Environment, Implementation } from "../el/environment.ts";
import { evaluateText } from "../el/located.ts";
import { type FileFacts, workflowEnvironment } from "../el/workflow-functions.ts";
import { withFileFacts } from "../storage/file-facts.ts";
import type { Storage } from "../storage/file-system.ts";
import type { Instant } from "../time/instant.ts";
import { commandLine, stepsOf } from "./command-line.ts";
import { unstartedWorkflow } from "./unstarted.ts";

/** A node as a dry run prints it, with secrets masked. */
export interface NodeRecord {
  readonly name: string;
  /** An action's type, or the kind of a control node. */
  readonly type: string;
  /** For an action: ok and then error. For a decision: its cases and then the default. */
  readonly transitions: readonly string[];
  readonly steps?: readonly string[];
  readonly command?: readonly string[];
  readonly configuration?: Record<string, string>;
  /** A case has a value if nothing in it waits for the run. */
  readonly cases?: readonly { readonly predicate: string; readonly to: string; readonly value?: string }[];
  readonly message?: string;
  /** Why its expressions could not be evaluated. */
  readonly unknown?: string;
}

export interface Vantage {
  readonly site: Site;
  readonly now: Instant;
  /** Only with `--check`. */
  readonly storage?: Storage;
}

class NeedsStorage extends Error {}

function needStorage(path: string): never {
  throw new NeedsStorage(`it looks at ${path}, which needs --check`);
}

const NO_FILES: FileFacts = { status: needStorage, list: needStorage, matches: needStorage };
const RUN_TIME_FUNCTIONS =
  "id lastErrorNode transition errorCode errorMessage actionExternalId actionExternalStatus actionTrackerUri".split(
    " ",
  );

/** The nodes that can be reached, in the order written. What only a run can tell is shown as `<function(argument)>`. */
export async function previewNodes(app: LoadedWorkflow, vantage: Vantage): Promise<NodeRecord[]> {
  const live = reachable(app.workflow);
  const masker = new Masker(app.properties);
  const records: NodeRecord[] = [];
  for (const node of app.workflow.nodes.filter((candidate) => live.has(candidate))) {
    const describe = (files: FileFacts): NodeRecord => new NodePreview(app, vantage, masker, files).describe(node);
    records.push(await (vantage.storage ? withFileFacts(vantage.storage, describe) : describe(NO_FILES)));
  }
  return records;
}

class NodePreview {
  private readonly environment: Environment;
  private standInsUsed = 0;

  constructor(
    private readonly app: LoadedWorkflow,
    private readonly vantage: Vantage,
    private readonly masker: Masker,
    files: FileFacts,
  ) {
    const real = workflowEnvironment(unstartedWorkflow(app.name, app.properties, vantage.site, vantage.now, files));
    this.environment = { ...real, functions: { ...real.functions, ...this.standIns() } };
  }

  describe(node: WorkflowNode): NodeRecord {
    const type = node.kind === "action" ? node.body.name : node.kind;
    const record = { name: node.name, type, transitions: node.transitions.map(({ value }) => value) };
    try {
      if (node.kind === "action") return { ...record, ...this.action(node) };
      if (node.kind === "decision") return { ...record, cases: this.cases(node) };
      if (node.kind !== "kill") return record;
      return { ...record, message: this.masker.text(evaluateText(node.message, this.environment)) };
    } catch (thrown) {
      return { ...record, unknown: this.masker.text(reasonOf(thrown)) };
    }
  }

  private action(node: ActionNode): Partial<NodeRecord> {
    const { workflow, defaults, properties } = this.app;
    const globals = workflow.global ? [workflow.global] : [];
    const action = resolveAction(node, this.environment, { globals, site: this.vantage.site, defaults });
    const configuration = configurationOf(action);
    const masker = new Masker([...properties, ...configuration]);
    const command = commandLine(action);
    return {
      steps: stepsOf(action).map((step) => maskWords(step.split(" "), masker).join(" ")),
      command: command && maskWords(command, masker),
      configuration: Object.fromEntries(configuration.map(([name, value]) => [name, masker.property(name, value)])),
    };
  }

  private cases({ cases }: DecisionNode): NodeRecord["cases"] {
    return cases.map(({ predicate, to }) => {
      const written = { predicate: this.masker.text(predicate.value), to: to.value };
      const before = this.standInsUsed;
      try {
        const value = this.masker.text(evaluateText(predicate, this.environment));
        return this.standInsUsed === before ? { ...written, value } : written;
      } catch (thrown) {
        if (thrown instanceof NeedsStorage || thrown instanceof InvalidInput) return written;
        throw thrown;
      }
    });
  }

  private standIns(): Record<string, Implementation> {
    const standIn = (call: string): string => {
      this.standInsUsed++;
      return `<${call}>`;
    };
    const anyKey = (call: string): Map<string, string> =>
      Object.assign(new Map(), { has: () => true, get: (key: string) => standIn(`${call}[${key}]`) });
    return {
      ...Object.fromEntries(
        RUN_TIME_FUNCTIONS.map((name) => [`wf:${name}`, (node = ""): string => standIn(`wf:${name}(${node})`)]),
      ),
      "wf:actionData": (node: string) => anyKey(`wf:actionData(${node})`),
    };
  }
}

/** A mistake in an expression is reported by the checks, and a stand-in can cause one where the real value would not. */
function reasonOf(thrown: unknown): string {
  if (thrown instanceof NeedsStorage) return thrown.message;
  if (thrown instanceof InvalidInput) return thrown.diagnostics.map(({ message }) => message).join("; ");
  throw thrown;
}

/** Also hides the values in `--password VALUE` and `password=VALUE`, which no property need hold. */
function maskWords(words: readonly string[], masker: Masker): string[] {
  return words.map((word, at) => {
    const [, name, value = ""] = /^([^=\s]+)=(.*)$/s.exec(word) ?? [];
    const flag = /^--?([\w.-]+)$/.exec(words[at - 1] ?? "")?.[1];
    const masked = name === undefined ? masker.text(word) : `${masker.text(name)}=${masker.property(name, value)}`;
    return flag === undefined || word.startsWith("-") ? masked : masker.property(flag, masked);
  });
}
