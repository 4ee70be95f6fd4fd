import { readPropertiesFile } from "../config/configuration-file.ts";
import { isError, summarize } from "../diagnostics/diagnostic.ts";
import { Source } from "../diagnostics/source.ts";
import { ActionError } from "./action-error.ts";
import type { ActionHost } from "./attempt.ts";
import { readHead, sizeOf } from "./excerpts.ts";

const LIMIT_KEY = "oozie.action.max.output.data";
/** The output is stored with the job and read by its expressions. */
const MAX_BYTES = 2 ** 20;

/** What a program printed, as Java properties. */
export function readCapturedOutput(stdout: string, host: ActionHost): Record<string, string> {
  const [size, limit] = [sizeOf(stdout), host.site.integer(LIMIT_KEY)];
  if (size === 0) return {};
  const most = Math.max(limit, MAX_BYTES);
  if (size > most) {
    const advice = "Print only key=value lines, and send the rest to stderr.";
    throw new ActionError("JA018", `the captured output has ${size} bytes, and at most ${most} are kept. ${advice}`);
  }
  const text = readHead(stdout, size);
  if (limit >= 0 && text.length > limit) {
    host.log(
      `warning: the captured output has ${text.length} characters. Apache Oozie fails above ${limit} (${LIMIT_KEY}).`,
    );
  }
  const { entries, diagnostics } = readPropertiesFile(new Source("stdout", text));
  const malformed = entries.length === 0 ? diagnostics.find(isError) : undefined;
  if (malformed) throw new ActionError("JA018", `the captured output is not Java properties: ${summarize(malformed)}`);
  return Object.fromEntries(entries.map(({ name, value }) => [name.value, value.value]));
}
