// Both formats come in pieces, so that a coordinator of any length takes constant memory.
import { formatInstant } from "../time/format.ts";
import type { CoordinatorPreview, Preview } from "./dry-run.ts";

/** One coordinator action a line, or for a workflow one node. */
export async function* jsonLines(preview: Preview): AsyncGenerator<string> {
  if (preview.kind === "workflow") {
    yield* preview.nodes.map((node) => `${JSON.stringify(node)}\n`);
  } else if (preview.kind === "coordinator") {
    for await (const action of preview.actions()) yield `${JSON.stringify(action)}\n`;
  } else {
    for (const { name, actions } of preview.coordinators) {
      for await (const action of actions()) yield `${JSON.stringify({ coordinator: name, ...action })}\n`;
    }
  }
}

export async function* jsonDocument(preview: Preview): AsyncGenerator<string> {
  if (preview.kind === "workflow") {
    yield JSON.stringify(preview, undefined, 2);
  } else if (preview.kind === "coordinator") {
    yield* coordinatorJson(preview);
  } else {
    const { coordinators, ...bundle } = preview;
    yield* withList(bundle, "coordinators", coordinators, coordinatorJson);
  }
  yield "\n";
}

async function* coordinatorJson(preview: CoordinatorPreview): AsyncGenerator<string> {
  const { kind, name, total, chosen, schedule } = preview;
  const { start, end, processingZone, timeZone, frequency, controls } = schedule;
  const { overview, actions, calendars } = preview.describe();
  const head = {
    kind,
    name,
    start: formatInstant(start, processingZone),
    end: formatInstant(end, processingZone),
    timeZone: timeZone.id,
    frequency: frequency.text,
    timeUnit: frequency.unit,
    controls,
    total,
    chosen,
    ...overview,
    workflow: await preview.workflow(),
  };
  yield* withList(
    head,
    "actions",
    actions,
    (action) => [JSON.stringify(action)],
    () => ({ calendars: calendars() }),
  );
}

/** `head` with a list, and then what is known only after it. It is closed even if an item fails, so that the output stays JSON. */
async function* withList<T>(
  head: object,
  key: string,
  items: Iterable<T> | AsyncIterable<T>,
  write: (item: T) => Iterable<string> | AsyncIterable<string>,
  tail: () => object = () => ({}),
): AsyncGenerator<string> {
  yield `${JSON.stringify(head, undefined, 2).slice(0, -2)},\n  "${key}": [`;
  try {
    let separator = "\n    ";
    for await (const item of items) {
      for await (const piece of write(item)) {
        yield separator + piece;
        separator = "";
      }
      separator = ",\n    ";
    }
  } finally {
    const rest = JSON.stringify(tail(), undefined, 2);
    yield rest === "{}" ? "\n  ]\n}" : `\n  ],${rest.slice(1)}`;
  }
}
