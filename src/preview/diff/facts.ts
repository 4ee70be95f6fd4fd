// A version is described by named facts, which are compared as they are and masked only to be shown.
import { isError } from "../../diagnostics/diagnostic.ts";
import { InvalidInput, type Refusal } from "../../diagnostics/failures.ts";
import { displayPath } from "../../diagnostics/render.ts";
import type { Masker } from "../../diagnostics/secrets.ts";
import { withoutSecrets } from "../../diagnostics/written-secrets.ts";
import { maskerFor, type Pairs } from "../masking.ts";
import type { Change } from "./model.ts";

export interface Fact {
  readonly what: string;
  readonly name?: string;
  readonly value: string;
  /** The value as a dry run prints it, where that hides more than properties do. */
  readonly shown?: string;
}

export function propertyFacts(properties: Iterable<readonly [string, string]>, what = "property"): Fact[] {
  return Array.from(properties, ([name, value]) => ({ what, name, value }));
}

export function plainFacts(values: Readonly<Record<string, string | number | undefined>>): Fact[] {
  return Object.entries(values).flatMap(([what, value]) => (value === undefined ? [] : { what, value: String(value) }));
}

function namedValues(facts: readonly Fact[]): Pairs {
  return facts.flatMap(({ name, value }) => (name ? [[name, value] as const] : []));
}

export class Comparer {
  private readonly masker: Masker;

  /**
   * `neutral` takes out of a text the place that the old files were read from. `known` holds the properties of both
   * versions, as a secret of one may be plain text in the other.
   */
  constructor(
    private readonly neutral: (text: string) => string,
    private readonly known: Pairs,
  ) {
    this.masker = maskerFor(known);
  }

  knowing(more: Iterable<readonly [string, string]>): Comparer {
    return new Comparer(this.neutral, [...this.known, ...more]);
  }

  mask(text: string): string {
    return this.masker.text(this.neutral(text));
  }

  same(was: string | undefined, now: string | undefined): boolean {
    return was === now || (was !== undefined && this.neutral(was) === now);
  }

  changes(old: readonly Fact[], current: readonly Fact[]): Change[] {
    const [was, now] = [byKey(old), byKey(current)];
    const comparer = this.knowing(namedValues([...old, ...current]));
    return [...new Map([...now, ...was])].flatMap(([key, { what, name }]) => {
      const [before, after] = [was.get(key), now.get(key)];
      if (this.same(before?.value, after?.value)) return [];
      return comparer.change(what, name, before?.shown ?? before?.value, after?.shown ?? after?.value);
    });
  }

  change(what: string, name: string | undefined, before?: string, after?: string): Change {
    const [was, now] = [before, after].map((value) => value && this.masker.property(name ?? "", this.neutral(value)));
    return { what, name: name && this.mask(name), was, now, secret: was === now || undefined };
  }

  /** The first error, on one line. */
  reason(refusal: Refusal): string {
    const first = refusal instanceof InvalidInput ? refusal.diagnostics.find(isError) : undefined;
    if (!first) return this.mask(refusal.message);
    const { source, start } = first.span;
    const place = `${displayPath(this.neutral(source.path))}:${source.position(start).line}`;
    return this.mask(`${place}: ${withoutSecrets(first).message}`);
  }
}

/** Facts of the same name, as two `<file>` elements are, become one. */
function byKey(facts: readonly Fact[]): Map<string, Fact> {
  const keyed = new Map<string, Fact>();
  for (const fact of facts) {
    const key = `${fact.what} ${fact.name}`;
    const earlier = keyed.get(key);
    keyed.set(key, earlier ? { ...fact, value: `${earlier.value}, ${fact.value}` } : fact);
  }
  return keyed;
}
