import { ElError } from "../../src/el/error.ts";
import { compileTemplate } from "../../src/el/template.ts";
import { type WorkflowFacts, workflowEnvironment } from "../../src/el/workflow-functions.ts";

const PROPERTIES = { n: "7", word: "abc", ratio: "2.5", month: "08", big: "9007199254740993", "queue.name": "etl" };

export function evaluate(text: string, facts: Partial<WorkflowFacts> = {}) {
  const environment = workflowEnvironment({
    id: "0000001-W",
    name: "daily",
    appPath: "hdfs://nn/apps/daily",
    user: "etl",
    run: 0,
    properties: new Map(Object.entries(PROPERTIES)),
    files: { status: () => undefined, list: () => [], matches: () => false },
    now: () => Date.UTC(2026, 0, 2, 3, 4, 5),
    lastErrorNode: () => undefined,
    node: () => undefined,
    ...facts,
  });
  return compileTemplate(text).evaluate(environment);
}

/** The error that `text` gives, and the text that it points at. */
export function failure(text: string, facts: Partial<WorkflowFacts> = {}) {
  try {
    evaluate(text, facts);
  } catch (thrown) {
    if (!(thrown instanceof ElError)) throw thrown;
    const { kind, message, hint, start, end } = thrown;
    return { kind, message, hint, at: text.slice(start, end) };
  }
  throw new Error(`${text} has a value`);
}
