// Definitions as written: nothing here is evaluated, and every value knows its place in the file.
// Element text is trimmed unless a field says otherwise.
import type { PropertyEntry } from "../config/properties.ts";
import type { Source } from "../diagnostics/source.ts";
import type { Text } from "../diagnostics/text.ts";
import type { XmlElement } from "../xml/element.ts";

export type JobKind = "workflow" | "coordinator" | "bundle";
export type Definition = Workflow | Coordinator | Bundle | DatasetsFile;
export type DefinitionKind = Definition["kind"];

interface Document {
  readonly source: Source;
  readonly element: XmlElement;
}

export interface Application extends Document {
  /** Of its schema, such as "0.5". */
  readonly version: string;
  readonly name: Text;
  readonly parameters: readonly Parameter[];
}

export interface Parameter {
  readonly name: Text;
  /** The default. Without one the parameter is required. */
  readonly value?: Text;
}

export interface Workflow extends Application {
  readonly kind: "workflow";
  readonly global?: XmlElement;
  readonly credentials: readonly Credential[];
  /** In the order written, with the start node first. */
  readonly nodes: readonly WorkflowNode[];
  /** The first node of each name. */
  readonly nodesByName: ReadonlyMap<string, WorkflowNode>;
}

export interface Credential {
  readonly name: Text;
  readonly type: Text;
  readonly properties: readonly PropertyEntry[];
}

export const START_NODE = ":start:";

interface NodeBase {
  readonly name: string;
  /** Absent for the start node. */
  readonly nameText?: Text;
  readonly element: XmlElement;
  /** Every transition: for an action ok and then error, for a decision its cases and then the default. */
  readonly transitions: readonly Text[];
}

export interface ControlNode extends NodeBase {
  readonly kind: "start" | "end" | "fork" | "join";
}

export interface KillNode extends NodeBase {
  readonly kind: "kill";
  readonly message: Text;
}

export interface DecisionNode extends NodeBase {
  readonly kind: "decision";
  readonly cases: readonly { readonly predicate: Text; readonly to: Text }[];
  readonly default: Text;
}

export interface ActionNode extends NodeBase {
  readonly kind: "action";
  /** The `<fs>`, `<shell>` or other element. Its name is the action's type, and empty if the action has no body. */
  readonly body: XmlElement;
  readonly ok: Text;
  readonly error: Text;
  readonly cred?: Text;
  readonly retryMax?: Text;
  readonly retryInterval?: Text;
  readonly retryPolicy?: Text;
}

export type WorkflowNode = ControlNode | KillNode | DecisionNode | ActionNode;

export interface Coordinator extends Application {
  readonly kind: "coordinator";
  readonly frequency: Text;
  readonly start: Text;
  readonly end: Text;
  readonly timezone: Text;
  readonly controls: Readonly<Partial<Record<"timeout" | "concurrency" | "execution" | "throttle", Text>>>;
  readonly includes: readonly Text[];
  readonly datasets: readonly Dataset[];
  readonly inputs: readonly DataEvent[];
  readonly inputLogic?: XmlElement;
  readonly outputs: readonly DataEvent[];
  readonly appPath: Text;
  /** Values are not trimmed. */
  readonly configuration: readonly PropertyEntry[];
  readonly sla?: XmlElement;
}

export interface DatasetsFile extends Document {
  readonly kind: "datasets";
  readonly includes: readonly Text[];
  readonly datasets: readonly Dataset[];
}

export interface Dataset {
  readonly element: XmlElement;
  readonly name: Text;
  readonly frequency: Text;
  readonly initialInstance: Text;
  readonly timezone: Text;
  readonly uriTemplate: Text;
  /** Absent means `_SUCCESS`. Empty means that the folder is enough. */
  readonly doneFlag?: Text;
}

export interface DataEvent {
  readonly element: XmlElement;
  readonly name: Text;
  readonly dataset: Text;
  readonly instances: readonly Text[];
  readonly range?: { readonly start: Text; readonly end: Text };
  readonly nocleanup?: Text;
}

export interface Bundle extends Application {
  readonly kind: "bundle";
  readonly kickOffTime?: Text;
  readonly coordinators: readonly BundledCoordinator[];
}

export interface BundledCoordinator {
  readonly element: XmlElement;
  readonly name: Text;
  readonly critical?: Text;
  readonly enabled?: Text;
  readonly appPath: Text;
  /** Values are not trimmed. */
  readonly configuration: readonly PropertyEntry[];
}
