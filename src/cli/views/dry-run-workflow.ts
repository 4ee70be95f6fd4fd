import { listed } from "../../definition/schema/wording.ts";
import { displayPath, printable } from "../../diagnostics/render.ts";
import { condense } from "../../preview/condense.ts";
import { openBranches } from "../../preview/route.ts";
import { shellWord } from "../../preview/shell-word.ts";
import { runsOf } from "../../preview/wording.ts";
import type { SubWorkflow, WorkflowPreview } from "../../preview/workflow.ts";
import type { CaseRecord, NodeRecord } from "../../preview/workflow-nodes.ts";
import { type Page, prose } from "./dry-run-page.ts";
import { oneLine, wrapped } from "./layout.ts";

const STEP = "  ";

export function workflowLines(workflow: WorkflowPreview, page: Page, which = ""): string[] {
  const title = `${page.colour.bold(`Workflow ${printable(workflow.name)}`)} (${displayPath(workflow.path)})${which}`;
  return [...prose(title, page, "", 4), ...routeLines(workflow, page, STEP)];
}

function routeLines({ nodes, route, subWorkflows }: WorkflowPreview, page: Page, indent: string): string[] {
  const byName = new Map(nodes.map((node) => [node.name, node]));
  const children = new Map(subWorkflows.map((child) => [child.node, child]));
  const uncertain = new Set(route.uncertain);
  const show = (names: readonly string[], at: string): string[] =>
    names.flatMap((name) => {
      const node = byName.get(name) as NodeRecord;
      // The order of the lines says where it starts, and the indent where a sub-workflow ends.
      if (node.type === "start" || (node.type === "end" && indent !== STEP)) return [];
      const label = `${page.colour.bold(name)}${uncertain.has(name) ? " (maybe)" : ""} `;
      const inner = at + STEP + STEP;
      return [
        ...wrapped([label, ...routes(node).map((phrase) => page.colour.dim(phrase))], page.columns, at, inner + STEP),
        ...details(node, page, inner),
        ...childLines(children.get(name), page, inner),
      ];
    });
  const failing = show(route.onError, indent + STEP);
  return [
    ...show(route.main, indent),
    ...(failing.length > 0 ? [`${indent}Only after an error:`, ...failing] : []),
    ...(route.notReached.length > 0
      ? prose(`Not reached: ${listed(route.notReached, "and")}`, page, indent, indent.length + STEP.length)
      : []),
  ];
}

function childLines(child: SubWorkflow | undefined, page: Page, indent: string): string[] {
  if (!child) return [];
  return child.workflow ? routeLines(child.workflow, page, indent) : [`${indent}not shown: ${child.why}`];
}

/** In phrases that a line may break between. */
function routes(node: NodeRecord): string[] {
  const { type, transitions, cases } = node;
  if (transitions.length === 0) return [type];
  if (type === "fork" || type === "join") return `${type} -> ${transitions.join(", ")}`.split(/(?<=,) /);
  if (!cases) return [`${type} -> ${transitions[0]},`, `on error -> ${transitions[1]}`];
  const [first, ...others] = new Set(openBranches(node).map((index) => transitions[index]));
  return [
    others.length > 0 ? `${type}, unknown until it runs` : type,
    `-> ${first}`,
    ...others.map((to) => `or ${to}`),
  ];
}

function details(
  { steps = [], command, cases, transitions, message, unknown }: NodeRecord,
  page: Page,
  indent: string,
): string[] {
  const sentences = (lines: readonly string[]): string[] =>
    lines.flatMap((line) => prose(line, page, indent, indent.length + STEP.length));
  return [
    ...sentences(steps.map((step) => oneLine(step, 1000))),
    ...(command ? commandLines(command, page, indent) : []),
    ...sentences([
      ...(cases ? [...cases.map(caseWords), `else -> ${transitions.at(-1)}`] : []),
      ...(message ? [oneLine(message)] : []),
      ...(unknown ? [`not evaluated: ${oneLine(unknown)}`] : []),
    ]),
  ];
}

function caseWords({ predicate, to, value, valueNow }: CaseRecord): string {
  const unknown = valueNow === undefined ? "unknown" : `unknown, ${oneLine(valueNow)} now`;
  return `if ${oneLine(predicate)} (${value === undefined ? unknown : oneLine(value)}) -> ${to}`;
}

/** As a shell would take it, with each flag beside its value. */
function commandLines(command: readonly string[], { columns }: Page, indent: string): string[] {
  const words = command.map((word) => printable(word.length > columns ? foldedList(word) : shellWord(word)));
  const pairs = runsOf(words, (word, before) => before.startsWith("-") && !word.startsWith("-"));
  const lines = wrapped(
    pairs.map((pair) => pair.join(" ")),
    columns - " \\".length,
    `${indent}$ `,
    indent + STEP + STEP,
  );
  return lines.map((line, index) => (index < lines.length - 1 ? `${line} \\` : line));
}

/** The paths of a whole window would fill the screen. */
function foldedList(word: string): string {
  const [, name = "", list = ""] = /^([\w.-]+=)?(.*)$/s.exec(word) ?? [];
  const items = list.split(",");
  return items.length > 2 && items.every((item) => /^(?:\w+:)?\/\S+$/.test(item))
    ? name + condense(items)
    : shellWord(word);
}
