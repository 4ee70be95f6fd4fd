import { InvalidInput } from "../diagnostics/failures.ts";
import type { Text } from "../diagnostics/text.ts";
import type { Environment } from "./environment.ts";
import { ElError, toDiagnostic } from "./error.ts";
import { compileTemplate } from "./template.ts";

/** Evaluates a text from a file. A mistake is an InvalidInput at its exact place. */
export function evaluateText(text: Text, environment: Environment, oozieCode?: string): string {
  if (!text.value.includes("{")) return text.value;
  try {
    return compileTemplate(text.value).evaluate(environment);
  } catch (thrown) {
    throw thrown instanceof ElError ? new InvalidInput([toDiagnostic(thrown, text, oozieCode)]) : thrown;
  }
}
