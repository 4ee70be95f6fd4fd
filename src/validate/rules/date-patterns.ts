// Letters in coord:formatTime whose other case was meant. The results agree on most days, so tests miss them.
import type { Coordinator } from "../../definition/model.ts";
import { type Diagnostic, warning } from "../../diagnostics/diagnostic.ts";
import type { Text } from "../../diagnostics/text.ts";
import { parseDatePattern } from "../../time/date-pattern.ts";
import { callsIn, literalArgument } from "./expression-uses.ts";

interface Field {
  /** Such as `yyyy`. */
  readonly letters: string;
  /** The letter of the field on each side, or "". */
  readonly before: string;
  readonly after: string;
  /** Every field letter of its pattern, and of all the file's patterns. */
  readonly inPattern: string;
  readonly inFile: string;
  /** The name of the property that it is the value of. */
  readonly property: string;
}

interface Slip {
  readonly means: string;
  readonly meant: string;
  isLikely(field: Field): boolean;
}

const alone = ({ letters, inPattern }: Field): boolean => inPattern === letters.charAt(0);

const SLIPS: Readonly<Record<string, Slip>> = {
  Y: {
    means: "the year of the week, which is the next year in the last days of December",
    meant: "the year",
    isLikely: ({ inPattern, inFile }) => !(/[Md]/.test(inPattern) ? inPattern : inFile).includes("w"),
  },
  D: {
    means: "the day of the year, which is 32 on 1 February",
    meant: "the day of the month",
    isLikely: (field) =>
      /[Mm]/.test(field.inPattern) ||
      (alone(field) && field.letters.length < 3 && !/year|doy|julian/i.test(field.property)),
  },
  h: {
    means: "the hour from 1 to 12, which is the same at 01:00 and 13:00",
    meant: "the hour from 0 to 23",
    isLikely: (field) => !(alone(field) ? field.inFile : field.inPattern).includes("a"),
  },
  m: {
    means: "the minute",
    meant: "the month",
    isLikely: (field) =>
      alone(field)
        ? /month/i.test(field.property)
        : !/[HhKk]/.test(field.before) && /[yYdD]/.test(field.before + field.after),
  },
  M: {
    means: "the month",
    meant: "the minute",
    isLikely: (field) =>
      alone(field) ? /minute/i.test(field.property) : /[Hh]/.test(field.before) && !/[dy]/.test(field.after),
  },
};

export function lintDatePatterns(coordinator: Coordinator): Diagnostic[] {
  const patterns = callsIn(coordinator.element, "coord:formatTime").flatMap((call) => {
    const pattern = literalArgument(call, 1);
    const owner = coordinator.configuration.find(({ value }) => value === call.text);
    return pattern ? { fields: fieldsOf(pattern), property: owner?.name.value ?? "" } : [];
  });
  const inFile = initials(patterns.flatMap(({ fields }) => fields));
  return patterns.flatMap(({ fields, property }) => {
    const inPattern = initials(fields);
    return fields.flatMap(({ value: letters }, index) => {
      const slip = SLIPS[letters.charAt(0)];
      const [before, after] = [inPattern.charAt(index - 1), inPattern.charAt(index + 1)];
      if (!slip?.isLikely({ letters, before, after, inPattern, inFile, property })) return [];
      const right = letters === letters.toLowerCase() ? letters.toUpperCase() : letters.toLowerCase();
      return warning("date-pattern", (fields[index] as Text).span, `"${letters}" is ${slip.means}`, {
        hint: `Write "${right}" for ${slip.meant}.`,
      });
    });
  });
}

function initials(fields: readonly Text[]): string {
  return fields.map(({ value }) => value.charAt(0)).join("");
}

function fieldsOf(pattern: Text): Text[] {
  const parts = parseDatePattern(pattern.value);
  if ("problem" in parts) return [];
  const unquoted = pattern.value.replace(/'[^']*'/g, (quoted) => " ".repeat(quoted.length));
  let end = 0;
  return parts.flatMap(({ letters }) => {
    if (letters === undefined) return [];
    end = unquoted.indexOf(letters, end) + letters.length;
    return pattern.slice(end - letters.length, end);
  });
}
