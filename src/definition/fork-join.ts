// Oozie's rules for forks and joins. They need a graph with no cycles and no unknown transitions.
import { type Diagnostic, error } from "../diagnostics/diagnostic.ts";
import type { Text } from "../diagnostics/text.ts";
import { START_NODE, type Workflow, type WorkflowNode } from "./model.ts";
import { pathText } from "./paths.ts";

const TURN_OFF = "To run it as it is, set oozie.wf.validate.ForkJoin=false.";

/** One way of coming to a node. */
interface Arrival {
  readonly node: WorkflowNode;
  /** The transition that led here. */
  readonly by?: Text;
  readonly from?: Arrival;
  /** The innermost fork that is open. */
  readonly fork?: WorkflowNode;
  /** The first decision on the way. Paths that part there exclude each other, so they may meet again. */
  readonly decision?: WorkflowNode;
  /** No error transition was taken on the way. */
  readonly isOkPath: boolean;
}

/** Only the first mistake is given, since the rest would mostly follow from it. */
export function checkForksAndJoins(workflow: Workflow, reachable: readonly WorkflowNode[]): Diagnostic[] {
  const mistake = new ForkWalk(workflow).firstMistake();
  const [forks, joins] = (["fork", "join"] as const).map((kind) => reachable.filter((node) => node.kind === kind)) as [
    WorkflowNode[],
    WorkflowNode[],
  ];
  if (forks.length === joins.length) return mistake ? [mistake] : [];
  // Oozie only counts them. The walk says which one is the odd one out.
  const counts = `the workflow reaches ${forks.length} fork${forks.length === 1 ? "" : "s"} and ${joins.length} join${joins.length === 1 ? "" : "s"}`;
  const span = mistake?.span ?? (forks[0] ?? (joins[0] as WorkflowNode)).element.span;
  const hint = mistake?.hint ?? `Give each fork one join of its own. ${TURN_OFF}`;
  return [error("fork-join", span, mistake ? `${counts}: ${mistake.message}` : counts, { hint, oozieCode: "E0730" })];
}

/**
 * Visits in Oozie's order, so that the first mistake is the same one. Oozie tries every path, which takes exponential
 * time; here an arrival that is like an earlier one is not followed again, as it could find nothing new.
 */
class ForkWalk {
  private readonly okArrivals = new Map<WorkflowNode, Arrival>();
  private readonly followed = new Set<string>();
  private readonly forkOfJoin = new Map<WorkflowNode, WorkflowNode>();
  private readonly joinsOfFork = new Map<WorkflowNode, Arrival[]>();

  constructor(private readonly workflow: Workflow) {}

  firstMistake(): Diagnostic | undefined {
    // A stack of its own, since a chain of nodes may be longer than the call stack allows.
    const stack = [this.visit({ node: this.named(START_NODE), isOkPath: true })];
    for (let top = stack.at(-1); top; top = stack.at(-1)) {
      const step = top.next();
      if (!step.done) stack.push(this.visit(step.value));
      else if (step.value) return step.value;
      else stack.pop();
    }
    return undefined;
  }

  private named(name: string): WorkflowNode {
    return this.workflow.nodesByName.get(name) as WorkflowNode;
  }

  private *visit(arrival: Arrival): Generator<Arrival, Diagnostic | undefined> {
    const { node, fork, decision, isOkPath } = arrival;
    if (node.kind === "kill") return undefined;
    if (node.kind === "end") return fork && endInsideFork(arrival, fork);
    if (node.kind === "join") return this.join(arrival);

    const earlier = isOkPath ? this.okArrivals.get(node) : undefined;
    if (earlier && (decision === undefined || earlier.decision !== decision)) return runsTwice(arrival, earlier);
    if (isOkPath && !earlier) this.okArrivals.set(node, arrival);
    const likeness = `${node.name} ${fork?.name} ${isOkPath}`;
    if (this.followed.has(likeness)) return undefined;
    this.followed.add(likeness);

    const along = (by: Text, changes: Partial<Arrival> = {}): Arrival => ({
      ...arrival,
      node: this.named(by.value),
      by,
      from: arrival,
      ...changes,
    });
    if (node.kind === "fork") return yield* this.fork(arrival, along);
    for (const [index, by] of node.transitions.entries()) {
      if (node.kind === "decision") yield along(by, { decision: decision ?? node });
      else yield along(by, { isOkPath: isOkPath && index === 0 });
    }
    return undefined;
  }

  private *fork(
    arrival: Arrival,
    along: (by: Text, changes?: Partial<Arrival>) => Arrival,
  ): Generator<Arrival, Diagnostic | undefined> {
    const { node } = arrival;
    const started = new Set<string>();
    for (const by of node.transitions) {
      if (started.has(by.value) && !["join", "kill"].includes(this.named(by.value).kind)) {
        return mistake("E0744", by, `fork "${node.name}" starts "${by.value}" twice`, "Remove one of the two paths.");
      }
      started.add(by.value);
    }
    for (const by of node.transitions) yield along(by, { fork: node });

    const [join, other] = this.joinsOfFork.get(node) ?? [];
    if (!join)
      return mistake(
        "E0733",
        node.nameText as Text,
        `no path of fork "${node.name}" reaches a join`,
        "End each of its paths at one join.",
      );
    if (other) {
      const message = `fork "${node.name}" leads to two joins, "${join.node.name}" and "${other.node.name}": ${route(other, node)}`;
      return mistake("E0757", other.by as Text, message, "End all of its paths at the same join.");
    }
    yield along(join.node.transitions[0] as Text, { from: { ...join, from: arrival } });
    return undefined;
  }

  private join(arrival: Arrival): Diagnostic | undefined {
    const { node, fork, by } = arrival;
    if (!fork)
      return mistake(
        "E0742",
        by as Text,
        `join "${node.name}" is reached with no fork open: ${route(arrival)}`,
        "Only the paths of a fork may lead to a join.",
      );
    const owner = this.forkOfJoin.get(node);
    if (owner && owner !== fork) {
      const message = `join "${node.name}" closes fork "${owner.name}", and is reached from fork "${fork.name}" too: ${route(arrival, fork)}`;
      return mistake("E0758", by as Text, message, "Give each fork a join of its own.");
    }
    if (!owner) this.joinsOfFork.set(fork, [...(this.joinsOfFork.get(fork) ?? []), arrival]);
    this.forkOfJoin.set(node, fork);
    return undefined;
  }
}

function mistake(oozieCode: string, at: Text, message: string, remedy: string): Diagnostic {
  return error("fork-join", at.span, message, { oozieCode, hint: `${remedy} ${TURN_OFF}` });
}

function route(arrival: Arrival, since?: WorkflowNode): string {
  const names: string[] = [];
  for (let step: Arrival | undefined = arrival; step; step = step.node === since ? undefined : step.from)
    names.push(step.node.name);
  return pathText(names.reverse());
}

function endInsideFork(arrival: Arrival, fork: WorkflowNode): Diagnostic {
  const message = `a path of fork "${fork.name}" goes to the end without joining: ${route(arrival, fork)}`;
  return mistake("E0737", arrival.by as Text, message, "Lead it to the fork's join, or to a kill node.");
}

function runsTwice(arrival: Arrival, earlier: Arrival): Diagnostic {
  const message = `"${arrival.node.name}" could run twice: by ${route(earlier)}, and by ${route(arrival)}`;
  return mistake(
    "E0743",
    arrival.by as Text,
    message,
    "Let the two paths meet at a join first, or give each a node of its own.",
  );
}
