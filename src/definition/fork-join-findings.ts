import { type Diagnostic, error } from "../diagnostics/diagnostic.ts";
import type { Text } from "../diagnostics/text.ts";
import { describePath, type Step } from "./graph.ts";
import type { WorkflowNode } from "./model.ts";
import { listed } from "./schema/wording.ts";

function finding(oozieCode: string, at: Text | undefined, message: string, hint: string): Diagnostic {
  return error("fork-join", (at as Text).span, message, { hint, oozieCode });
}

/** The path from `fork` to `exit`, whose last part may have been walked earlier, under another fork. */
function pathOut(fork: WorkflowNode | undefined, step: Step, exit: Step): string {
  if (step === exit) return describePath(step, fork);
  return `${describePath(step, fork)} -> ${exit.previous?.node === step.node ? "" : "... -> "}${exit.node.name}`;
}

export function endInsideFork(fork: WorkflowNode, step: Step, exit: Step): Diagnostic {
  const message = `a path of the fork "${fork.name}" reaches the end without a join: ${pathOut(fork, step, exit)}`;
  return finding("E0737", exit.via, message, "Inside a fork, lead every transition to its join or to a kill node.");
}

export function joinWithoutFork(step: Step, exit: Step): Diagnostic {
  const message = `the join "${exit.node.name}" is reached outside any fork: ${pathOut(undefined, step, exit)}`;
  return finding("E0742", step.via, message, "Only the paths of one fork may lead to a join. Go to the node after it.");
}

export function sharedJoin(owner: WorkflowNode, fork: WorkflowNode, step: Step, exit: Step): Diagnostic {
  const forks = `the forks "${owner.name}" and "${fork.name}"`;
  const message = `${forks} both lead to the join "${exit.node.name}": ${pathOut(fork, step, exit)}`;
  return finding("E0758", step.via, message, "Give each fork a join of its own, and close an inner fork first.");
}

export function forkWithoutJoin({ name, nameText }: WorkflowNode): Diagnostic {
  const hint = "Add a <join>, and lead every path of the fork to it.";
  return finding("E0733", nameText, `no path of the fork "${name}" reaches a join`, hint);
}

export function severalJoins(fork: WorkflowNode, arrivals: readonly Step[]): Diagnostic {
  const paths = arrivals.slice(0, 3).map((arrival) => describePath(arrival, fork));
  const message = `the fork "${fork.name}" leads to ${arrivals.length} joins: ${listed(paths, "and")}`;
  return finding("E0757", arrivals[1]?.via, message, "Lead every path of a fork to the same join.");
}

export function repeatedPath(fork: WorkflowNode, path: Text): Diagnostic {
  return finding("E0744", path, `the fork "${fork.name}" starts "${path.value}" twice`, "Remove one of the two paths.");
}

export function reachedTwice(first: Step, again: Step): Diagnostic {
  const message = `"${again.node.name}" could run twice: by ${describePath(first)}, and by ${describePath(again)}`;
  const hint = "Paths may meet only at a join, or as alternatives of one decision. Join them first, or copy the node.";
  return finding("E0743", again.via, message, hint);
}

/** Oozie says no more than that the counts differ. `cause` shows where. */
export function unpaired(forks: number, joins: number, cause: Diagnostic): Diagnostic {
  const counts = `${forks} fork${forks === 1 ? "" : "s"} and ${joins} join${joins === 1 ? "" : "s"}`;
  return { ...cause, oozieCode: "E0730", message: `the workflow has ${counts}: ${cause.message}` };
}
