// Settings of one action that do not do what they seem to.
import { propertyEntries } from "../../config/configuration-file.ts";
import { entryNamed } from "../../config/properties.ts";
import type { ActionNode, Workflow } from "../../definition/model.ts";
import { isRetried, MORE_RETRIED_CODES, RETRY_CAP, retryPolicy } from "../../definition/retry.ts";
import { type Diagnostic, warning } from "../../diagnostics/diagnostic.ts";
import { didYouMean } from "../../diagnostics/near-names.ts";
import { quote } from "../../el/error.ts";
import { compileTemplate } from "../../el/template.ts";
import { child, childText } from "../../xml/element.ts";
import type { WorkflowSubject } from "../subjects.ts";
import { knownProperties } from "../values.ts";
import { hasExpression, unlessBroken } from "./expression-uses.ts";
import { reachableActions } from "./reachability.ts";

/** The error code of the usual failure, for the types where it is not one of those retried by default. */
const LIKELY_FAILURES = new Map<string, readonly [code: string, what: string]>([
  ...["shell", "hive", "pig", "sqoop"].map((type) => [type, ["1", "a program that exits with a failure"]] as const),
  ["hive2", ["2", "a query that fails"]],
  ["email", ["EM007", "mail that cannot be sent"]],
  ["sub-workflow", ["ALL", "a sub-workflow that fails"]],
]);
const SHELL_SPLITTER = "oozie.action.sqoop.shellsplitter";

export function lintRetries({ workflow, properties, site }: WorkflowSubject): Diagnostic[] {
  // One setting mends every action that fails with the same code.
  const reported = new Set<string>();
  return reachableActions(workflow).flatMap((action) => {
    const { retryMax, retryInterval, retryPolicy: policy, body } = action;
    if (!retryMax && !retryInterval && !policy) return [];
    const { wanted, max, problem } = retryPolicy(action, knownProperties(properties), site);
    // A variable without a value may be one that only a run can tell.
    const findings = problem?.rule === "retry-value" ? [problem] : [];
    if (!retryMax || wanted <= 0) return findings;
    const [code, what] = LIKELY_FAILURES.get(body.name) ?? [];
    if (code !== undefined && !isRetried(code, site) && !reported.has(code)) {
      reported.add(code);
      const hint = `Add ${code} to ${MORE_RETRIED_CODES}, on the server and in the site settings.`;
      findings.push(warning("ineffective-retry", retryMax.span, `retry-max does not apply to ${what}`, { hint }));
    }
    if (wanted > max) {
      const hint = `Write ${max}, or raise ${RETRY_CAP} on the server and in the site settings.`;
      findings.push(
        warning("retry-above-cap", retryMax.span, `retry-max is ${wanted}, but the site allows ${max}`, { hint }),
      );
    }
    return findings;
  });
}

/** Oozie splits the list at commas, trims nothing and ignores case. */
export function lintCredentials(workflow: Workflow): Diagnostic[] {
  const names = workflow.credentials.map(({ name }) => name.value);
  const known = new Set(names.map((name) => name.toLowerCase()));
  return reachableActions(workflow).flatMap(({ cred }) => {
    if (!cred || hasExpression(cred)) return [];
    return Array.from(cred.value.matchAll(/[^,]+/g)).flatMap(({ 0: name, index }) => {
      if (known.has(name.toLowerCase())) return [];
      const hint = known.has(name.trim().toLowerCase())
        ? "Remove the spaces around it."
        : (didYouMean(name, names) ?? "Declare it in <credentials>, or remove it.");
      return warning(
        "unknown-credential",
        cred.spanOf(index, index + name.length),
        `there is no credential named ${quote(name)}`,
        { hint },
      );
    });
  });
}

export function lintSqoopCommands(subject: WorkflowSubject): Diagnostic[] {
  return reachableActions(subject.workflow).flatMap((action) => {
    const command = action.body.name === "sqoop" ? childText(action.body, "command") : undefined;
    if (!command || splitsLikeShell(action, subject)) return [];
    const parts = unlessBroken(() => compileTemplate(command.value).parts) ?? [];
    const expressions = parts.filter((part) => typeof part !== "string");
    const plain = expressions.reduce(
      (text, { start, end }) => text.slice(0, start).padEnd(end) + text.slice(end),
      command.value,
    );
    const quoted = /(["']).*?\1|["']/s.exec(plain);
    // A property can bring the quotes.
    const brought = expressions.find(({ start, end }) =>
      /^["']/.test(subject.valueOf(command.slice(start, end)) ?? ""),
    );
    const place = quoted ? { start: quoted.index, end: quoted.index + quoted[0].length } : brought;
    if (!place) return [];
    return warning(
      "sqoop-quotes",
      command.spanOf(place.start, place.end),
      "<command> is split at every space, and Sqoop gets these quotes as they are",
      {
        hint: "Put each argument in an <arg> of its own, without the quotes.",
      },
    );
  });
}

function splitsLikeShell({ body }: ActionNode, subject: WorkflowSubject): boolean {
  const entries = [subject.workflow.global, body].flatMap((owner) => propertyEntries(child(owner, "configuration")));
  return (
    (entryNamed(entries, SHELL_SPLITTER)?.value.value.trim() ?? subject.site.values[SHELL_SPLITTER] ?? "false") !==
    "false"
  );
}
