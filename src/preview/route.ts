// The way that a run takes through a workflow, as far as that can be known before it.
import { runWalk, type Walk } from "../definition/graph.ts";
import type { NodeRecord } from "./workflow-nodes.ts";

/** Names of nodes, each after those that lead to it. */
export interface Route {
  /** Where a run may go while its actions succeed. */
  readonly main: readonly string[];
  /** Those of `main` that hang on a decision which only a run can make. */
  readonly uncertain: readonly string[];
  readonly onError: readonly string[];
  /** Behind a branch that is not taken. */
  readonly notReached: readonly string[];
}

type Nodes = ReadonlyMap<string, NodeRecord>;
type Ways = (node: NodeRecord) => readonly string[];

/** The branches that a decision may take, by their places in `transitions`. One means that it is decided. */
export function openBranches({ cases = [] }: NodeRecord): number[] {
  const taken = cases.findIndex(({ value }) => value === "true");
  const last = taken < 0 ? cases.length : taken;
  return [...cases.slice(0, last).flatMap(({ value }, index) => (value === undefined ? index : [])), last];
}

function waysOn(node: NodeRecord): readonly string[] {
  return node.cases ? openBranches(node).flatMap((index) => node.transitions[index] ?? []) : node.transitions;
}

function waysOnSuccess(node: NodeRecord): readonly string[] {
  return node.cases || node.type === "fork" ? waysOn(node) : node.transitions.slice(0, 1);
}

/** The first node is the start. */
export function routeOf(records: readonly NodeRecord[]): Route {
  const nodes: Nodes = new Map(records.map((node) => [node.name, node]));
  const main = inOrder(nodes, waysOnSuccess);
  const [onMain, possible] = [new Set(main), new Set(inOrder(nodes, waysOn))];
  const names = (some: readonly NodeRecord[]): string[] => some.map(({ name }) => name);
  return {
    main: names(main),
    uncertain: names(uncertainOf(main)),
    onError: names([...possible].filter((node) => !onMain.has(node))),
    notReached: names(records.filter((node) => !possible.has(node))),
  };
}

/** A join that one of its branches cannot come to is never passed. */
function inOrder(nodes: Nodes, ways: Ways): NodeRecord[] {
  const blocked = blockedJoins(walk(nodes, ways), ways);
  return walk(nodes, (node) => ways(node).filter((name) => !blocked.has(name)));
}

function blockedJoins(ordered: readonly NodeRecord[], ways: Ways): Set<string> {
  const blocked = new Set<string>();
  // For each node, the join that ends the branch which it is on.
  const joinAhead = new Map<string, NodeRecord | undefined>();
  const joinsAfter = (node: NodeRecord): (NodeRecord | undefined)[] => ways(node).map((name) => joinAhead.get(name));
  for (const node of ordered.toReversed()) {
    const joins = joinsAfter(node);
    const join = joins.find(Boolean);
    if (node.type !== "fork") joinAhead.set(node.name, node.type === "join" ? node : join);
    else if (join && joins.includes(undefined)) blocked.add(join.name);
    else joinAhead.set(node.name, join && joinsAfter(join)[0]);
  }
  return blocked;
}

/** Reverse postorder, which keeps each branch together and puts a join after all of its branches. */
function walk(nodes: Nodes, ways: Ways): NodeRecord[] {
  const seen = new Set<NodeRecord>();
  const finished: NodeRecord[] = [];
  function* visit(node: NodeRecord | undefined): Walk<void> {
    if (!node || seen.has(node)) return;
    seen.add(node);
    for (const name of ways(node).toReversed()) yield visit(nodes.get(name));
    finished.push(node);
  }
  const [start] = nodes.values();
  runWalk(visit(start));
  return finished.reverse();
}

interface Flow {
  readonly share: number;
  /** The innermost open fork. Each of its branches carries all that entered it. */
  readonly fork?: { readonly entered: Flow; readonly branches: number };
}

/** An open decision divides the run among its branches, so a node is certain only if the whole run comes to it. */
function uncertainOf(main: readonly NodeRecord[]): NodeRecord[] {
  const arriving = new Map<string, Flow>();
  return main.filter((node) => {
    const arrived = arriving.get(node.name) ?? { share: 1 };
    const { share, fork } = arrived;
    const flow = node.type === "join" && fork ? { ...fork.entered, share: share / fork.branches } : arrived;
    const ways = waysOnSuccess(node);
    const onward =
      node.type === "fork"
        ? { share: flow.share, fork: { entered: flow, branches: ways.length } }
        : { ...flow, share: flow.share / ways.length };
    for (const name of ways) arriving.set(name, { ...onward, share: onward.share + (arriving.get(name)?.share ?? 0) });
    return flow.share < 1 - 1e-12;
  });
}
