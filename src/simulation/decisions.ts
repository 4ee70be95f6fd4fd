import type { DecisionNode, Workflow, WorkflowNode } from "../definition/model.ts";
import type { Text } from "../diagnostics/text.ts";
import { memoizeWeakly } from "../el/memoize.ts";
import type { Scenario } from "./scenario.ts";

const ASKS_THE_CLUSTER = /\b(?:fs|hadoop|hcat):\w+\s*\(/;
const ASKS_AN_ACTION = /\bwf:actionData\s*\(\s*['"]([^'"]*)/g;

/** Settles the decisions that the scenario names, and those that rest on what only a real action leaves behind. */
export class Decisions {
  /** Where each went that the scenario says nothing about. */
  readonly guessed = new Map<string, string>();

  constructor(private readonly scenario: Scenario) {}

  readonly settled: (workflow: Workflow) => Workflow = memoizeWeakly((workflow: Workflow) => {
    const nodesByName = new Map(workflow.nodesByName);
    for (const node of workflow.nodes) {
      const to = node.kind === "decision" ? this.wayOf(node, workflow) : undefined;
      if (to) nodesByName.set(node.name, { ...(node as DecisionNode), cases: [], default: to });
    }
    return { ...workflow, nodesByName };
  });

  private wayOf(node: DecisionNode, workflow: Workflow): Text | undefined {
    const named = node.transitions.find(({ value }) => value === this.scenario.decisions.get(node.name));
    if (named || node.cases.every(({ predicate }) => this.canEvaluate(predicate.value))) return named;
    const guess = [node.default, ...node.transitions].find(({ value }) => canSucceed(workflow, value)) ?? node.default;
    this.guessed.set(node.name, guess.value);
    return guess;
  }

  private canEvaluate(predicate: string): boolean {
    const given = Array.from(this.scenario.outputs.keys(), (key) => key.slice(key.lastIndexOf("/") + 1));
    const asked = Array.from(predicate.matchAll(ASKS_AN_ACTION), ([, node]) => node as string);
    return !ASKS_THE_CLUSTER.test(predicate) && asked.every((node) => given.includes(node) || given.includes("*"));
  }
}

/** Whether the end can be reached from there with no action failing. */
function canSucceed({ nodesByName }: Workflow, from: string): boolean {
  const reached = new Set([from]);
  for (const name of reached) {
    const node = nodesByName.get(name) as WorkflowNode;
    if (node.kind === "end") return true;
    for (const { value } of node.kind === "action" ? [node.ok] : node.transitions) reached.add(value);
  }
  return false;
}
