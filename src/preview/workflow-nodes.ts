import { type ActionElement, configurationOf } from "../app/action-element.ts";
import type { LoadedWorkflow } from "../app/load.ts";
import { resolveAction } from "../app/resolve-action.ts";
import type { Site } from "../config/site.ts";
import { reachable, successors } from "../definition/graph.ts";
import type { ActionNode, DecisionNode, WorkflowNode } from "../definition/model.ts";
import { InvalidInput } from "../diagnostics/failures.ts";
import type { Masker } from "../diagnostics/secrets.ts";
import { javaTrim } from "../diagnostics/text.ts";
import type { Environment, Implementation } from "../el/environment.ts";
import { evaluateText } from "../el/located.ts";
import { type FileFacts, workflowEnvironment } from "../el/workflow-functions.ts";
import { withFileFacts } from "../storage/file-facts.ts";
import type { Storage } from "../storage/file-system.ts";
import type { Instant } from "../time/instant.ts";
import type { XmlElement } from "../xml/element.ts";
import { commandLine, stepsOf } from "./command-line.ts";
import { maskedAction, maskerFor, maskWords, textsOf } from "./masking.ts";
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
  readonly cases?: readonly CaseRecord[];
  readonly message?: string;
  /** Why its expressions could not be evaluated. */
  readonly unknown?: string;
}

export interface CaseRecord {
  readonly predicate: string;
  readonly to: string;
  /** If nothing in it waits for the run. */
  readonly value?: string;
  /** In place of `value`, when it rests on files that an earlier action may change. */
  readonly valueNow?: string;
}

/** What a sub-workflow takes from the workflows above it. */
export interface Inherited {
  readonly globals: readonly XmlElement[];
  /** Their secrets can reach it under other names. */
  readonly properties: readonly (readonly [string, string])[];
  /** Whether one of their actions may have run. */
  readonly followsAction: boolean;
}

export interface PreviewedNode {
  readonly node: WorkflowNode;
  readonly record: NodeRecord;
  /** Not masked. */
  readonly action?: ActionElement;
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

const STAND_IN = /<(?:wf:\w+|timestamp)\(|\$\{coord:/;

export function globalsOf({ workflow }: LoadedWorkflow, inherited: readonly XmlElement[]): readonly XmlElement[] {
  return workflow.global ? [...inherited, workflow.global] : inherited;
}

/** The nodes that can be reached, in the order written. What only a run can tell is shown as `<function(argument)>`. */
export async function previewNodes(
  app: LoadedWorkflow,
  vantage: Vantage,
  inherited: Inherited,
): Promise<PreviewedNode[]> {
  const live = reachable(app.workflow);
  const afterActions = new Set([...live].filter(({ kind }) => kind === "action"));
  for (const node of afterActions) for (const next of successors(app.workflow, node)) afterActions.add(next);
  const masker = maskerFor([...inherited.properties, ...app.properties]);
  const previewed: PreviewedNode[] = [];
  for (const node of app.workflow.nodes.filter((candidate) => live.has(candidate))) {
    const filesMayChange = inherited.followsAction || afterActions.has(node);
    const describe = (files: FileFacts): PreviewedNode =>
      new NodePreview(app, vantage, inherited, masker, files).describe(node, filesMayChange);
    previewed.push(await (vantage.storage ? withFileFacts(vantage.storage, describe) : describe(NO_FILES)));
  }
  return previewed;
}

class NodePreview {
  private readonly environment: Environment;
  private standInsUsed = 0;
  private filesRead = 0;

  constructor(
    private readonly app: LoadedWorkflow,
    private readonly vantage: Vantage,
    private readonly inherited: Inherited,
    private readonly masker: Masker,
    files: FileFacts,
  ) {
    const counted = (): FileFacts => {
      this.filesRead++;
      return files;
    };
    const watched: FileFacts = {
      status: (path) => counted().status(path),
      list: (path) => counted().list(path),
      matches: (path) => counted().matches(path),
    };
    const real = workflowEnvironment(unstartedWorkflow(app.name, app.properties, vantage.site, vantage.now, watched));
    this.environment = {
      ...real,
      variable: (name) => this.noting(real.variable(name)),
      functions: { ...real.functions, ...this.standIns() },
    };
  }

  describe(node: WorkflowNode, filesMayChange: boolean): PreviewedNode {
    const type = node.kind === "action" ? node.body.name : node.kind;
    const record = { name: node.name, type, transitions: node.transitions.map(({ value }) => value) };
    try {
      if (node.kind === "action") {
        const action = this.resolve(node);
        return { node, action, record: { ...record, ...this.work(action) } };
      }
      if (node.kind === "decision") return { node, record: { ...record, cases: this.cases(node, filesMayChange) } };
      if (node.kind !== "kill") return { node, record };
      return { node, record: { ...record, message: this.masker.text(evaluateText(node.message, this.environment)) } };
    } catch (thrown) {
      return { node, record: { ...record, unknown: this.masker.text(reasonOf(thrown)) } };
    }
  }

  private resolve(node: ActionNode): ActionElement {
    const { defaults } = this.app;
    const globals = globalsOf(this.app, this.inherited.globals);
    return resolveAction(node, this.environment, { globals, site: this.vantage.site, defaults });
  }

  private work(action: ActionElement): Partial<NodeRecord> {
    const configuration = configurationOf(action);
    const masker = maskerFor([
      ...this.inherited.properties,
      ...this.app.properties,
      ...configuration,
      ...textsOf(action),
    ]);
    const masked = maskedAction(action, masker);
    const command = commandLine(masked);
    return {
      steps: stepsOf(masked).map((step) => maskWords(step.split(" "), masker).join(" ")),
      command: command && maskWords(command, masker),
      configuration: Object.fromEntries(configuration.map(([name, value]) => [name, masker.property(name, value)])),
    };
  }

  private cases({ cases }: DecisionNode, filesMayChange: boolean): CaseRecord[] {
    return cases.map(({ predicate, to }) => {
      const written = { predicate: this.masker.text(predicate.value), to: to.value };
      const { standInsUsed, filesRead } = this;
      try {
        const value = this.masker.text(javaTrim(evaluateText(predicate, this.environment)));
        if (this.standInsUsed > standInsUsed) return written;
        return filesMayChange && this.filesRead > filesRead ? { ...written, valueNow: value } : { ...written, value };
      } catch (thrown) {
        if (thrown instanceof NeedsStorage || thrown instanceof InvalidInput) return written;
        throw thrown;
      }
    });
  }

  /** A property can hold what only a run knows: a parent's stand-in, or a `latest` that has not been looked up. */
  private noting<T>(value: T): T {
    if (typeof value === "string" && STAND_IN.test(value)) this.standInsUsed++;
    return value;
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
      timestamp: () => standIn("timestamp()"),
      "wf:conf": (name: string) => this.noting(this.app.properties.get(name)) ?? null,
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
