import { javaTrim } from "../diagnostics/text.ts";
import type { ActionElement } from "./attempt.ts";

export function elementsOf(element: ActionElement, name: string): ActionElement[] {
  return element.children.filter((child) => child.name === name);
}

/** The trimmed text of each child of that name. */
export function fieldsOf(element: ActionElement, name: string): string[] {
  return elementsOf(element, name).map((child) => javaTrim(child.text));
}

/** Empty when there is no such child. */
export function fieldOf(element: ActionElement, name: string): string {
  return fieldsOf(element, name)[0] ?? "";
}

/** The items of children that each hold a list with commas. */
export function itemsOf(element: ActionElement, name: string): string[] {
  return fieldsOf(element, name).flatMap((list) => list.split(",").map(javaTrim).filter(Boolean));
}
