// The pieces that the examples of the lint rules are made of.
import { type CoordinatorParts, coordinator, dataset, type Example } from "./rule.ts";

export const HOURLY = { frequency: "${coord:hours(1)}" };

export function current(n: number): string {
  return `<instance>\${coord:current(${n})}</instance>`;
}

export function currentRange(first: number | string, last: number | string): string {
  return `<start-instance>\${coord:current(${first})}</start-instance>\n<end-instance>\${coord:current(${last})}</end-instance>`;
}

export function event(tag: "data-in" | "data-out", source: string, instances: string): string {
  const name = tag === "data-in" ? "input" : "output";
  return `<${tag} name="${name}" dataset="${source}">\n${instances.replace(/^/gm, "  ")}\n</${tag}>`;
}

/** A coordinator that reads "clicks", which is daily unless `datasets` says otherwise. */
export function reader(instances: string, parts: CoordinatorParts = {}, name?: string): Example {
  return coordinator({ datasets: dataset("clicks"), inputs: event("data-in", "clicks", instances), ...parts }, name);
}

/** A coordinator that writes the daily "totals". */
export function writer(parts: CoordinatorParts = {}): Example {
  return coordinator({ datasets: dataset("totals"), outputs: event("data-out", "totals", current(0)), ...parts });
}

export function property(name: string, value: string): string {
  return `<property>\n  <name>${name}</name>\n  <value>${value}</value>\n</property>`;
}

export function shell(...children: string[]): string {
  const cluster = ["<resource-manager>rm:8032</resource-manager>", "<name-node>hdfs://nn</name-node>"];
  return launched("shell", [...cluster, ...children]);
}

export function launched(type: string, children: readonly string[]): string {
  return `<${type} xmlns="uri:oozie:${type}-action:1.0">\n${children.join("\n").replace(/^/gm, "  ")}\n</${type}>`;
}
