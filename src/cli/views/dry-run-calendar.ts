import { printable } from "../../diagnostics/render.ts";
import { type CalendarRecord, GRIDS, MISSING, READY } from "../../preview/calendar.ts";
import { runsOf, withCommas } from "../../preview/wording.ts";
import { twoDigits } from "../../time/format.ts";
import { type Page, prose } from "./dry-run-page.ts";
import { table } from "./layout.ts";

const RULER_STEP: Readonly<Record<CalendarRecord["cell"], number>> = { minute: 10, hour: 6, day: 7, month: 3 };

export function calendarLines({ dataset, ready, missing, cell, rows }: CalendarRecord, page: Page): string[] {
  const { colour } = page;
  const tally = `${withCommas(ready)} ready (${READY}), ${withCommas(missing)} missing (${MISSING})`;
  const heading = prose(`${colour.bold(`Dataset ${printable(dataset)}`)}: ${tally}`, page, "", 2);
  if (rows.length === 0) return heading;
  const [{ first, size }, step] = [GRIDS[cell], RULER_STEP[cell]];
  const ruler = Array.from({ length: Math.ceil(size / step) }, (_, index) =>
    twoDigits(first + index * step).padEnd(step),
  );
  const paint = (cells: string): string =>
    Array.from(cells.trimEnd(), (one) =>
      one === READY ? colour.green(one) : one === MISSING ? colour.red(one) : one,
    ).join("");
  const folded = runsOf(rows, (row, before) => row.cells === before.cells).flatMap((run) => {
    const lines = run.map(({ label, cells }) => [label, paint(cells)]);
    return run.length > 3
      ? lines.toSpliced(1, run.length - 2, ["", colour.dim(`(${withCommas(run.length - 2)} more the same)`)])
      : lines;
  });
  return [
    ...heading,
    ...table([[colour.dim(cell), colour.dim(ruler.join("").trimEnd())], ...folded]).map((line) => `  ${line}`),
  ];
}
