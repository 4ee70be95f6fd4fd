// Oozie walks every path through a workflow, which takes exponential time, and stops at the first fault. This walk
// meets the same first fault, but enters a node at most twice: once on ok paths, and once after an error.
import type { Diagnostic } from "../diagnostics/diagnostic.ts";
import type { Text } from "../diagnostics/text.ts";
import * as findings from "./fork-join-findings.ts";
import { runWalk, type Step, startNode, type Walk } from "./graph.ts";
import type { Workflow, WorkflowNode } from "./model.ts";
import type { TransitionCheck } from "./transition-checks.ts";

/** The workflow must have no cycle. */
export function checkForksAndJoins(workflow: Workflow, { reached, hasLooseEnds }: TransitionCheck): Diagnostic[] {
  const count = (kind: string): number => [...reached].filter((node) => node.kind === kind).length;
  const [forks, joins] = [count("fork"), count("join")];
  if (forks + joins === 0) return [];
  const walk = new ForkJoinWalk(workflow, hasLooseEnds);
  runWalk(walk.visit({ node: startNode(workflow) }, { ok: true }));
  const { diagnostics } = walk;
  const cause = diagnostics.find(({ oozieCode }) => oozieCode !== "E0743" && oozieCode !== "E0744") ?? diagnostics[0];
  if (forks === joins || hasLooseEnds || !cause) return diagnostics;
  return [findings.unpaired(forks, joins, cause), ...diagnostics.filter((other) => other !== cause)];
}

/** A fork whose paths are being walked. */
interface Scope {
  readonly fork: WorkflowNode;
  readonly outer?: Scope;
  /** The first arrival at each join. */
  readonly joins: Map<WorkflowNode, Step>;
  /** After one fault inside a fork, most others are its consequences. */
  faulty: boolean;
  /** Whether the path now being walked has a finding. */
  pathFaulty: boolean;
}

interface Context {
  readonly scope?: Scope;
  /** No error transition has been taken. */
  readonly ok: boolean;
  /** The first decision on the path. Oozie takes all paths below one decision for alternatives. */
  readonly decision?: WorkflowNode;
}

/** The first arrival at a join or the end that is not inside a further fork: all that depends on the fork around. */
type Exit = Step | undefined;

class ForkJoinWalk {
  readonly diagnostics: Diagnostic[] = [];
  private readonly firstOkVisits = new Map<WorkflowNode, { step: Step; context: Context }>();
  private readonly exits = { ok: new Map<WorkflowNode, Exit>(), error: new Map<WorkflowNode, Exit>() };
  private readonly joinOwners = new Map<WorkflowNode, Scope>();
  private readonly blamed = new Set<Text | undefined>();

  constructor(
    private readonly workflow: Workflow,
    private readonly hasLooseEnds: boolean,
  ) {}

  *visit(step: Step, context: Context): Walk<Exit> {
    const { node } = step;
    if (node.kind === "kill") return undefined;
    if (node.kind === "join" || node.kind === "end") return this.leave(step, step, context);
    if (context.ok && !this.mayRun(step, context)) return undefined;
    const exits = context.ok ? this.exits.ok : this.exits.error;
    if (exits.has(node)) return this.leave(step, exits.get(node), context);

    let exit: Exit;
    if (node.kind === "fork") exit = yield this.visitFork(step, context);
    else {
      const decision = context.decision ?? (node.kind === "decision" ? node : undefined);
      for (const via of node.transitions) {
        const ok = context.ok && !(node.kind === "action" && via === node.error);
        const found = yield this.follow(step, via, { scope: context.scope, ok, decision });
        exit ??= found;
      }
    }
    exits.set(node, exit);
    return exit;
  }

  private *follow(previous: Step, via: Text, context: Context): Walk<Exit> {
    const node = this.workflow.nodesByName.get(via.value);
    return node && node !== previous.node ? yield this.visit({ node, via, previous }, context) : undefined;
  }

  private *visitFork(step: Step, context: Context): Walk<Exit> {
    const fork = step.node;
    const scope: Scope = { fork, outer: context.scope, joins: new Map(), faulty: false, pathFaulty: false };
    for (const via of this.distinctPaths(fork)) {
      scope.pathFaulty = false;
      yield this.follow(step, via, { ...context, scope });
    }
    const arrivals = [...scope.joins.values()];
    const [arrival] = arrivals;
    if (arrival && arrivals.length === 1 && this.joinOwners.get(arrival.node)?.fork === fork) {
      return yield this.follow({ ...arrival, previous: step }, arrival.node.transitions[0] as Text, context);
    }
    if (scope.faulty) return undefined;
    if (arrival) this.report(arrivals[1]?.via, scope, () => findings.severalJoins(fork, arrivals));
    else if (!this.hasLooseEnds) this.report(fork.nameText, scope, () => findings.forkWithoutJoin(fork));
    return undefined;
  }

  /** Only a join or a kill node may be started twice. */
  private distinctPaths(fork: WorkflowNode): Text[] {
    const paths = new Map<string, Text>();
    for (const path of fork.transitions) {
      const kind = this.workflow.nodesByName.get(path.value)?.kind;
      if (!paths.has(path.value)) paths.set(path.value, path);
      else if (kind && kind !== "join" && kind !== "kill") {
        this.report(path, undefined, () => findings.repeatedPath(fork, path));
      }
    }
    return [...paths.values()];
  }

  private mayRun(step: Step, context: Context): boolean {
    const first = this.firstOkVisits.get(step.node);
    if (!first) this.firstOkVisits.set(step.node, { step, context });
    if (!first || (context.decision && context.decision === first.context.decision)) return true;
    const { scope } = context;
    if (!first.context.scope?.faulty && !scope?.faulty) {
      this.report(step.via, scope, () => findings.reachedTwice(first.step, step));
    }
    return false;
  }

  /** Judges a path that goes on from `step` to `exit`. */
  private leave(step: Step, exit: Exit, { scope }: Context): Exit {
    if (!exit) return undefined;
    const owner = this.joinOwners.get(exit.node);
    if (exit.node.kind === "end") {
      if (scope && !scope.pathFaulty)
        this.report(exit.via, scope, () => findings.endInsideFork(scope.fork, step, exit));
    } else if (!scope) {
      if (!owner?.faulty) this.report(step.via, scope, () => findings.joinWithoutFork(step, exit));
    } else {
      if (!scope.joins.has(exit.node)) scope.joins.set(exit.node, exit);
      if (!owner) this.joinOwners.set(exit.node, scope);
      else if (owner.fork !== scope.fork) {
        const known = scope.faulty || owner.faulty;
        this.report(step.via, scope, known ? undefined : () => findings.sharedJoin(owner.fork, scope.fork, step, exit));
      }
    }
    return exit;
  }

  /** Marks the forks around a fault, and adds its finding unless the same text already has one. */
  private report(at: Text | undefined, scope: Scope | undefined, finding?: () => Diagnostic): void {
    if (finding && !this.blamed.has(at)) this.diagnostics.push(finding());
    this.blamed.add(at);
    for (let around = scope; around && !around.pathFaulty; around = around.outer) {
      around.faulty = true;
      around.pathFaulty = true;
    }
  }
}
