/** "a, b or c" */
export function listed(items: readonly string[], conjunction: "and" | "or"): string {
  return items.length < 2 ? items.join("") : `${items.slice(0, -1).join(", ")} ${conjunction} ${items.at(-1)}`;
}

/** A child of a rule, as a message names it. */
export function tag(name: string): string {
  if (name === "~action") return "an action with its own xmlns (such as <shell>)";
  return name.startsWith("~") ? "<sla:info>" : `<${name}>`;
}
