// What each of Oozie's schemas allows, for all its versions at once. notation.ts reads these rules:
//
//   a b  (a | b)  a? a* a+    child elements: in order, one of, and how often
//   a:rule                    the rule for that child; without one it is the rule named "a", or else plain text
//   @a  @a?  @a:type          a required, an optional and a typed attribute
//   #text  #unsigned          the element holds a value and no elements
//   ~action  ~sla-0.1  ~sla   an element of another schema: any, SLA 0.1, or either SLA version
//   x[0.4..]  x[..0.3]  x[>0.3]  x[0.5]    only in those versions

export interface Family {
  /** As it stands in the namespace, `uri:oozie:<name>:<version>`. */
  readonly name: string;
  /** Oldest first. */
  readonly versions: readonly string[];
  /** The elements that may start a document or fill another schema's slot. The first is the usual one. */
  readonly roots: string;
  readonly rules: Readonly<Record<string, string>>;
}

export const COMMON_RULES: Family["rules"] = {
  parameters: "property:parameter+",
  parameter: "name value? description?",
  configuration: "property+",
  property: "name value description?",
  prepare: "delete* mkdir*",
  delete: "@path",
  mkdir: "@path",
  launcher: "(memory.mb:count | vcores:count | java-opts | env | queue | sharelib | view-acl | modify-acl)*",
  count: "#unsigned",
  flag: "",
};

/** The two addresses are required up to the version given, and optional after it. */
const cluster = (requiredUpTo: string): string =>
  `(job-tracker name-node)[..${requiredUpTo}] ((job-tracker | resource-manager[1.0])? name-node?)[>${requiredUpTo}]`;

/** One `<job-xml>` is allowed up to the version given, and any number after it. */
const settings = (singleUpTo: string): string =>
  `launcher?[1.0] job-xml?[..${singleUpTo}] job-xml*[>${singleUpTo}] configuration?`;

const NEVER = "0";
const FILES = "file* archive*";
const CAPTURE = "capture-output:flag?";
const SLA = "(~sla-0.1[..0.4.5] | ~sla[0.5..])?[0.2..]";
const LOGIC = "(and:logic | or:logic | combine | data-in:operand)*";
const LOGIC_ATTRIBUTES = "@name? @min? @wait?";

const WORKFLOW: Family = {
  name: "workflow",
  versions: ["0.1", "0.2", "0.2.5", "0.3", "0.4", "0.4.5", "0.5", "1.0"],
  roots: "workflow-app map-reduce pig ssh[0.1] sub-workflow fs java kill switch",
  rules: {
    "workflow-app": `@name parameters?[0.4..] global?[0.4..] credentials?[0.2.5..]
      start (decision | fork | join | kill | action)* end ${SLA}`,
    global: `${cluster(NEVER)} ${settings(NEVER)}`,
    credentials: "credential*",
    credential: "@name @type property*",
    start: "@to:node-name",
    end: "@name:node-name",
    kill: "@name:node-name message",
    decision: "@name:node-name switch",
    switch: "case+ default",
    case: "@to:node-name #text",
    default: "@to:node-name",
    fork: "@name:node-name path path+",
    path: "@start:node-name",
    join: "@name:node-name @to:node-name",
    action: `@name:node-name @cred?[0.2.5..] @retry-max?[0.3..] @retry-interval?[0.3..] @retry-policy?[0.5..]
      (map-reduce | pig | ssh[0.1] | sub-workflow | fs | http[0.1] | email[0.1] | java | ~action)
      ok:transition error:transition ${SLA}`,
    transition: "@to:node-name",
    "map-reduce": `${cluster("0.3")} prepare? (streaming | pipes)? ${settings("0.3")} config-class?[0.5..] ${FILES}`,
    streaming: "mapper? reducer? record-reader? record-reader-mapping* env*",
    pipes: "map? reduce? inputformat? partitioner? writer? program?",
    pig: `${cluster("0.3")} prepare? ${settings("0.3")} script param* argument*[0.2..] ${FILES}`,
    java: `${cluster("0.3")} prepare? ${settings("0.3")} main-class (java-opts | java-opt+[0.4..])? arg*
      ${FILES} ${CAPTURE}`,
    "sub-workflow": "app-path propagate-configuration:flag? configuration?",
    fs: `(name-node? job-xml* configuration?)[0.4..]
      (delete | mkdir | move | chmod | touchz[0.4..] | chgrp[0.4.5..] | setrep[0.5])*`,
    delete: "@path @skip-trash:boolean?[0.5]",
    move: "@source @target",
    chmod: "@path @permissions @dir-files? recursive:flag?[0.4..]",
    chgrp: "@path @group @dir-files? recursive:flag?",
    touchz: "@path",
    setrep: "@path @replication-factor:short",
    ssh: `host command args* ${CAPTURE}`,
    email: "to subject message?",
    http: "http-url post? (wait:flag | continue:flag) capture-output:flag",
    post: "@content-type #text",
  },
};

const COORDINATOR: Family = {
  name: "coordinator",
  versions: ["0.1", "0.2", "0.3", "0.4", "0.5"],
  roots: "coordinator-app datasets",
  rules: {
    "coordinator-app": `@name @frequency @start @end @timezone
      parameters?[0.4..] controls? datasets? input-events? input-logic?[0.5] output-events? action`,
    controls: "timeout? concurrency? execution? throttle?[0.2..]",
    datasets: "include* (dataset | async-dataset)*",
    dataset: "@name:name @frequency @initial-instance @timezone uri-template done-flag?",
    "async-dataset": "@name:name @sequence-type @initial-version uri-template",
    "input-events": "(data-in+ | (and:logic | or:logic)?[0.5])",
    "data-in": "@name:name @dataset (instance+ | (start-instance end-instance))",
    "input-logic": LOGIC,
    logic: `${LOGIC_ATTRIBUTES} ${LOGIC}`,
    combine: `${LOGIC_ATTRIBUTES} (data-in:operand data-in:operand+)?`,
    operand: `${LOGIC_ATTRIBUTES} @dataset`,
    "output-events": "data-out+",
    "data-out": "@name:name @dataset @nocleanup:boolean?[0.4..] instance",
    action: "workflow (~sla-0.1[..0.3] | ~sla[0.4..])?",
    workflow: "app-path configuration?",
  },
};

const BUNDLE: Family = {
  name: "bundle",
  versions: ["0.1", "0.2"],
  roots: "bundle-app",
  rules: {
    "bundle-app": "@name parameters?[0.2] controls? coordinator+",
    controls: "kick-off-time?",
    coordinator: "@name:name[0.1] @name[0.2] @critical? @enabled?[0.2] app-path configuration?",
  },
};

export const SLA_FAMILY: Family = {
  name: "sla",
  versions: ["0.1", "0.2"],
  roots: "info",
  rules: {
    info: `(app-name nominal-time should-start should-end parent-client-id? parent-sla-id? notification-msg?
        alert-contact dev-contact qa-contact se-contact alert-frequency? alert-percentage?)[0.1]
      (nominal-time should-start? should-end max-duration? alert-events? alert-contact? notification-msg?)[0.2]
      upstream-apps?`,
  },
};

function action(element: string, versions: string, rule: string): Family {
  return { name: `${element}-action`, versions: versions.split(" "), roots: element, rules: { [element]: rule } };
}

export const ACTION_FAMILIES: readonly Family[] = [
  action(
    "shell",
    "0.1 0.2 0.3 1.0",
    `${cluster("0.2")} prepare? ${settings("0.1")} exec argument* env-var* ${FILES} ${CAPTURE}`,
  ),
  action("email", "0.1 0.2", "to cc? bcc?[0.2] subject body (content_type? attachment?)[0.2]"),
  action(
    "hive",
    "0.2 0.3 0.4 0.5 0.6 1.0",
    `${cluster("0.3")} prepare? ${settings("0.2")} (script | query[0.6..]) param* argument*[0.5..] ${FILES}`,
  ),
  action(
    "hive2",
    "0.1 0.2 1.0",
    `${cluster(NEVER)} prepare? ${settings(NEVER)} jdbc-url password? (script | query[0.2..]) param* argument* ${FILES}`,
  ),
  action(
    "spark",
    "0.1 0.2 1.0",
    `${cluster("0.1")} prepare? ${settings(NEVER)} master mode? name class? jar spark-opts? arg* (${FILES})[0.2..]`,
  ),
  action("sqoop", "0.2 0.3 0.4 1.0", `${cluster("0.3")} prepare? ${settings("0.2")} (command | arg+) ${FILES}`),
  action("distcp", "0.1 0.2 1.0", `${cluster("0.1")} prepare? launcher?[1.0] configuration? java-opts? arg*`),
  action("ssh", "0.1 0.2", `host command (args* | arg*[0.2]) ${CAPTURE}`),
  action("git", "1.0", "resource-manager? name-node prepare? git-uri branch? key-path? destination-uri configuration?"),
];

/** What can be declared in a workflow's `~action` slot. */
export const WORKFLOW_FAMILIES: readonly Family[] = [...ACTION_FAMILIES, WORKFLOW, SLA_FAMILY];
export const APPLICATION_FAMILIES: readonly Family[] = [WORKFLOW, COORDINATOR, BUNDLE];
export const FAMILIES: readonly Family[] = [...APPLICATION_FAMILIES, SLA_FAMILY, ...ACTION_FAMILIES];

/** No XSD covers a file named by `<include>`. This is what Oozie reads from one, and there the order is free. */
export const INCLUDE_FILE: Family = {
  name: "datasets",
  versions: ["0"],
  roots: "datasets",
  rules: {
    ...COORDINATOR.rules,
    datasets: "(include | dataset | async-dataset)*",
    dataset: "@name @frequency @initial-instance @timezone ((uri-template done-flag?) | (done-flag uri-template))",
  },
};
