import type { Library } from "../engine/library.ts";
import type { CoordinatorJob } from "../store/jobs.ts";

const TIME = /^\d{4}-\d\d-\d\dT/;

/**
 * Whether `newer` is `older` submitted again, perhaps for other dates. Its actions then stand for the older one's at
 * the same nominal times. Jobs that differ in any other property may well produce different data.
 */
export function resubmits(library: Library, newer: CoordinatorJob, older: CoordinatorJob): boolean {
  if (newer.key <= older.key || newer.name !== older.name || newer.appPath !== older.appPath) return false;
  const gist = (job: CoordinatorJob): string => {
    const properties = [...library.application(job).properties];
    return JSON.stringify(properties.filter(([name, value]) => name !== "oozie.bundle.id" && !TIME.test(value)).sort());
  };
  return gist(newer) === gist(older);
}
