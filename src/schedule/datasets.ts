import type { Coordinator, Dataset, DatasetsFile } from "../definition/model.ts";
import type { Diagnostic } from "../diagnostics/diagnostic.ts";
import { javaTrim, type Text } from "../diagnostics/text.ts";
import { type ElError, quote, toDiagnostic } from "../el/error.ts";
import { memoizeWeakly } from "../el/memoize.ts";
import type { Instant } from "../time/instant.ts";
import { dateFunctions } from "./date-functions.ts";
import { BAD_EXPRESSION, Findings, type Read, UNCLASSIFIED } from "./findings.ts";
import { datasetFrequency } from "./frequency.ts";
import { isHCatalogUri } from "./hcatalog.ts";
import type { ResolvedDataset } from "./schedule.ts";
import { Series } from "./series.ts";
import { UriTemplate } from "./uri-template.ts";

const DEFAULT_DONE_FLAG = "_SUCCESS";

export interface DatasetInForce extends ResolvedDataset {
  readonly template: UriTemplate;
}

/** By name. One that has a mistake is there as undefined, so that its users are not blamed too. */
export type Datasets = ReadonlyMap<string, DatasetInForce | undefined>;

/** The coordinator's own datasets replace included ones of the same name, but two included ones may not share one. */
export function resolveDatasets(
  coordinator: Pick<Coordinator, "datasets">,
  includes: readonly DatasetsFile[],
  findings: Findings,
): Datasets {
  const datasets = new Map<string, DatasetInForce | undefined>();
  const included = new Map<string, Dataset>();
  for (const dataset of includes.flatMap((file) => file.datasets)) {
    const { name } = dataset;
    const earlier = included.get(name.value);
    if (earlier) {
      const { source, start } = earlier.name.span;
      findings.report("duplicate-dataset", name, `the dataset ${quote(name.value)} is included twice`, {
        hint: `It is also in ${source.path}:${source.position(start).line}. Only the coordinator's own <dataset> can replace another.`,
        oozieCode: UNCLASSIFIED,
      });
    }
    included.set(name.value, dataset);
    datasets.set(name.value, resolveIncluded(dataset, findings));
  }
  for (const dataset of coordinator.datasets) datasets.set(dataset.name.value, resolveDataset(dataset, findings));
  return datasets;
}

/** A dataset without mistakes, and all that it rests on. */
interface Resolution {
  readonly dataset: DatasetInForce;
  readonly zone: string;
  readonly reads: readonly Read[];
}

const MOST_RESOLUTIONS = 8;
const resolutionsOf = memoizeWeakly<Dataset, Resolution[]>(() => []);

/** Many coordinators include one file, and most give its datasets the same few properties. */
function resolveIncluded(
  definition: Dataset,
  { properties, processingZone, diagnostics }: Findings,
): DatasetInForce | undefined {
  const earlier = resolutionsOf(definition);
  const same = earlier.find(
    ({ zone, reads }) => zone === processingZone.id && reads.every(({ name, value }) => properties.get(name) === value),
  );
  if (same) return same.dataset;
  const own = new Findings(properties, processingZone);
  const dataset = resolveDataset(definition, own);
  diagnostics.push(...own.diagnostics);
  if (dataset && earlier.length < MOST_RESOLUTIONS)
    earlier.push({ dataset, zone: processingZone.id, reads: own.reads });
  return dataset;
}

function resolveDataset(definition: Dataset, findings: Findings): DatasetInForce | undefined {
  const frequency = datasetFrequency(definition.frequency, findings);
  const initialInstance = resolveInitialInstance(definition, findings);
  const timeZone = findings.zone(definition.timezone);
  const written = findings.evaluate(definition.uriTemplate, "uri-template", {}, templateMistake);
  const flag = definition.doneFlag ? findings.attribute(definition.doneFlag)?.value : DEFAULT_DONE_FLAG;
  if (!frequency || initialInstance === undefined || !timeZone || !written || flag === undefined) return undefined;

  const template = new UriTemplate(written, findings.processingZone);
  const [doneFlag, isHCatalog] = [javaTrim(flag), isHCatalogUri(template.value)];
  const flagSuffix = doneFlag === "" || isHCatalog ? "" : `/${doneFlag}`;
  return {
    definition,
    name: definition.name.value,
    frequency,
    initialInstance,
    timeZone,
    series: new Series(initialInstance, frequency, timeZone),
    doneFlag,
    template,
    uriTemplate: template.value,
    isHCatalog,
    instanceAt(time) {
      const uri = template.uriAt(time);
      return { uri, flag: uri + flagSuffix, time };
    },
  };
}

function templateMistake(mistake: ElError, text: Text): Diagnostic {
  const found = toDiagnostic(mistake, text, BAD_EXPRESSION);
  const field = /"\$\{([A-Z]+)\}"/.exec(mistake.message)?.[1];
  if (field === undefined) return found;
  return {
    ...found,
    hint: `${field} has no value yet at submission. To put the sum off, write \${"$"}{${field} + 0}.`,
  };
}

function resolveInitialInstance({ initialInstance: text }: Dataset, findings: Findings): Instant | undefined {
  const read = findings.evaluate(text, "initial-instance", dateFunctions(findings.processingZone));
  const time = findings.date("the initial-instance", read);
  if (!read || time === undefined || time >= 0) return time;
  return findings.report("invalid-date", text, `the initial-instance ${quote(read.value)} is before 1970`, {
    hint: "Use 1970-01-01T00:00Z or later.",
    oozieCode: "E1021",
  });
}
