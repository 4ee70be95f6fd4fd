import { javaTrim } from "../diagnostics/text.ts";

/** An action's XML with its expressions evaluated and `<global>` merged in. Plain data, stored with the node. */
export interface ActionElement {
  readonly name: string;
  readonly attributes: Readonly<Record<string, string>>;
  /** The attributes that held an expression, as they were written, so that a message can name the variable. */
  readonly written?: Readonly<Record<string, string>>;
  /** Not trimmed. */
  readonly text: string;
  readonly children: readonly ActionElement[];
}

export function configurationOf(action: ActionElement): [string, string][] {
  const properties = action.children.find(({ name }) => name === "configuration")?.children ?? [];
  return properties.map(({ children: [name, value] }) => [javaTrim(name?.text ?? ""), javaTrim(value?.text ?? "")]);
}
