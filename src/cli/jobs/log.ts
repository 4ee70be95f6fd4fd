import { once } from "node:events";
import { createReadStream, statSync } from "node:fs";
import { createInterface } from "node:readline";
import { printable } from "../../diagnostics/render.ts";
import { logOf, type ProgramOutput } from "../../jobs/logs.ts";
import { findTarget } from "../../jobs/lookup.ts";
import { stdoutColour as colour, print, printJson } from "../terminal.ts";
import { moment } from "../views/layout.ts";
import type { StateOptions } from "./options.ts";
import { openState } from "./state.ts";

export async function printLog(reference: string, options: StateOptions): Promise<void> {
  const store = openState(options);
  const log = store.read(() => {
    const { lines, outputs } = logOf(store, findTarget(store, reference));
    const entries = lines.map(({ job, part, time, message }) => ({
      time: moment(time),
      id: `${store.jobs.get(job).id}${part === "" ? "" : `@${part}`}`,
      message,
    }));
    return { entries, outputs: outputs.filter(({ file }) => statSync(file).size > 0) };
  });

  if (options.format === "json") {
    const outputs = [];
    for (const output of log.outputs) {
      const { action, run, attempt, stream } = output;
      let text = "";
      for await (const line of linesOf(output)) text += `${line}\n`;
      outputs.push({ action, run, attempt, stream, text });
    }
    printJson({ lines: log.entries, outputs });
    return;
  }
  print(log.entries.map(({ time, id, message }) => `${colour.dim(time)} ${id} ${printable(message)}`).join("\n"));
  for (const output of log.outputs) {
    print(colour.bold(`\n${output.stream} of ${output.action}, run ${output.run}, attempt ${output.attempt}:`));
    for await (const line of linesOf(output)) {
      if (!process.stdout.write(`${printable(line)}\n`)) await once(process.stdout, "drain");
    }
  }
}

/** Line by line, since a program may have printed gigabytes. */
async function* linesOf({ file, masker }: ProgramOutput): AsyncGenerator<string> {
  for await (const line of createInterface({ input: createReadStream(file), crlfDelay: Number.POSITIVE_INFINITY })) {
    yield masker.text(line);
  }
}
