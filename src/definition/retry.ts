// User-retry: what an action's retry-max, retry-interval and retry-policy come to.
import type { Properties } from "../config/properties.ts";
import type { Site } from "../config/site.ts";
import { type Diagnostic, error } from "../diagnostics/diagnostic.ts";
import type { Text } from "../diagnostics/text.ts";
import { ElError, toDiagnostic } from "../el/error.ts";
import { compileTemplate } from "../el/template.ts";
import type { ActionNode } from "./model.ts";

const SETTING = "oozie.service.LiteWorkflowStoreService.user.retry";
export const RETRY_CAP = `${SETTING}.max` as const;
export const MORE_RETRIED_CODES = `${SETTING}.error.code.ext` as const;

export interface RetryPolicy {
  /** As asked for, before the site's cap. */
  readonly wanted: number;
  readonly max: number;
  /** In minutes. */
  readonly interval: number;
  readonly exponential: boolean;
  /** A value on which the job fails when it reaches the action. */
  readonly problem?: Diagnostic;
}

export function retryPolicy(action: ActionNode | undefined, properties: Properties, site: Site): RetryPolicy {
  let problem: Diagnostic | undefined;
  const evaluated = (text: Text | undefined): string | undefined => {
    if (!text?.value) return undefined;
    try {
      return compileTemplate(text.value).evaluate({
        scope: "workflow-submit",
        variable: (name) => properties.get(name),
      });
    } catch (thrown) {
      if (!(thrown instanceof ElError)) throw thrown;
      problem ??= toDiagnostic(thrown, text, "E0703");
      return undefined;
    }
  };
  const integer = (name: string, text: Text | undefined): number | undefined => {
    const value = evaluated(text);
    if (value === undefined || !text) return undefined;
    if (/^[-+]?\d{1,9}$/.test(value)) return Number(value);
    const hint = name === "retry-max" ? "Give the number of retries." : "Give a number of minutes, with no unit.";
    problem ??= error("retry-value", text.span, `${name} must be a whole number, not "${value}"`, { hint });
    return undefined;
  };

  const wanted = integer("retry-max", action?.retryMax) ?? 0;
  const interval = integer("retry-interval", action?.retryInterval) ?? site.integer(`${SETTING}.inteval`);
  // Oozie passes over a policy that it does not know.
  const policies = [evaluated(action?.retryPolicy), site.text(`${SETTING}.policy`)];
  const policy = policies
    .map((each) => each?.trim().toLowerCase())
    .find((each) => each === "periodic" || each === "exponential");
  return {
    wanted,
    max: Math.min(wanted, site.integer(RETRY_CAP)),
    interval,
    exponential: policy === "exponential",
    problem,
  };
}

export function isRetried(errorCode: string, site: Site): boolean {
  const codes = [...site.list(`${SETTING}.error.code`), ...site.list(MORE_RETRIED_CODES)];
  return codes.includes("ALL") || codes.includes(errorCode);
}
