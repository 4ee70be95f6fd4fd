// Says what is wrong with children that are each allowed, but not in this order or number.
import type { Diagnostic } from "../../diagnostics/diagnostic.ts";
import type { XmlElement } from "../../xml/element.ts";
import type { Findings } from "./attributes.ts";
import type { Particle } from "./notation.ts";
import { type Edit, repair } from "./repair.ts";
import { type ElementRule, versionsWhere } from "./schema.ts";
import { schemaError } from "./values.ts";
import { listed, tag } from "./wording.ts";

type Names = readonly (string | undefined)[];
type Insertion = Extract<Edit, { kind: "insert" }>;

/** `names` has the rule's name for each child, or undefined for one that the rule does not know. */
export function checkOrder(parent: XmlElement, rule: ElementRule, names: Names, findings: Findings): void {
  const edits = repair(rule.content, names);
  const removed = new Set(edits.flatMap(({ kind, index }) => (kind === "remove" ? index : [])));
  const kept = names.map((name, index) => (removed.has(index) ? undefined : name));
  const versions = versionsWhere(rule, ({ content }) => content.accepts(names.map((name) => name ?? "")));
  const orVersion = versions ? ` Or use ${versions}, where this is allowed.` : "";

  // One finding for each name is enough to say where all of that name go.
  const misplaced = new Set<string>();
  for (const index of removed) {
    const name = names[index] as string;
    if (misplaced.has(name)) continue;
    misplaced.add(name);
    const { span, message, hint } = outOfPlace(parent, rule, kept, index, name);
    findings.wrong(schemaError(span, message, hint + orVersion));
  }
  const lacking = new Set<string>();
  for (const edit of edits) {
    if (edit.kind === "remove" || lacking.has(edit.name)) continue;
    // Moving a child fills the gap that it, or an alternative to it, leaves.
    if (
      [...misplaced].some(
        (name) => name === edit.name || (edit.after.next.has(name) && rule.content.excludes(name, edit.name)),
      )
    )
      continue;
    lacking.add(edit.name);
    const { span, message, hint } = absent(parent, rule, kept, edit, edits);
    findings.missing(schemaError(span, message, hint + orVersion));
  }
}

type Complaint = Required<Pick<Diagnostic, "span" | "message" | "hint">>;

function outOfPlace(parent: XmlElement, { content }: ElementRule, kept: Names, index: number, name: string): Complaint {
  const { span, name: written } = parent.children[index] as XmlElement;
  const others = [...new Set(kept)].filter((other) => other !== undefined);
  const rival = others.find((other) => content.excludes(other, name));
  const own = `<${written}>`;
  const shown = (other: string): string => `<${parent.children[kept.indexOf(other)]?.name}>`;
  if (rival === name) {
    const what = shown(rival) === own ? `one ${own}` : `one of ${shown(rival)} and ${own}`;
    return { span, message: `<${parent.name}> allows only ${what}`, hint: "Remove this one, or merge the two." };
  }
  if (rival) {
    return { span, message: `<${parent.name}> cannot have both ${shown(rival)} and ${own}`, hint: "Keep one of them." };
  }
  const before = others.find((other) => kept.indexOf(other) < index && !content.allowsOrder(other, name));
  const after = others.findLast((other) => kept.lastIndexOf(other) > index && !content.allowsOrder(name, other));
  const message = `${own} is out of order in <${parent.name}>`;
  const hint = `The order is ${describe(content.particle)}.`;
  if (before) return { span, message: `${message}: move ${own} before ${shown(before)}`, hint };
  if (after) return { span, message: `${message}: move ${own} after ${shown(after)}`, hint };
  return { span, message, hint };
}

function describe(particle: Particle): string {
  if ("child" in particle) return tag(particle.child.name);
  const parts = new Set(particle.parts.map(describe).filter(Boolean));
  return [...parts].join(particle.choice ? " or " : ", then ");
}

function absent(parent: XmlElement, rule: ElementRule, kept: Names, edit: Insertion, edits: Edit[]): Complaint {
  const { index, name, after } = edit;
  const repaired = (instead: string): string[] => {
    const insertions = edits.filter((other) => other.kind === "insert");
    const names = [...kept];
    for (const other of insertions.toReversed()) names.splice(other.index, 0, other === edit ? instead : other.name);
    return names.filter((one) => one !== undefined);
  };
  const others = [...after.next.keys()].filter((other) => other !== name && rule.content.accepts(repaired(other)));
  const wanted = listed([name, ...others].map(tag), "or");
  const following = parent.children[index];
  return {
    span: parent.span,
    message: `<${parent.name}> lacks ${kept.includes(name) ? "a second " : ""}${wanted}`,
    hint: following ? `Add it before <${following.name}>.` : `Add it before </${parent.name}>.`,
  };
}
