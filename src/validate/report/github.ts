// Workflow commands, which GitHub Actions turns into annotations.
import { printable } from "../../diagnostics/render.ts";
import { regionOf, repositoryPaths } from "./places.ts";
import type { Report } from "./report.ts";
import { linesOf } from "./wording.ts";

const COMMANDS = { error: "error", warning: "warning", info: "notice" } as const;

export function renderGithub(report: Report): string {
  const pathOf = repositoryPaths(report);
  const commands = report.findings.map((finding) => {
    const { line, column, endLine, endColumn } = regionOf(finding.span);
    const file = pathOf(finding.span.source.path);
    // GitHub takes columns only within one line, and its last column is inclusive.
    const extent = endLine === line ? { col: column, endColumn: Math.max(column, endColumn - 1) } : { endLine };
    const properties = Object.entries({ file, line, ...extent, title: `oozie (${finding.rule})` })
      .map(([name, value]) => `${name}=${encode(String(value), /[%\r\n:,]/g)}`)
      .join(",");
    // The log shows the message alone, so it repeats the place.
    const message = `${file}:${line}:${column}: ${linesOf(finding, pathOf).join("\n")}`;
    return `::${COMMANDS[finding.severity]} ${properties}::${encode(printable(message), /[%\n]/g)}`;
  });
  return commands.join("\n");
}

function encode(text: string, special: RegExp): string {
  return text.replace(special, encodeURIComponent);
}
