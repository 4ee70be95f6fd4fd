import type { Text } from "../diagnostics/text.ts";
import type { Instant } from "../time/instant.ts";
import { ActionEnvironment, actionFunctions } from "./action-environment.ts";
import { evaluateOrRefuse } from "./findings.ts";
import type { ActionFacts, Schedule, Slot } from "./schedule.ts";

/** Of an action whose coordinator was never submitted. */
export function unsubmittedFacts({ number }: Slot, now: Instant): ActionFacts {
  return { actualTime: now, actionId: `0000000-000000000000000-oozie-eval-C@${number}` };
}

/** The value that `text` would have in the configuration of that action. Throws InvalidInput. */
export function evaluateInAction(schedule: Schedule, slot: Slot, text: Text, now: Instant): string {
  const facts = unsubmittedFacts(slot, now);
  const functions = actionFunctions(schedule.processingZone);
  return evaluateOrRefuse(
    text,
    new ActionEnvironment(schedule, functions, schedule.plan(slot, facts), facts, undefined),
  );
}
