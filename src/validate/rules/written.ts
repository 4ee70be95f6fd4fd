import { expand } from "../../config/properties.ts";
import type { Text } from "../../diagnostics/text.ts";
import type { CoordinatorSubject } from "../subjects.ts";

/** A coordinator's text with its properties filled in, as far as they are known. */
export function filledIn(text: Text, { schedule }: CoordinatorSubject): string {
  return ((schedule && expand(text.value, schedule.properties)) ?? text.value).trim();
}
