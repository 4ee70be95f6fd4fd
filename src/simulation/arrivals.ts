// When an instance of a dataset arrives, as far as the scenario decides it.
import type { Instance, ResolvedDataset } from "../schedule/schedule.ts";
import type { Instant } from "../time/instant.ts";
import { isDuring, type Lateness } from "./scenario.ts";
import { placeOf } from "./storage.ts";

/** The last entry that names it. One feed may have another name in another coordinator, so flags are compared. */
export function latenessOf(
  { flag, time }: Instance,
  late: readonly Lateness[],
  datasets: readonly ResolvedDataset[],
): Lateness | undefined {
  return late.findLast(
    (entry) =>
      isDuring(entry, time) &&
      datasets.some(
        (dataset) => dataset.name === entry.dataset && placeOf(dataset.instanceAt(time).flag) === placeOf(flag),
      ),
  );
}

/** When it arrives in place of the `usual` time. */
export function delayed({ time }: Instance, usual: Instant, lateness: Lateness | undefined): Instant {
  if (lateness?.after !== undefined) return time + lateness.after;
  return lateness?.arrives ?? usual + (lateness?.by ?? 0);
}

/** How many instances it names. */
export function instancesDuring({ dataset, from, to }: Lateness, datasets: readonly ResolvedDataset[]): number {
  const counts = datasets
    .filter(({ name }) => name === dataset)
    .map(({ series }) => {
      const upTo = (time: Instant): number =>
        time < series.first ? 0 : Number.isFinite(time) ? series.indexAt(time) + 1 : time;
      return upTo(to) - upTo(from - 1);
    });
  return Math.max(...counts);
}
