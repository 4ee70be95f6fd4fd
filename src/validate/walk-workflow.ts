// A workflow, and the sub-workflows that it may start.
import { subWorkflowProperties, USER_PROPERTIES } from "../app/children.ts";
import { disallowedProperty } from "../app/defaults.ts";
import type { FoundFile } from "../app/files.ts";
import { configurationWithGlobal } from "../definition/global.ts";
import type { ActionNode, Workflow, WorkflowNode } from "../definition/model.ts";
import { checkWorkflow } from "../definition/workflow-checks.ts";
import { type Diagnostic, isError } from "../diagnostics/diagnostic.ts";
import { child, childText } from "../xml/element.ts";
import { admit } from "./admit.ts";
import { ancestry, type Lineage } from "./lineage.ts";
import { liveNodes } from "./live-nodes.ts";
import type { Place } from "./places.ts";
import { checkExpressions, isFaulty } from "./rules/expressions.ts";
import { lintWorkflow } from "./rules/index.ts";
import { checkScripts } from "./scripts.ts";
import type { Caller, WorkflowSubject } from "./subjects.ts";
import { outside, unsettledSpans } from "./trail.ts";
import { evaluateEntries, UNKNOWN, type Values, valueAt } from "./values.ts";
import type { Walk } from "./walk.ts";
import { nodePlaces, submissionPlaces } from "./workflow-places.ts";

/** The workflows of one coordinator, as the lint rules get them. */
export interface Calls {
  readonly caller?: Caller;
  readonly subjects: WorkflowSubject[];
}

interface Visit {
  readonly walk: Walk;
  readonly file: FoundFile;
  readonly workflow: Workflow;
  readonly lineage: Lineage;
  readonly calls: Calls;
}

export async function walkWorkflow(walk: Walk, file: FoundFile, given: Lineage, calls: Calls): Promise<void> {
  const admitted = await admit(walk, "workflow", file, given);
  if (!admitted) return;
  const { definition: workflow, lineage } = admitted;
  const atSubmission = submissionPlaces(workflow);
  const refusals = checkWorkflow(workflow, lineage.values.properties, walk.site);
  walk.report(outside(refusals, unsettledSpans(atSubmission, lineage)));

  const live = liveNodes(workflow, lineage.values);
  const places = [...atSubmission, ...live.flatMap((node) => nodePlaces(node, workflow))];
  const values = walk.checkPlaces(places, lineage, testedProperties(live, workflow));
  const visit: Visit = { walk, file, workflow, lineage: { ...lineage, values }, calls };
  lint(visit, live);
  if (walk.local) walk.report(checkScripts(live, values, file, walk.local));
  for (const node of live) if (isCall(node)) await walkCall(visit, node);
  if (live.length < workflow.nodes.length) await checkIdleNodes(visit, new Set(live));
}

function isCall(node: WorkflowNode): node is ActionNode {
  return node.kind === "action" && node.body.name === "sub-workflow";
}

function testedProperties(nodes: readonly WorkflowNode[], workflow: Workflow): Set<string | undefined> {
  const places = nodes.filter(({ kind }) => kind === "decision").flatMap((node) => nodePlaces(node, workflow));
  return new Set(
    places.flatMap((place) => place.analysis.parts.flatMap((part) => part.looksUp.map(({ name }) => name))),
  );
}

function lint({ walk, file, workflow, lineage: { values, call }, calls }: Visit, live: readonly WorkflowNode[]): void {
  const subject: WorkflowSubject = {
    workflow,
    uri: file.uri,
    live,
    site: walk.site,
    properties: values.open ? undefined : values.properties,
    caller: calls.caller,
    isSubWorkflow: call !== undefined,
    valueOf: (text) => valueAt(text, "workflow", values),
  };
  calls.subjects.push(subject);
  walk.workflows.push(subject);
  walk.report(lintWorkflow(subject));
}

async function walkCall({ walk, file, workflow, lineage, calls }: Visit, node: ActionNode): Promise<void> {
  const globals = [...(lineage.globals ?? []), ...(workflow.global ? [workflow.global] : [])];
  const entries = configurationWithGlobal(node.body, globals);
  const forbidden = entries.filter(({ name }) => USER_PROPERTIES.includes(name.value));
  walk.report(forbidden.map(({ name }) => disallowedProperty(name.value, name.span)));

  const written = childText(node.body, "app-path");
  const appPath = valueAt(written, "workflow", lineage.values);
  const found = written && (await walk.follow(appPath, "workflow", written, file));
  if (!found || appPath === undefined) return;

  const propagates = child(node.body, "propagate-configuration") !== undefined;
  const own = evaluateEntries(entries, "workflow", lineage.values);
  const given: Values = {
    properties: subWorkflowProperties(lineage.values.properties, propagates, own.properties, appPath).set(
      "oozie.wf.parent.id",
      UNKNOWN,
    ),
    varying: own.varying,
    open: own.hasUnknownName || (propagates && lineage.values.open),
    appPath,
  };
  const { path } = found.source;
  const isRecursive = ancestry(lineage).some((level) => level.path === path);
  const values = walk.visits.next(path, given, isRecursive);
  if (values)
    await walkWorkflow(
      walk,
      found,
      { path, values, entries, parent: lineage, call: { node, propagates }, globals: propagates ? globals : [] },
      calls,
    );
}

/** Nodes that these properties do not lead to. Their variables may well be meant for other properties. */
async function checkIdleNodes(
  { walk, file, workflow, lineage }: Visit,
  live: ReadonlySet<WorkflowNode>,
): Promise<void> {
  const reachable = new Set(liveNodes(workflow, { ...lineage.values, open: true }));
  const faultyIn = (node: WorkflowNode): Place[] => nodePlaces(node, workflow).filter(isFaulty);
  const inUse = new Set([...live].flatMap(faultyIn).map(({ text }) => text));
  for (const node of workflow.nodes.filter((one) => !live.has(one))) {
    const places = faultyIn(node).filter(({ text }) => !inUse.has(text));
    const mistakes = places.flatMap(checkExpressions);
    walk.report(reachable.has(node) ? mistakes : mistakes.map(lowered));

    const written = reachable.has(node) && isCall(node) ? childText(node.body, "app-path") : undefined;
    const appPath = valueAt(written, "workflow", lineage.values);
    const missing = written && (await walk.lookUp(appPath, "workflow", written, file)).diagnostic;
    if (missing && isError(missing)) walk.report([lowered(missing)]);
  }
}

function lowered(diagnostic: Diagnostic): Diagnostic {
  return { ...diagnostic, severity: "warning", oozieCode: undefined };
}
