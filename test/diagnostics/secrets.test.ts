import { expect, test } from "vitest";
import { MASK, Masker } from "../../src/diagnostics/secrets.ts";

test("a switch with a secret's name does not blot out other switches", () => {
  const masker = new Masker(Object.entries({ ask_password: "true", db_password: "hunter22" }));
  expect(masker.text("--overwrite true --password hunter22")).toBe(`--overwrite true --password ${MASK}`);
  expect(masker.property("ask_password", "true")).toBe(MASK);
});
