// Where the same file behaves differently on Apache Oozie.
import type { ActionNode } from "../../definition/model.ts";
import { type Diagnostic, info, warning } from "../../diagnostics/diagnostic.ts";
import type { Text } from "../../diagnostics/text.ts";
import { parseUri } from "../../storage/uri.ts";
import { child, textsIn } from "../../xml/element.ts";
import type { CoordinatorSubject, WorkflowSubject } from "../subjects.ts";
import { isKnown } from "../values.ts";
import { usesIn } from "./expression-uses.ts";
import { reachableActions } from "./reachability.ts";
import { describeMinutes } from "./sample.ts";

const TIMEOUT_CAP = "oozie.service.coord.default.max.timeout";

export function lintControlDifferences(subject: CoordinatorSubject): Diagnostic[] {
  return [...timeoutDifference(subject), ...finalAction(subject)];
}

function timeoutDifference({ coordinator, schedule, site }: CoordinatorSubject): Diagnostic[] {
  const written = coordinator.controls.timeout;
  if (!written?.value || coordinator.inputs.length === 0) return [];
  const [minutes, cap] = [schedule?.controls.timeout ?? Number(written.value), site.integer(TIMEOUT_CAP)];
  if (minutes === 0) {
    const message = "a timeout of 0 gives the inputs one look here, and about a minute on Apache Oozie";
    return [
      info("zero-timeout", written.span, message, {
        hint: "To wait without limit write -1, or else the minutes to wait.",
      }),
    ];
  }
  if (!(minutes < 0 || minutes > cap)) return [];
  const meant = minutes < 0 ? "without limit" : describeMinutes(minutes);
  return [
    info("capped-timeout", written.span, `this waits ${meant} here, and ${describeMinutes(cap)} on Apache Oozie`, {
      hint: `If that is too short there, raise ${TIMEOUT_CAP} on the server and in the site settings.`,
    }),
  ];
}

function finalAction({ coordinator: { controls }, schedule }: CoordinatorSubject): Diagnostic[] {
  if (!controls.execution || schedule?.controls.execution !== "LAST_ONLY") return [];
  if (schedule.firstSlot(schedule.end)?.nominalTime !== schedule.end) return [];
  const message =
    "the end falls exactly on a nominal time, so Apache Oozie skips even the final action once that time is past";
  return [info("skipped-final-action", controls.execution.span, message, { hint: "Make the end a minute earlier." })];
}

export function lintFsSchemes(subject: WorkflowSubject): Diagnostic[] {
  const { workflow, site } = subject;
  const inherits =
    child(workflow.global, "name-node") !== undefined || site.text("oozie.actions.default.name-node") !== "";
  const hasNameNode = ({ body }: ActionNode): boolean =>
    body.name === "fs" && (inherits || child(body, "name-node") !== undefined);
  const commands = reachableActions(workflow)
    .filter(hasNameNode)
    .flatMap(({ body }) => body.children);
  return commands.flatMap(({ attributes }) =>
    attributes.flatMap(({ name, text }) => {
      if (name !== "path" && name !== "source") return [];
      const { scheme, authority, path } = parseUri(subject.valueOf(text) ?? text.value);
      if (scheme === undefined || authority !== undefined || !path.startsWith("/")) return [];
      return warning(
        "fs-path-without-host",
        text.span,
        `Apache Oozie puts the name node in front of this ${scheme}: path, since it names no host`,
        {
          hint: "Write the host too, or only the path. To reach the local disk, give the action no <name-node>, in <global> either.",
        },
      );
    }),
  );
}

/** Oozie escapes a property for XML, and undoes that only where an action's text is parsed again. */
export function lintAmpersands({ workflow, properties }: WorkflowSubject): Diagnostic[] {
  const names = new Set<string>();
  properties?.forEach((value, name) => {
    if (value.includes("&") && isKnown(value)) names.add(name);
  });
  if (names.size === 0) return [];
  const exposed = (text: Text, isParsedAgain: boolean): Diagnostic[] =>
    usesIn(text.value).variables.flatMap(({ name, start, end }) => {
      const isWhole = text.value.slice(start - 2, end + 1) === `\${${name}}`;
      if (!names.has(name) || (isWhole && isParsedAgain)) return [];
      return info(
        "escaped-ampersand",
        text.spanOf(start, end),
        `"${name}" holds "&", which Apache Oozie sees here as "&amp;"`,
        {
          hint: "Use it only as a whole ${...} in an action, or keep the ampersand out of its value.",
        },
      );
    });
  return workflow.nodes.flatMap(({ kind, element }) =>
    textsIn(element).flatMap((text) => exposed(text, kind === "action")),
  );
}
