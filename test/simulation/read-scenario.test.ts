import { expect, test } from "vitest";
import { coordinator } from "../support/apps.ts";
import { course, simulated } from "../support/simulation.ts";

const files = { "coordinator.xml": coordinator({ inputs: { clicks: -1 } }) };
const at = "2026-03-02T00:00Z";

test.each([
  [{ duration: {} }, 'unknown key "duration"', '"durations"'],
  [{ durations: { wrok: "1m" } }, 'unknown node "wrok"', '"work"'],
  [{ durations: { "dialy/work": "1m" } }, 'unknown coordinator "dialy"', '"daily"'],
  [{ durations: { end: "1m" } }, 'node "end" does no work', "Name an action"],
  [{ durations: { work: 40 } }, "durations.work must be a duration"],
  [{ late: [{ dataset: "click", by: "1h" }] }, 'unknown dataset "click"', '"clicks"'],
  [{ late: [{ dataset: "clicks", arives: at }] }, 'unknown key "arives"', '"arrives"'],
  [{ late: [{ dataset: "clicks" }] }, 'late[0] needs either "arrives", "by" or "after"'],
  [{ late: [{ dataset: "clicks", arrives: "noon" }] }, '"noon" is not a time', "Write it like"],
  [{ late: [{ dataset: "clicks", from: "2026-03-01T01:00Z", to: "2026-03-01T02:00Z", by: "1h" }] }, "no instance"],
  [{ decisions: { work: "end" } }, 'unknown decision "work"', "has no decision"],
  [{ late: {} }, "late must be a list"],
  [{ outages: [{ from: at, to: "2026-03-01T00:00Z" }] }, '"to" is before "from"'],
  [{ commands: [{ at, command: "retun" }] }, 'unknown command "retun"', '"rerun"'],
  [{ commands: [{ at, command: "suspend", action: 1 }] }, 'unknown key "action"'],
  [{ commands: [{ at, command: "rerun", status: "LATE" }] }, '"LATE" is not a status'],
  [{ commands: [{ at, command: "rerun", date: "monday" }] }, '"monday" is not a time'],
  [{ commands: [{ at, command: "change", value: "concurency=2" }] }, "cannot change", '"concurrency"'],
  [{ expect: [{ action: 1 }] }, "expect[0] needs one of"],
  [{ expect: [{ atMost: { timeout: 0 } }] }, 'unknown key "timeout"', '"timeouts"'],
  ["[]", "a scenario must be an object"],
  ['{"late": [],}', "malformed JSON"],
])("%j is refused", async (scenario, message, hint = "") => {
  const [found] = (await simulated(files, scenario).catch((thrown) => thrown)).diagnostics;
  expect(found.message).toContain(message);
  expect(found.hint ?? "").toContain(hint);
});

test("a mistake is shown in its own entry", async () => {
  const text = '{"late": [\n{"dataset": "clicks", "by": "1h"},\n{"dataset": "clicks", "by": "soon"}]}';
  const [{ span }] = (await simulated(files, text).catch((thrown) => thrown)).diagnostics;
  expect(span.source.position(span.start)).toEqual({ line: 3, column: 23 });
});

test("a byte order mark and CRLF are read", async () => {
  const simulation = await simulated(files, '\uFEFF{\r\n"durations": {"work": "1h30m"}\r\n}\r\n');
  expect(course(simulation)[0]).toBe("SUCCEEDED 01T00:00 01T01:30");
});
