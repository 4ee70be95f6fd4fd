import fc from "fast-check";
import { expect, test } from "vitest";
import { ElError } from "../../src/el/error.ts";
import { replaceAll } from "../../src/el/java-regex.ts";

test.each([
  ["/a/b,/a/c", "/a/(\\w)", "$1$1", "bb,cc"],
  ["2026-01", "(?<year>\\d+)-(\\d+)", "$2/${year}$20", "01/2026010"],
  ["abc", "b", "\\$&$0", "a$&bc"],
  ["abc", "x", "$9", "abc"],
  ["aB Ab éÉ", "a(?i)b|é", "_", "_ Ab _É"],
  ["éÉ", "(?iu)é", "_", "__"],
  ["a1-é", "\\p{Alpha}|\\p{Punct}", "", "1é"],
  ["aÉя", "\\p{Lu}|\\p{IsCyrillic}", "", "a"],
  ["abc]1", "[]a-c&&[^b]]", "_", "_b__1"],
  ["a.*b", "\\Q.*\\E", "_", "a_b"],
  ["a\n", "$", "!", "a!\n!"],
  ["a\r\nb\n", "(?m)^", ">", ">a\r\n>b\n"],
  ["a\nb", "(?s)a.b", "_", "_"],
  ["a\u00a0b c", "\\s", "_", "a\u00a0b_c"],
  ["aaa", "a*+a", "_", "aaa"],
  ["abc", "(?>a|ab)(c)|(b)", "[$2]", "a[b]c"],
  ["aab", "(a)\\1", "_", "_b"],
  ["ab", "(?x) a b # both", "_", "_"],
  ["ABC", "\\x41\\u0042\\0103", "_", "_"],
])("%j with %s replaced by %s", (text, pattern, replacement, expected) => {
  expect(replaceAll(text, pattern, replacement)).toBe(expected);
});

test.each(["[", "(a", "a)", "*a", "a{2,1}", "[z-a]", "\\y", "a\\", "(?z)", "(?<n>a)(?<n>b)"])(
  "%s is invalid",
  (pattern) => {
    expect(() => replaceAll("a", pattern, "")).toThrow(/bad regular expression/);
  },
);

test.each(["\\G", "(?U)a", "\\p{InGreek}", "(a)?\\1", "(?i)(a)\\1", "[^a[b]]", "(|a)*", "a".repeat(1001)])(
  "pattern %# has no equivalent and is refused",
  (pattern) => expect(() => replaceAll("a", pattern, "")).toThrow(/not supported/),
);

test.each([
  ["a", "$"],
  ["a", "\\"],
  ["a", "$1"],
  ["a", "${n}"],
  ["(?:(a)|b)+", "$1"],
])("%s cannot be replaced by %s", (pattern, replacement) => {
  expect(() => replaceAll("ab", pattern, replacement)).toThrow(/bad replacement/);
});

test("the deepest nesting that fits the limit gives an answer", () => {
  expect(replaceAll("a", `${"(".repeat(499)}a${")".repeat(499)}`, "$499$1")).toBe("aa");
  expect(() => replaceAll("a", "(".repeat(1000), "")).toThrow(/never closed/);
});

test("any pattern gives a value or an ElError", () => {
  const pattern = fc.string({ unit: fc.constantFrom(..."ab1pkQEx[]^-&(){}?*+|\\,:<>=!$."), maxLength: 10 });
  const answers = fc.property(pattern, (source) => {
    try {
      return typeof replaceAll("ab1-", source, "$0") === "string";
    } catch (thrown) {
      return thrown instanceof ElError;
    }
  });
  fc.assert(answers, { seed: 1, numRuns: 3000 });
});
