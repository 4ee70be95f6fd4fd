import { isObject, locate } from "../config/json-file.ts";
import { error } from "../diagnostics/diagnostic.ts";
import { Failure, InvalidInput } from "../diagnostics/failures.ts";
import { didYouMean } from "../diagnostics/near-names.ts";
import type { Source } from "../diagnostics/source.ts";
import { readTime } from "../jobs/times.ts";
import { isOneOf } from "../store/statuses.ts";
import { DAY, HOUR, type Instant, MINUTE, SECOND } from "../time/instant.ts";
import type { Zone } from "../time/zone.ts";

const DURATION = /^(?:(\d{1,4})d)? ?(?:(\d{1,5})h)? ?(?:(\d{1,7})m)? ?(?:(\d{1,8})s)?$/;
const UNITS = [DAY, HOUR, MINUTE, SECOND];
const NAMES_IN_A_HINT = 12;

/** A value of a scenario file, which knows its place. Each reading throws InvalidInput if it is something else. */
export class Field {
  constructor(
    private readonly source: Source,
    readonly value: unknown,
    /** As in `late[0].from`. */
    private readonly label = "",
    /** The keys to pass on the way to it in the text. */
    private readonly trail: readonly string[] = [],
  ) {}

  refuse(message: string, hint?: string): never {
    throw new InvalidInput([error("settings", locate(this.source, this.trail), message, { hint })]);
  }

  /** With `keys`, it may have no others. */
  members(keys?: readonly string[]): Map<string, Field> {
    const { source, value, label, trail } = this;
    if (!isObject(value)) return this.mustBe("an object");
    const members = new Map<string, Field>();
    for (const [key, inner] of Object.entries(value)) {
      const member = new Field(source, inner, label ? `${label}.${key}` : key, [...trail, key]);
      if (keys) member.known("key", key, keys);
      members.set(key, member);
    }
    return members;
  }

  items(): Field[] {
    const { source, value, label } = this;
    if (!Array.isArray(value)) return this.mustBe("a list");
    const trail = [...this.trail];
    return value.map((inner: unknown, index) => {
      const item = new Field(source, inner, `${label}[${index}]`, [...trail]);
      if (isObject(inner)) trail.push(...Object.keys(inner));
      return item;
    });
  }

  lacks(what: string): never {
    const [first = this] = this.members().values();
    return first.refuse(`${this.label} needs ${what}`);
  }

  known<T extends string>(what: string, name: string, names: readonly T[]): T {
    if (isOneOf(name, names)) return name;
    const listed = names.slice(0, NAMES_IN_A_HINT).join(", ") + (names.length > NAMES_IN_A_HINT ? ", ..." : "");
    const others = names.length > 0 ? `Choose from ${listed}.` : `This job has no ${what}.`;
    return this.refuse(`unknown ${what} "${name}"`, didYouMean(name, names) ?? others);
  }

  oneOf<T extends string>(what: string, names: readonly T[]): T {
    return this.known(what, this.text(), names);
  }

  text(): string {
    return ["string", "number", "boolean"].includes(typeof this.value) ? `${this.value}` : this.mustBe("a string");
  }

  /** A list, or one text with commas, as on the command line. */
  texts(): string[] {
    if (Array.isArray(this.value)) return this.items().map((item) => item.text());
    return this.text().split(/\s*,\s*/);
  }

  flag(): boolean {
    return typeof this.value === "boolean" ? this.value : this.mustBe("true or false");
  }

  count(): number {
    const { value } = this;
    return typeof value === "number" && Number.isInteger(value) && value >= 0 ? value : this.mustBe("a whole number");
  }

  time(zone: Zone): Instant {
    return this.readBy(() => readTime(this.text(), zone, ""));
  }

  /** In milliseconds. */
  duration(): number {
    const parts = typeof this.value === "string" && this.value.trim() ? DURATION.exec(this.value) : null;
    if (!parts) return this.mustBe('a duration such as "40m", "1h30m", "2d" or "45s"');
    return UNITS.reduce((sum, unit, index) => sum + unit * Number(parts[index + 1] ?? 0), 0);
  }

  /** Gives the complaint of a command line's reader its place in the file. */
  readBy<T>(read: () => T): T {
    try {
      return read();
    } catch (thrown) {
      if (!(thrown instanceof Failure) || thrown instanceof InvalidInput) throw thrown;
      return this.refuse(thrown.message, thrown.hint);
    }
  }

  private mustBe(what: string): never {
    return this.refuse(`${this.label || "a scenario"} must be ${what}`);
  }
}
