import { expect, it } from "vitest";
import { Site } from "../../src/config/site.ts";
import { resolveBundle } from "../../src/schedule/bundle.ts";
import { configuration, outline, parse } from "./support.ts";

const coordinator = (attributes, values = {}) =>
  `<coordinator ${attributes}><app-path>\${root}/c</app-path>${configuration(values)}</coordinator>`;
const kickOff = (time) => `<controls><kick-off-time>${time}</kick-off-time></controls>`;

function resolve(body) {
  const bundle = parse(
    `<bundle-app xmlns="uri:oozie:bundle:0.2" name="of-\${team}">${body}</bundle-app>`,
    "bundle.xml",
  );
  const properties = { "user.name": "etl", root: "/apps", team: "ads", "is.vital": "TRUE" };
  return resolveBundle(bundle, new Map(Object.entries(properties)), new Site());
}

it("gives each coordinator the bundle's properties under its own", () => {
  const { resolved } = resolve(
    kickOff("2021-01-01T00:00Z") +
      coordinator(`name="one" critical="\${bundle:conf('is.vital')}"`, { team: "search", from: "${team}", root: "" }) +
      coordinator('name="two" enabled="no"'),
  );
  expect(resolved).toMatchObject({
    name: "of-ads",
    kickOffTime: Date.UTC(2021, 0, 1),
    coordinators: [
      { name: "one", critical: true, enabled: true, appPath: "/apps/c" },
      { name: "two", critical: false, enabled: false },
    ],
  });
  expect(Object.fromEntries(resolved.coordinators[0].properties)).toMatchObject({
    team: "search",
    from: "ads",
    root: "/apps",
    "oozie.coord.application.path": "/apps/c",
  });
});

it("finds every mistake in one pass", () => {
  const { resolved, diagnostics } = resolve(
    kickOff("noon") +
      coordinator('name="ads"', { x: "${missing}" }) +
      coordinator('name="${team}"', { "user.name": "root" }),
  );
  expect(resolved).toBeUndefined();
  expect(outline(diagnostics)).toEqual([
    "invalid-date E1310 noon",
    "undefined-variable E1310 missing",
    "disallowed-property E1303 root",
    "invalid-bundle E1310 ${team}",
  ]);
});

it("refuses a bundle with nothing to run", () => {
  expect(outline(resolve(coordinator('name="one" enabled="false"')).diagnostics)).toEqual([
    "invalid-bundle E1318 bundle-app",
  ]);
});
