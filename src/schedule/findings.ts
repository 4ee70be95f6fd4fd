import type { Properties } from "../config/properties.ts";
import { type Advice, type Diagnostic, error } from "../diagnostics/diagnostic.ts";
import type { Text } from "../diagnostics/text.ts";
import type { Environment, Scope } from "../el/environment.ts";
import { ElError, quote, toDiagnostic } from "../el/error.ts";
import { evaluateText } from "../el/located.ts";
import { memoizeWeakly } from "../el/memoize.ts";
import { compileTemplate } from "../el/template.ts";
import { formatInstant, parseInstant } from "../time/format.ts";
import type { Instant } from "../time/instant.ts";
import { findZone, zoneHint } from "../time/named-zone.ts";
import { processingZone, type Zone } from "../time/zone.ts";

export type Functions = NonNullable<Environment["functions"]>;

export const BAD_ATTRIBUTE = "E1003";
export const BAD_EXPRESSION = "E1004";
/** Oozie's code for an I/O error, which it also gives to any mistake that has none of its own. */
export const UNCLASSIFIED = "E0803";

/** A value, and where it was written before it was evaluated. */
export interface Evaluated {
  readonly value: string;
  readonly text: Text;
}

/** The finding for a mistake in an expression of `text`, or undefined to let it pass. */
export type Wording = (mistake: ElError, text: Text) => Diagnostic | undefined;

export function codedAs(oozieCode: string): Wording {
  return (mistake, text) => toDiagnostic(mistake, text, oozieCode);
}

/** An environment whose variables are a job's properties. */
export class PropertyEnvironment implements Environment {
  constructor(
    readonly scope: Scope,
    readonly properties: Properties,
    readonly functions: Functions,
  ) {}

  variable(name: string): string | undefined {
    return this.properties.get(name);
  }

  variableNames(): Iterable<string> {
    return this.properties.keys();
  }
}

/** A property that was asked for, set or not. */
export interface Read {
  readonly name: string;
  readonly value: string | undefined;
}

class NotingEnvironment extends PropertyEnvironment {
  constructor(
    scope: Scope,
    private readonly findings: Findings,
    functions: Functions,
  ) {
    super(scope, findings.properties, functions);
  }

  override variable(name: string): string | undefined {
    const value = super.variable(name);
    this.findings.reads.push({ name, value });
    return value;
  }
}

export const PROPERTY_FUNCTIONS = {
  "coord:conf"(this: PropertyEnvironment, name: string): string {
    return this.variable(name) ?? "";
  },
  "coord:user"(this: PropertyEnvironment): string {
    return this.variable("user.name") ?? "";
  },
};

const withPropertyFunctions = memoizeWeakly(
  (functions: Functions): Functions => ({ ...functions, ...PROPERTY_FUNCTIONS }),
);

/** For materializing, where the first mistake ends the work. */
export function evaluateOrRefuse(text: Text, environment: Environment): string {
  return evaluateText(text, environment, BAD_EXPRESSION);
}

export function dateHint(zone: Zone): string {
  return `Write it like ${formatInstant(Date.UTC(2026, 0, 31, 23, 30) - zone.offsetAt(0), zone)}.`;
}

const IN_A_ZONE = /^\d{4}-\d\d-\d\dT\d\d:\d\d(Z|[+-](?:0\d|1[0-4])[0-5]\d)$/;
const ZONE_SETTING = "oozie.processing.timezone";

function dateProblem(value: string, zone: Zone): [problem: string, hint: string] {
  if (value.includes("T24:")) return ["is not a date", "Write 00:00 of the next day."];
  const suffix = IN_A_ZONE.exec(value)?.[1];
  if (suffix === undefined) return ["is not a date", dateHint(zone)];
  const theirs = processingZone(suffix === "Z" ? "UTC" : `GMT${suffix}`);
  const time = parseInstant(value, theirs);
  if (time === undefined) return ["is not a date", "The calendar has no such day or time."];
  return [
    `is not in the processing timezone, ${zone.id}`,
    `If your server runs in ${theirs.id}, say so with --set ${ZONE_SETTING}=${theirs.id} or under "site" in oozie.config.json. Otherwise write ${formatInstant(time, zone)}.`,
  ];
}

export function parseJavaInt(text: string): number | undefined {
  return /^[+-]?\d+$/.test(text) && (Number(text) | 0) === Number(text) ? Number(text) | 0 : undefined;
}

/**
 * Reads values at submission and keeps every mistake. A reader that finds one answers undefined, and so does one that
 * is given undefined, so one mistake is reported once and hides no other.
 */
export class Findings {
  readonly diagnostics: Diagnostic[] = [];
  readonly reads: Read[] = [];

  constructor(
    readonly properties: Properties,
    readonly processingZone: Zone,
  ) {}

  report(rule: string, text: Text, message: string, advice: Advice): undefined {
    this.diagnostics.push(error(rule, text.span, message, advice));
    return undefined;
  }

  evaluate(
    written: Text,
    scope: Scope,
    functions: Functions = {},
    word = codedAs(BAD_EXPRESSION),
  ): Evaluated | undefined {
    const text = written.trim();
    if (!text.value.includes("{")) return { value: text.value, text };
    // Most texts call nothing, and merging the tables costs more than evaluating them.
    const table = text.value.includes("(") ? withPropertyFunctions(functions) : PROPERTY_FUNCTIONS;
    const environment = new NotingEnvironment(scope, this, table);
    const value = attempt(text, environment);
    if (typeof value === "string") return { value, text };
    // Evaluation stops at the first mistake, so each expression gets its own turn.
    const parts = value.kind === "syntax" ? [text] : expressionsIn(text);
    for (const part of parts) {
      const outcome = attempt(part, environment);
      const found = typeof outcome === "string" ? undefined : word(outcome, part);
      if (found) this.diagnostics.push(found);
    }
    return undefined;
  }

  /** Text that may use properties, but nothing about time or data. */
  attribute(text: Text): Evaluated | undefined {
    return this.evaluate(text, "coordinator-attribute");
  }

  date(label: string, read: Evaluated | undefined, oozieCode = BAD_ATTRIBUTE): Instant | undefined {
    if (!read) return undefined;
    const time = parseInstant(read.value, this.processingZone);
    if (time !== undefined) return time;
    const [problem, hint] = dateProblem(read.value, this.processingZone);
    return this.report("invalid-date", read.text, `${label} ${quote(read.value)} ${problem}`, { hint, oozieCode });
  }

  zone(written: Text): Zone | undefined {
    const read = this.attribute(written);
    if (!read) return undefined;
    return (
      findZone(read.value) ??
      this.report("invalid-timezone", read.text, `${quote(read.value)} is not a timezone`, {
        hint: zoneHint(read.value),
        oozieCode: BAD_ATTRIBUTE,
      })
    );
  }

  integer(rule: string, label: string, read: Evaluated | undefined, advice: Advice = {}): number | undefined {
    if (!read) return undefined;
    const message = `${label} ${quote(read.value)} is not a whole number`;
    return parseJavaInt(read.value) ?? this.report(rule, read.text, message, { oozieCode: BAD_ATTRIBUTE, ...advice });
  }
}

function attempt(text: Text, environment: Environment): string | ElError {
  try {
    return compileTemplate(text.value).evaluate(environment);
  } catch (thrown) {
    if (thrown instanceof ElError) return thrown;
    throw thrown;
  }
}

function expressionsIn(text: Text): Text[] {
  const { parts } = compileTemplate(text.value);
  return parts.flatMap((part) => (typeof part === "string" ? [] : [text.slice(part.start, part.end)]));
}
