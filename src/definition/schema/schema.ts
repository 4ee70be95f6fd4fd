import { ContentModel } from "./content-model.ts";
import { type AttributeRule, readNotation } from "./notation.ts";
import { COMMON_RULES, FAMILIES, type Family } from "./table.ts";
import type { ValueType } from "./values.ts";

export interface ElementRule {
  readonly name: string;
  readonly schema: Schema;
  readonly attributes: readonly AttributeRule[];
  /** Absent when the element holds elements, or nothing. */
  readonly value?: ValueType;
  readonly content: ContentModel;
}

/** One version of one family. Rules are compiled when first used, since a file needs few of them. */
export class Schema {
  readonly namespace: string;
  private readonly rules = new Map<string, ElementRule>();

  constructor(
    readonly family: Family,
    readonly version: string,
  ) {
    this.namespace = `uri:oozie:${family.name}:${version}`;
  }

  rule(name: string): ElementRule {
    return this.rules.get(name) ?? this.compile(name, this.family.rules[name] ?? COMMON_RULES[name] ?? "#text");
  }

  declares(element: string): boolean {
    return (this.rules.get("") ?? this.compile("", this.family.roots)).content.children.has(element);
  }

  private compile(name: string, notation: string): ElementRule {
    const { attributes, value, content } = readNotation(notation, this.version);
    const rule = { name, schema: this, attributes, value, content: new ContentModel(content) };
    this.rules.set(name, rule);
    return rule;
  }
}

const SCHEMAS = FAMILIES.flatMap((family) => family.versions.map((version) => new Schema(family, version)));
const BY_NAMESPACE = new Map(SCHEMAS.map((schema) => [schema.namespace, schema]));

export function schemaAt(namespace: string): Schema | undefined {
  return BY_NAMESPACE.get(namespace);
}

export function versionsOf(family: Family): Schema[] {
  return SCHEMAS.filter((schema) => schema.family === family);
}

export function usualRoot({ roots }: Family): string {
  return roots.split(" ")[0] as string;
}

/** The versions in which the same rule passes `test`, such as "workflow 0.4 or later". */
export function versionsWhere({ name, schema }: ElementRule, test: (rule: ElementRule) => boolean): string | undefined {
  const all = versionsOf(schema.family);
  const passing = all.filter((other) => test(other.rule(name))).map(({ version }) => version);
  const [first, last] = [passing[0], passing.at(-1)];
  if (first === undefined) return undefined;
  const end = first === last ? "" : last === all.at(-1)?.version ? " or later" : ` to ${last}`;
  return `${schema.family.name} ${first}${end}`;
}
