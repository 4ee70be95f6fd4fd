import { Chalk } from "chalk";
import { expect, test } from "vitest";
import { ganttPage as pageIn } from "../../src/cli/views/gantt.ts";
import { simulationText } from "../../src/cli/views/simulation.ts";
import { UTC } from "../../src/time/zone.ts";
import { minute, punctual, run, simulationOf } from "../simulation/made-up.ts";

const ganttPage = (simulation) => pageIn(simulation, UTC);
const text = (simulation, width = 80) =>
  simulationText(simulation, { colour: new Chalk({ level: 0 }), width, zone: UTC });
const timedOut = (index, reason) => [run("TIMEDOUT", index * 60, undefined, undefined, index * 60 + 30, reason)];
const oneBadHour = simulationOf(
  Array.from({ length: 100 }, (_, index) => (index === 49 ? timedOut(index, "no flag") : punctual(index))),
);

test("actions that fared alike share a row, and the odd one keeps its reason", () => {
  expect(text(oneBadHour)).toMatch(/^@1-49 .*SUCCEEDED.*\n@50 .*TIMEDOUT.*30 min.*\n {2}no flag\n@51-100 /m);
});

test("bars use the room that the terminal has, and no more", () => {
  const widest = (width) =>
    Math.max(
      ...text(oneBadHour, width)
        .split("\n")
        .map((line) => line.length),
    );
  expect(widest(80)).toBeLessThanOrEqual(80);
  expect(widest(160)).toBe(160);
});

test("a simulation with no actions says so", () => {
  expect(text(simulationOf([]))).toContain("no actions");
  expect(ganttPage(simulationOf([]))).not.toContain("NaN");
});

test("the chart puts each phase at its share of the time", () => {
  const page = ganttPage(simulationOf([[run("SUCCEEDED", 0, 50, 75, 100)]]));
  expect(page).toContain('<i class="data" style="left:0%;width:50%">');
  expect(page).toContain('<i class="turn" style="left:50%;width:25%">');
  expect(page).toContain('<i class="running" style="left:75%;width:25%">');
});

test("names and reasons stay text", () => {
  const markup = `"><script>alert(1)</script>\u001b[31m`;
  const simulation = simulationOf([timedOut(0, markup)], {
    name: markup,
    incidents: [{ kind: "command", time: minute(1), text: markup }],
    expectations: [{ text: markup, met: false, instead: markup }],
  });
  simulation.coordinators[0].name = markup;
  const page = ganttPage(simulation);
  expect(page).not.toContain("<script");
  expect(page).toContain('title="&quot;&gt;&lt;script&gt;');
  expect(text(simulation)).not.toContain("\u001b");
});

test("the coordinators of a bundle share their columns and one legend", () => {
  const simulation = simulationOf([punctual(0)]);
  simulation.coordinators.push(...simulationOf([timedOut(0)]).coordinators);
  const printed = text(simulation, 120);
  const bars = printed.split("\n").filter((line) => line.includes("|"));
  expect(bars.map((line) => line.indexOf("|"))).toEqual([bars[0].indexOf("|"), bars[0].indexOf("|")]);
  expect(printed.match(/# runs/g)).toHaveLength(1);
  expect(printed).toMatch(/^actions +1 SUCCEEDED, 1 TIMEDOUT$/m);
});

test("an ignored action shows how its run went, and that it was ignored", () => {
  const simulation = simulationOf([timedOut(0)]);
  simulation.coordinators[0].actions[0].status = "IGNORED";
  expect(text(simulation)).toMatch(/TIMEDOUT.*\n {2}then IGNORED/);
});
