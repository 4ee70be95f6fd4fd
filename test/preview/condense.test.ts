import { expect, test } from "vitest";
import { condense } from "../../src/preview/condense.ts";

test.each([
  [[], ""],
  [["hdfs://nn/a"], "hdfs://nn/a"],
  [["/c/02/_SUCCESS", "/c/01/_SUCCESS"], "/c/{02, 01}/_SUCCESS (2)"],
  [["/c/02/00", "/c/01/12", "/c/01/00"], "/c/{02/00 .. 01/00} (3)"],
])("%j", (uris, line) => {
  expect(condense(uris)).toBe(line);
});
