import fc from "fast-check";
import { expect, test } from "vitest";
import { readConfiguration } from "../../src/config/configuration-file.ts";
import { resolveEntries } from "../../src/config/properties.ts";
import { Source } from "../../src/diagnostics/source.ts";

const read = (content, path = "/job.properties") => readConfiguration(new Source(path, content));
const resolve = (content, path?) => resolveEntries(read(content, path).entries);
const written = ({ source, start, end }) => source.text.slice(start, end);

test("values are trimmed and expanded, the last one wins, and an empty one is undefined", () => {
  const { properties } = resolve("\uFEFFa=0\r\na = 1  \r\nb:${a}/\\\r\n   x\r\nc=x\r\nc=\r\n");
  expect(Object.fromEntries(properties)).toEqual({ a: "1", b: "1/x" });
});

test("expansion stops at the first undefined name", () => {
  expect(resolve("a=1\nb=${a}${nope}${a}").properties.get("b")).toBe("1${nope}${a}");
});

test("a circle is reported with its path", () => {
  const [found] = resolve("a=${b}\nb=x${a}").diagnostics;
  expect([found.message, written(found.span)]).toEqual(['property "a" never ends: a -> b -> a', "${b}"]);
});

test("a property that only names itself is taken for a build's placeholder", () => {
  expect(resolve("db=${db}").diagnostics[0].hint).toContain("-D db=VALUE");
});

test("positions survive escapes and continuation lines", () => {
  const [{ name, value }] = read("  my\\ key = \\u00e9 \\\n    ${x}").entries;
  expect([written(name.span), written(value.spanOf(2, 6))]).toEqual(["my\\ key", "${x}"]);
});

test("Hadoop XML gives the same properties", () => {
  const xml = "<configuration><property><name> a </name><value> 1 </value></property></configuration>";
  expect(Object.fromEntries(resolve(xml, "/job.xml").properties)).toEqual({ a: "1" });
});

test.each([
  ["a=1\npath=C:\\users", "configuration-syntax"],
  [Buffer.from("\uFEFFa=1", "utf16le"), "encoding"],
  [Buffer.from("a=café", "latin1"), "encoding"],
])("bad file %# names the cause", (content, rule) => {
  expect(read(content).diagnostics.map((found) => found.rule)).toEqual([rule]);
});

test("any text gives located entries or a diagnostic", () => {
  const texts = fc.string({ unit: fc.constantFrom(..."a=: \\\nu0#${}\t") });
  fc.assert(
    fc.property(texts, (text) => {
      const { entries, diagnostics } = read(text);
      const spans = [...entries.map(({ value }) => value.span), ...diagnostics.map(({ span }) => span)];
      expect(spans.every(({ start, end }) => start <= end && start <= text.length)).toBe(true);
    }),
    { seed: 1, numRuns: 2000 },
  );
});
