import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Source } from "../../src/diagnostics/source.ts";
import { Text } from "../../src/diagnostics/text.ts";
import { ElError, fail, toDiagnostic } from "../../src/el/error.ts";
import { formatDouble } from "../../src/el/java-double.ts";
import { compileTemplate } from "../../src/el/template.ts";
import { evaluate, failure } from "./evaluate.ts";

describe("values", () => {
  test.each([
    ["$n $${n} \\${n} ${'${'}n} a\\b", "$n $7 ${n} ${n} a\\b"],
    ["#{n}", "7"],
    ["${'it\\'s }'}", "it's }"],
    ["${6/2} ${7 mod 2} ${1/0} ${null/null} ${-0} ${-0.0} ${0 * -1}", "3.0 1 Infinity 0 0 -0.0 0"],
    ["${1 + 2 * 3 - 4} ${1 + 2 += 3 + 4} ${- -n}", "3 37 7"],
    ["${big + 1} ${9223372036854775807 + 1} ${TB * PB}", "9007199254740994 -9223372036854775808 0"],
    ["${4294967297 * 4294967297} ${big - big} ${-7 % 4}", "8589934593 0 -3"],
    ["${'1' + '2'} ${ratio * '4'} ${'' + null} ${'1e2' + 1}", "3 10.0 0 101.0"],
    ["${month == 8} ${month == '8'} ${'10' < '9'} ${10 < '9'}", "true false true false"],
    ["${null <= null} ${null < absent} ${n >= null} ${0/0 == 0/0} ${'TRUE' eq true}", "true false false true true"],
    ["${empty ''} ${empty null} ${empty 0} ${empty []} ${not word}", "true true false true true"],
    ["${false and absent} ${true or absent} ${true ? 1 : nope()}", "false true 1"],
    ["${n > 3 ? n > 9 ? 'a' : 'b' : 'c'} ${true ? word : wf:id()}", "b abc"],
    ["${{'a': 1}.a} ${['x', 'y'][1]} ${['x'][5]} ${[1, null]} ${1; 2}", "1 y  [1, null] 2"],
  ])("%s", (text, expected) => expect(evaluate(text)).toBe(expected));

  test("a property wins over a constant, and a name may have accents", () => {
    expect(
      evaluate("${KB} ${MB} ${année}", {
        properties: new Map([
          ["KB", "x"],
          ["année", "y"],
        ]),
      }),
    ).toBe("x 1048576 y");
  });

  test.each([
    [1e7, "1.0E7"],
    [9999999.5, "9999999.5"],
    [0.001, "0.001"],
    [0.0001, "1.0E-4"],
    [0.1 + 0.2, "0.30000000000000004"],
    [2e23, "1.9999999999999998E23"],
    [2 ** 60, "1.15292150460684698E18"],
    [Number.MIN_VALUE, "4.9E-324"],
    [-Number.MAX_VALUE, "-1.7976931348623157E308"],
  ])("%d prints as in Java", (value, expected) => expect(formatDouble(value)).toBe(expected));

  test("a printed double reads back as itself", () => {
    fc.assert(
      fc.property(fc.double(), (value) => Object.is(Number(formatDouble(value)), value)),
      { seed: 1, numRuns: 1000 },
    );
  });

  test("whole numbers wrap at 64 bits", () => {
    const long = fc.oneof(
      fc.bigInt(-(2n ** 63n), 2n ** 63n - 1n),
      fc.maxSafeInteger().map(BigInt),
      fc.integer().map(BigInt),
    );
    const wraps = fc.property(long, long, (a, b) => {
      const expected = [a + b, a - b, a * b].map((result) => BigInt.asIntN(64, result)).join(" ");
      expect(evaluate(`\${'${a}' + '${b}'} \${'${a}' - '${b}'} \${'${a}' * '${b}'}`)).toBe(expected);
    });
    fc.assert(wraps, { seed: 1, numRuns: 500 });
  });
});

describe("errors", () => {
  test.each([
    ["a ${n", "syntax", "${", /never closed/],
    ["${}", "syntax", "${}", /empty/],
    ["${'a}", "syntax", "'", /never closed/],
    ["${'a\\d'}", "syntax", "\\d", /write two/],
    ["${n = 7}", "syntax", "=", /"=="/],
    ["${n} #{n}", "syntax", "#{", /both/],
    ["${trim(${n})}", "syntax", "${", /nested/],
    ["${trim(‘a’)}", "syntax", "‘", /straight quotes/],
    ["${word.length()}", "syntax", "length", /method call "length\(\)"/],
    ["${(x -> x)(1)}", "syntax", "->", /lambda/],
    ["${wf:id}", "syntax", ":", /wf:id\(\)/],
    ["${HOME:-/tmp}", "syntax", ":", /shell variable/],
    ["${allow.empty}", "syntax", "empty", /reserved word.*wf:conf\('allow.empty'\)/],
    ["${true ? n : trim(n)}", "syntax", "}", /Put "n" in parentheses/],
    ["${99999999999999999999}", "syntax", "99999999999999999999", /64 bits/],
    ["${1 + wrod}", "undefined-variable", "wrod", /not defined/],
    ["${ration}", "undefined-variable", "ration", /Did you mean "ratio"/],
    ["${queueName}", "undefined-variable", "queueName", /wf:conf\('queue.name'\)/],
    ["${queue.name}", "undefined-variable", "queue.name", /wf:conf\('queue.name'\)/],
    ["${name-node}", "undefined-variable", "name-node", /wf:conf\('name-node'\)/],
    ["${days-1}", "undefined-variable", "days", /-D days=/],
    ["${project.version}", "undefined-variable", "project.version", /build/],
    ["${YEAR}", "undefined-variable", "YEAR", /<uri-template>/],
    ["${false ? wf:usr() : 1}", "unknown-function", "wf:usr", /Did you mean "wf:user"/],
    ["${conf('n')}", "unknown-function", "conf", /Did you mean "wf:conf"/],
    ["${coord:nominalTime()}", "unknown-function", "coord:nominalTime", /only in the <configuration>/],
    ["${concat(n, n, n)}", "argument-count", "concat(n, n, n)", /takes 2 arguments, not 3/],
    ["${2 + 1 % 0}", "evaluation", "1 % 0", /division by zero/],
    ["${ratio > 3}", "evaluation", "ratio > 3", /3\.0/],
    ["${1 ? 2 : 3}", "evaluation", "1", /true or false/],
    ["${word.size}", "evaluation", "word.size", /not a map/],
  ])("%s", (text, kind, at, words) => {
    const found = failure(text);
    expect(found).toMatchObject({ kind, at });
    expect(`${found.message}. ${found.hint}`).toMatch(words);
  });

  test("a hyphenated property is recognised when its first word is a property too", () => {
    const properties = new Map([
      ["input", "a"],
      ["input-dir", "b"],
    ]);
    expect(failure("${input-dir}", { properties })).toMatchObject({
      at: "input-dir",
      hint: expect.stringContaining("wf:conf('input-dir')"),
    });
  });

  test("a function's failure is reported where it is called, and other exceptions pass through", () => {
    const source = new Source("coordinator.xml", "<a>x ${coord:current('1' + 1)}</a>");
    const text = Text.verbatim(source, 3, source.text.length - 4);
    const thrownBy = (current: (n: number) => never) => {
      try {
        const functions = { "coord:current": current };
        return compileTemplate(text.value).evaluate({ scope: "instance", variable: () => undefined, functions });
      } catch (thrown) {
        return thrown;
      }
    };
    const { span, message } = toDiagnostic(thrownBy((n) => fail(`no instance ${n + 1}`)) as ElError, text);
    expect([source.text.slice(span.start, span.end), message]).toEqual(["coord:current('1' + 1)", "no instance 3"]);
    const outage = new Error("down");
    expect(
      thrownBy(() => {
        throw outage;
      }),
    ).toBe(outage);
  });
});

describe("any input", () => {
  const inBraces = (content: string) => `\${${content}}`;

  test.each([
    ["parentheses", `${"(".repeat(900)}1${")".repeat(900)}`, /nested more than/],
    ["calls", `${"trim(".repeat(600)}1${")".repeat(600)}`, /nested more than/],
    ["conditions", `${"false?1:".repeat(400)}1`, /nested more than/],
    ["a long sum", `${"1+".repeat(1e6)}1`, /more than 2000 tokens/],
    ["a growing text", `${"replaceAll(".repeat(9)}word${`,'','${"x".repeat(200)}')`.repeat(9)}`, /longer than/],
  ])("%s past the limit is refused", (_, content, message) =>
    expect(failure(inBraces(content)).message).toMatch(message),
  );

  test("the tallest trees and long texts within the limits have values", () => {
    expect(evaluate(inBraces(`${"-".repeat(1998)}1`))).toBe("1");
    expect(evaluate(inBraces(`${"1+".repeat(999)}1`))).toBe("1000");
    expect(evaluate(inBraces(`${"trim(".repeat(199)}1${")".repeat(199)}`))).toBe("1");
    expect(evaluate("${n}".repeat(20_000))).toHaveLength(20_000);
  });

  test("gives a value or an ElError that points into the text", () => {
    const words =
      "${ #{ } { ( ) [ ] . , : ? ; ' \" \\ + - * / % += == < ! = empty and null n word big 1 0 .5 1e3 'a' '[' wf conf concat replaceAll toJsonStr constructor";
    const soup = fc
      .array(fc.constantFrom(" ", ...words.split(" ")), { maxLength: 8 })
      .map((parts) => inBraces(parts.join("")));
    const answers = fc.property(
      fc.oneof(soup, soup, fc.string({ unit: "binary" }).map(inBraces), fc.string()),
      (text) => {
        try {
          return typeof evaluate(text) === "string";
        } catch (thrown) {
          return (
            thrown instanceof ElError && thrown.start >= 0 && thrown.start < thrown.end && thrown.end <= text.length
          );
        }
      },
    );
    fc.assert(answers, { seed: 1, numRuns: 5000 });
  });
});
