import { createProgram } from "./program.ts";
import { reportFailure } from "./report-failure.ts";

// A reader that has seen enough, as `head` does, is no failure.
process.stdout.on("error", (thrown: NodeJS.ErrnoException) => {
  process.exit(thrown.code === "EPIPE" ? undefined : reportFailure(thrown));
});
process.on("uncaughtException", (thrown) => process.exit(reportFailure(thrown)));

createProgram()
  .parseAsync()
  .catch((thrown: unknown) => {
    process.exitCode = reportFailure(thrown);
  });
