// The checks of a coordinator's <action> at submission.
import type { Coordinator } from "../definition/model.ts";
import { javaTrim, Text } from "../diagnostics/text.ts";
import type { Implementation, Scope } from "../el/environment.ts";
import { fail, quote } from "../el/error.ts";
import { child, textsIn } from "../xml/element.ts";
import { EVENT_FUNCTIONS, unknownEvent } from "./action-environment.ts";
import { callsIn, echoes, echoOf } from "./echo.ts";
import type { Findings, Functions } from "./findings.ts";

export interface ActionTemplate {
  readonly appPath: string;
  /** Names are evaluated at submission, and values for each action. */
  readonly configuration: readonly { readonly name: string; readonly value: Text }[];
}

export function resolveAction(
  coordinator: Coordinator,
  logicNames: readonly string[],
  findings: Findings,
): ActionTemplate {
  const eventChecks = eventEchoes(coordinator, logicNames);
  const checker = (scope: Scope): ((text: Text) => string | undefined) => {
    const functions = { ...echoes(scope), ...eventChecks };
    return (text) => evaluateEchoing(text.trim(), scope, functions, findings);
  };
  const check = checker("coordinator-action");
  const configuration = coordinator.configuration.flatMap((entry) => {
    const name = javaTrim(check(entry.name) ?? "");
    check(entry.value);
    return name === "" ? [] : [{ name, value: entry.value.trim() }];
  });
  if (coordinator.sla) Array.from(textsIn(coordinator.sla), checker("coordinator-sla"));
  return { appPath: resolveAppPath(coordinator, findings), configuration };
}

/** Oozie evaluates it twice in a coordinator that has <datasets>. */
function resolveAppPath({ appPath, element }: Coordinator, findings: Findings): string {
  const once = findings.attribute(appPath)?.value ?? "";
  if (!child(element, "datasets") || !once.includes("${")) return javaTrim(once);
  const { start, end } = appPath.span;
  const again = new Text(once, appPath.source, () => [...Array.from(once, () => start), end]);
  return javaTrim(findings.attribute(again)?.value ?? "");
}

function evaluateEchoing(text: Text, scope: Scope, functions: Functions, findings: Findings): string | undefined {
  const before = findings.diagnostics.length;
  const read = findings.evaluate(text, scope, functions);
  if (read) return read.value;
  const found = findings.diagnostics.splice(before);
  const parses = found.every(({ rule }) => rule !== "expression-syntax");
  // Oozie's echo of dateOffset takes its amount as text, so the echo of another function may stand there.
  const amounts = (parses ? callsIn(text) : []).flatMap(({ name, args: [, amount] }) =>
    name === "coord:dateOffset" && amount?.kind === "call" ? [text.spanOf(amount.start, amount.end)] : [],
  );
  const isAmount = ({ rule, span }: (typeof found)[number]): boolean =>
    rule === "expression-error" && amounts.some(({ start, end }) => start === span.start && end === span.end);
  findings.diagnostics.push(...found.filter((diagnostic) => !isAmount(diagnostic)));
  return undefined;
}

function eventEchoes({ inputs, outputs }: Coordinator, logicNames: readonly string[]): Functions {
  const names = {
    "data-in": [...inputs.map(({ name }) => name.value), ...logicNames],
    "data-out": outputs.map(({ name }) => name.value),
  };
  const entries = EVENT_FUNCTIONS.map(([name, direction]): [string, Implementation] => [
    name,
    (event: string) => {
      if (!names[direction].includes(event)) unknownEvent(event, direction, names[direction]);
      // Oozie keeps one table of names, in which an output hides an input.
      if (name === "coord:dataIn" && names["data-out"].includes(event) && !logicNames.includes(event)) {
        fail(`${quote(event)} names both an input and an output`, "Rename one of them.");
      }
      return echoOf(name)(`'${event}'`);
    },
  ]);
  return Object.fromEntries(entries);
}
