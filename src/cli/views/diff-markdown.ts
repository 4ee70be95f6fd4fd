// Lists and no tables, since a pipe ends a table's cell even inside a code span.
import type { Line } from "./diff-outline.ts";

/** Four of these fit in one comment on GitHub. */
const LONGEST = 15_000;

/** The deepest details go first when there is too much, so that each part keeps its heading. */
export function diffMarkdown(lines: readonly Line[]): string {
  const written = lines.map((line) => ({ ...line, text: markdownLine(line) }));
  const rank = ({ depth, tone }: Line): number => (tone === "aside" || tone === "heading" ? depth / 10 : depth);
  const kept = new Set<Line>();
  let room = LONGEST;
  for (const line of written.toSorted((a, b) => rank(a) - rank(b))) {
    room -= line.text.length + 1;
    if (room < 0) break;
    kept.add(line);
  }
  const left = written.length - kept.size;
  const more = left > 0 ? ["", `Lines left out: ${left}. \`oozie dryrun --diff\` without \`--format\` shows all.`] : [];
  return [...written.filter((line) => kept.has(line)).map(({ text }) => text), ...more].join("\n").trimEnd();
}

function markdownLine({ depth, phrase, tone }: Line): string {
  const text = phrase.map((part) => (typeof part === "string" ? part : codeSpan(part.quoted))).join("");
  if (depth === 0) return `### ${text}\n`;
  return `${"  ".repeat(depth - 1)}- ${tone === "heading" ? `**${text}**` : text}`;
}

/** Nothing inside has any meaning, and the fence is longer than any run of backticks that could close it. */
function codeSpan(text: string): string {
  const fence = "`".repeat(1 + Math.max(0, ...(text.match(/`+/g) ?? []).map((run) => run.length)));
  const pad = /^[` ]|[` ]$/.test(text) ? " " : "";
  return `${fence}${pad}${text}${pad}${fence}`;
}
