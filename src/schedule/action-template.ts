// The checks of a coordinator's <action> at submission.
import type { Coordinator } from "../definition/model.ts";
import type { Diagnostic } from "../diagnostics/diagnostic.ts";
import { javaTrim, Text } from "../diagnostics/text.ts";
import type { Implementation, Scope } from "../el/environment.ts";
import { type ElError, fail, quote, toDiagnostic } from "../el/error.ts";
import type { Call } from "../el/syntax.ts";
import { child, textsIn } from "../xml/element.ts";
import { EVENT_FUNCTIONS, unknownEvent } from "./action-environment.ts";
import { callsIn, echoes, echoOf } from "./echo.ts";
import { BAD_EXPRESSION, type Findings, type Functions, type Wording } from "./findings.ts";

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
    return (text) => findings.evaluate(text, scope, functions, echoMistake)?.value;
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
  const { span } = appPath;
  const again = new Text(once, appPath.source, () => [...Array.from(once, () => span.start), span.end]);
  const atWhole: Wording = (mistake, text) => ({ ...toDiagnostic(mistake, text, BAD_EXPRESSION), span });
  return javaTrim(findings.evaluate(again, "coordinator-attribute", {}, atWhole)?.value ?? "");
}

function echoMistake(mistake: ElError, text: Text): Diagnostic | undefined {
  const found = toDiagnostic(mistake, text, BAD_EXPRESSION);
  if (mistake.kind !== "evaluation" || !mistake.message.includes('"coord:')) return found;
  // Oozie's echo of dateOffset takes its amount as text, so the echo of another function may stand there.
  const isAmount = ({ name, args: [, amount] }: Call): boolean =>
    name === "coord:dateOffset" &&
    amount?.kind === "call" &&
    amount.start === mistake.start &&
    amount.end === mistake.end;
  if (callsIn(text).some(isAmount)) return undefined;
  return {
    ...found,
    hint: "At submission a coord: function gives only text that names it. Do the arithmetic in the workflow.",
  };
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
