import { createProgram } from "./program.ts";
import { reportFailure } from "./report-failure.ts";

for (const stream of [process.stdout, process.stderr]) {
  stream.on("error", (thrown: NodeJS.ErrnoException) => {
    // A reader that has seen enough, as `head` does, is no failure. A command with a job in hand passes it on first.
    const isGone = thrown.code === "EPIPE" || thrown.code === "EIO";
    if (!isGone || !process.emit("SIGHUP", "SIGHUP")) process.exit(isGone ? undefined : reportFailure(thrown));
  });
}
process.on("uncaughtException", (thrown) => process.exit(reportFailure(thrown)));

createProgram()
  .parseAsync()
  .catch((thrown: unknown) => {
    process.exitCode = reportFailure(thrown);
  });
