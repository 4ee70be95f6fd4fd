/** What an action of one type takes from `<global>` and the site's defaults when it does not say so itself. */
export interface ActionType {
  readonly nameNode: Inheritance;
  readonly resourceManager: Inheritance;
  /** Whether `<job-xml>`, `<configuration>` and `<launcher>` are merged in. */
  readonly configuration: boolean;
  /** Whether `config-default.xml` lies beneath its configuration. */
  readonly configDefault: boolean;
}

/** Both "required" and "optional" are inherited. Apache Oozie refuses a workflow that leaves a required one unset. */
export type Inheritance = "required" | "optional" | "unused";

/** The two names of one element, the newer first. */
export const RESOURCE_MANAGER = ["resource-manager", "job-tracker"] as const;

const LAUNCHED: ActionType = {
  nameNode: "required",
  resourceManager: "required",
  configuration: true,
  configDefault: true,
};
const SELF_CONTAINED: ActionType = {
  nameNode: "unused",
  resourceManager: "unused",
  configuration: false,
  configDefault: false,
};

/** Every type that Apache Oozie has an executor for, by the name of its element. */
export const ACTION_TYPES: ReadonlyMap<string, ActionType> = new Map([
  ...["distcp", "git", "hive", "hive2", "java", "map-reduce", "pig", "shell", "spark", "sqoop"].map(
    (name): [string, ActionType] => [name, LAUNCHED],
  ),
  ["fs", { ...LAUNCHED, nameNode: "optional", resourceManager: "unused" }],
  ["sub-workflow", { nameNode: "optional", resourceManager: "optional", configuration: true, configDefault: false }],
  ["email", SELF_CONTAINED],
  ["ssh", SELF_CONTAINED],
]);
