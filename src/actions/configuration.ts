import { readHadoopConfiguration } from "../config/configuration-file.ts";
import { REFERENCE } from "../config/properties.ts";
import { isError, summarize } from "../diagnostics/diagnostic.ts";
import { Source } from "../diagnostics/source.ts";
import { ActionError } from "./action-error.ts";
import type { ActionHost, Attempt } from "./attempt.ts";
import { elementsOf, fieldOf, fieldsOf } from "./fields.ts";

/** These come from the job and from the action's own elements. */
const RESERVED = ["user.name", "mapreduce.job.user.name", "fs.default.name", "yarn.resourcemanager.address"];
const REFERENCES = new RegExp(REFERENCE, "g");

/** The action's `<job-xml>` files in order, then its `<configuration>`. The last value of a name wins. */
export async function actionConfiguration(attempt: Attempt, host: ActionHost): Promise<Map<string, string>> {
  const pairs: [string, string][] = [];
  for (const reference of fieldsOf(attempt.action, "job-xml")) {
    pairs.push(...(await readJobXml(reference, attempt, host)));
  }
  for (const inline of elementsOf(attempt.action, "configuration")) {
    for (const property of elementsOf(inline, "property")) {
      pairs.push([fieldOf(property, "name"), fieldOf(property, "value")]);
    }
  }
  const configuration = new Map(pairs);
  const reserved = RESERVED.find((name) => configuration.has(name));
  if (reserved === undefined) return configuration;
  throw new ActionError("JA010", `"${reserved}" may not be set in an action's <configuration> or <job-xml>`, "FAILED");
}

async function readJobXml(reference: string, attempt: Attempt, host: ActionHost): Promise<[string, string][]> {
  const uri = await host.locate(reference);
  if (host.localRoot !== undefined && !(await host.storage.status(uri))) {
    host.log(
      `<job-xml> "${reference}" is in neither the checkout nor ${host.localRoot}, so the action runs without it`,
    );
    return [];
  }
  const { entries, diagnostics } = readHadoopConfiguration(new Source(uri, await host.storage.read(uri)));
  const malformed = diagnostics.find(isError);
  if (malformed) throw new ActionError("JA007", `<job-xml> cannot be read: ${summarize(malformed)}`);
  const substitute = (text: string): string =>
    text.replace(REFERENCES, (written, name: string) => attempt.properties.get(name) ?? written);
  return entries.map(({ name, value }) => [name.value, substitute(value.trim().value)]);
}
