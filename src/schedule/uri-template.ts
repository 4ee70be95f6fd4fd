// The second evaluation of a URI template. The first, at submission, filled in the properties.
import { error } from "../diagnostics/diagnostic.ts";
import { InvalidInput } from "../diagnostics/failures.ts";
import { javaTrim, type Text } from "../diagnostics/text.ts";
import type { Environment } from "../el/environment.ts";
import { ElError, quote, toDiagnostic } from "../el/error.ts";
import { compileTemplate } from "../el/template.ts";
import { wallTime } from "../time/calendar.ts";
import { type CivilTime, civilTime, type WallTime } from "../time/civil.ts";
import { twoDigits } from "../time/format.ts";
import { DAY, type Instant, MINUTE } from "../time/instant.ts";
import type { Zone } from "../time/zone.ts";
import { BAD_EXPRESSION, type Evaluated } from "./findings.ts";
import { HCATALOG_HINT, isHCatalogUri, parsePartition } from "./hcatalog.ts";

const FIELD_NAMES = ["YEAR", "MONTH", "DAY", "HOUR", "MINUTE"];

/** What java.net.URI refuses: some characters, a `%` that begins no escape, and a colon that ends no scheme. */
const ILLEGAL_IN_URI = /[\s"<>\\^`{|}]|(?<!\/\/)\[|%(?![0-9A-Fa-f]{2})|:(?<=^(?![A-Za-z][A-Za-z0-9+.-]*:)[^/?#:]*:)/;

class TimeFields implements Environment {
  readonly scope = "uri-template";

  constructor(private readonly time: CivilTime) {}

  variable(name: string): string | number | undefined {
    switch (name) {
      case "YEAR":
        return this.time.year;
      case "MONTH":
        return twoDigits(this.time.month);
      case "DAY":
        return twoDigits(this.time.day);
      case "HOUR":
        return twoDigits(this.time.hour);
      case "MINUTE":
        return twoDigits(this.time.minute);
      default:
        return undefined;
    }
  }

  variableNames(): Iterable<string> {
    return FIELD_NAMES;
  }
}

type Renderer = (wall: WallTime) => string;

/**
 * Most templates have the date and then the time of day. Neighbouring instances share the first half, and the same
 * second halves come back every day, so each is worked out once.
 */
function rendererOf(text: string): Renderer {
  const evaluator = (piece: string): Renderer => {
    const template = compileTemplate(piece);
    return (wall) => template.evaluate(new TimeFields(civilTime(wall)));
  };
  const clockPart = compileTemplate(text).parts.find(
    (part) => typeof part !== "string" && /HOUR|MINUTE/.test(text.slice(part.start, part.end)),
  );
  const cut = typeof clockPart === "object" ? clockPart.start : text.length;
  if (/YEAR|MONTH|DAY/.test(text.slice(cut))) return evaluator(text);
  const [dateAt, clockAt] = [evaluator(text.slice(0, cut)), evaluator(text.slice(cut))];
  const clocks = new Map<number, string>();
  let [lastDay, date] = [Number.NaN, ""];
  return (wall) => {
    const day = Math.floor(wall / DAY);
    if (day !== lastDay) [date, lastDay] = [dateAt(wall), day];
    const minute = ((wall - day * DAY) / MINUTE) | 0;
    let clock = clocks.get(minute);
    if (clock === undefined) {
      clock = clockAt(wall);
      clocks.set(minute, clock);
    }
    return date + clock;
  };
}

export class UriTemplate {
  readonly value: string;
  private readonly text: Text;
  private render: Renderer | undefined;

  /** An instance's fields are those of the processing timezone, whatever the dataset's zone. */
  constructor(
    read: Evaluated,
    private readonly processingZone: Zone,
  ) {
    this.value = javaTrim(read.value);
    this.text = read.text;
  }

  /** Throws InvalidInput. */
  uriAt(time: Instant): string {
    try {
      this.render ??= rendererOf(this.value);
      return this.render(wallTime(time, this.processingZone));
    } catch (thrown) {
      if (!(thrown instanceof ElError)) throw thrown;
      const found = toDiagnostic(thrown, this.text, BAD_EXPRESSION);
      const message = `${found.message}, when ${quote(this.value)} is evaluated for an instance`;
      const hint =
        thrown.kind === "undefined-variable" ? `Only ${FIELD_NAMES.join(", ")} have a value by then.` : found.hint;
      throw new InvalidInput([{ ...found, span: this.text.span, message, hint }]);
    }
  }

  /** Throws InvalidInput unless Oozie can make an instance of it. One time stands for all: only digits differ. */
  check(time: Instant): void {
    const uri = this.uriAt(time);
    const refuse = (problem: string, hint: string, oozieCode: string): never => {
      throw new InvalidInput([
        error("invalid-uri-template", this.text.span, `${quote(uri)} ${problem}`, { hint, oozieCode }),
      ]);
    };
    // Local folders have spaces in their names, and Oozie does not read them anyway.
    const illegal = uri.startsWith("file:") ? undefined : ILLEGAL_IN_URI.exec(uri)?.[0];
    if (illegal) {
      const hint = `Remove it, or write it as ${encodeURIComponent(illegal)}.`;
      refuse(`is not a URI, because of its ${JSON.stringify(illegal)}`, hint, "E0902");
    }
    if (isHCatalogUri(uri) && !parsePartition(uri)) refuse("is not an HCatalog partition", HCATALOG_HINT, "E0906");
  }
}
