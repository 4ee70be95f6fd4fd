import { type LoadedWorkflow, loadWorkflow } from "../../app/load.ts";
import { START_NODE } from "../../definition/model.ts";
import { child, type XmlElement } from "../../xml/element.ts";
import { writtenSecrets } from "../masking.ts";
import { subWorkflowCall } from "../sub-workflow-call.ts";
import { globalsOf, previewNodes } from "../workflow-nodes.ts";
import { elementFacts } from "./element-facts.ts";
import { type Comparer, type Fact, plainFacts } from "./facts.ts";
import { isOpened, type Opened, type Outcome, open, type Reference } from "./loading.ts";
import type { Change, JobDiff, NodeDiff } from "./model.ts";
import { nodeFacts } from "./node-facts.ts";
import type { Version } from "./version.ts";

export type Both<T> = readonly [old: T, current: T];

export function both<T, U>([old, current]: Both<T>, make: (item: T, side: 0 | 1) => U): Both<U> {
  return [make(old, 0), make(current, 1)];
}

interface Call extends Reference {
  /** Those that the caller passes on. */
  readonly globals?: readonly XmlElement[];
}

/** Compares a workflow and the sub-workflows that it calls. */
export class WorkflowComparison {
  readonly changes: Change[] = [];
  readonly nodes: NodeDiff[] = [];
  readonly notCompared: NonNullable<JobDiff["notCompared"]>[number][] = [];

  constructor(private readonly versions: Both<Version>) {}

  /** `caller` is the path of nodes that leads here, and `above` holds their files. */
  async follow(calls: Both<Call>, comparer: Comparer, caller = "", above: readonly string[] = []): Promise<void> {
    const [old, current] = await Promise.all(
      both(calls, (call, side) => open("workflow", loadWorkflow, call, this.versions[side])),
    );
    const masking = comparer.knowing(calls.flatMap(({ properties }) => [...properties]));
    const why = (outcome: Outcome<unknown>): string | undefined =>
      isOpened(outcome) ? undefined : typeof outcome === "string" ? outcome : masking.reason(outcome);
    if (!isOpened(current)) {
      this.notCompared.push({ name: masking.mask(calls[1].appPath), why: why(current) as string });
    } else if (!isOpened(old)) {
      this.add(caller, [{ what: "error", was: why(old) }]);
    } else if (!above.includes(current.file.source.path)) {
      const inherited = both(calls, ({ globals = [] }) => globals);
      await this.compare([old, current], masking, inherited, caller, above);
    }
  }

  async compare(
    opened: Both<Opened<LoadedWorkflow>>,
    outer: Comparer,
    inherited: Both<readonly XmlElement[]> = [[], []],
    caller = "",
    above: readonly string[] = [],
  ): Promise<void> {
    const comparer = outer.knowing(
      opened.flatMap(({ app, file }) => [...app.properties, ...writtenSecrets(file.source)]),
    );
    const globals = both(opened, ({ app }, side) => globalsOf(app, inherited[side]));
    const live = await Promise.all(
      both(opened, async ({ app }, side) => {
        const given = { globals: inherited[side], properties: [], followsAction: false };
        const { site, now } = this.versions[side];
        return new Map((await previewNodes(app, { site, now }, given)).map((one) => [one.node.name, one]));
      }),
    );
    this.add(caller, comparer.changes(...both(opened, ({ app }) => workflowFacts(app))));

    for (const name of new Set([...live[1].keys(), ...live[0].keys()])) {
      const path = `${caller && `${caller}/`}${name === START_NODE ? "start" : name}`;
      const nodes = both(live, (named) => named.get(name));
      const changes = comparer.changes(
        ...both(nodes, (one, side) => (one ? nodeFacts(one, opened[side].app, globals[side]) : [])),
      );
      const [old, current] = nodes;
      if (!old || !current) {
        const telling = changes.filter(({ what }) => ["type", "command", "steps"].includes(what));
        this.nodes.push({ name: path, how: old ? "removed" : "added", changes: telling });
        continue;
      }
      this.add(path, changes);
      const [was, now] = both([old, current], (one, side) => {
        const call = subWorkflowCall(one, opened[side].app, inherited[side]);
        return call && { ...call, from: opened[side].file };
      });
      if (was && now) await this.follow([was, now], comparer, path, [...above, opened[1].file.source.path]);
      else if (!current.action && current.record.type === "sub-workflow") {
        this.notCompared.push({ name: path, why: "only a run can evaluate its call" });
      }
    }
  }

  private add(node: string, changes: readonly Change[]): void {
    if (node === "") this.changes.push(...changes);
    else if (changes.length > 0) this.nodes.push({ name: node, how: "changed", changes });
  }
}

function workflowFacts({ name, workflow, properties }: LoadedWorkflow): Fact[] {
  return [
    ...plainFacts({ "workflow name": name }),
    ...elementFacts("credential", child(workflow.element, "credentials"), properties),
    ...elementFacts("workflow SLA", child(workflow.element, "info"), properties),
  ];
}
