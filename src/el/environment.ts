import type { Instant } from "../time/instant.ts";
import type { Scope } from "./catalog.ts";
import type { Value } from "./value.ts";

export type { Scope, Value };

/** Arguments arrive coerced as the catalog says. A `number` that is returned is a whole number. */
export type Implementation = (...args: never[]) => Value;

/** What a template is evaluated in. The catalog decides what exists in a scope; basic functions are built in. */
export interface Environment {
  readonly scope: Scope;
  variable(name: string): Value | undefined;
  /** By `prefix:name`. Each is called with the environment as `this`, so one table can serve many environments. */
  readonly functions?: Readonly<Record<string, Implementation>>;
  readonly now?: () => Instant;
  /** Writes a time in the processing timezone. UTC if absent. */
  readonly formatTime?: (time: Instant) => string;
  /** For near names in hints. */
  readonly variableNames?: () => Iterable<string>;
}
