import { expect, test } from "vitest";
import { action, BUNDLE, COORDINATOR, parse, underCaret, workflow } from "./support.ts";

const XSI = 'xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xmlns:xs="http://www.w3.org/2001/XMLSchema"';
const body = (xml, version = "1.0") => workflow(action("a", "end", "fail", xml), { version });
const shell = (xml, version = "1.0") => body(`<shell xmlns="uri:oozie:shell-action:${version}">${xml}</shell>`);
const java = (xml, version) => body(`<java>${xml}<main-class>M</main-class></java>`, version);
const plain = body("<fs/>");

test.each([
  ["padded numbers", java("<launcher><vcores> +2 </vcores><queue/><vcores>-0</vcores></launcher>")],
  [
    "a built-in action of another version",
    body('<fs xmlns="uri:oozie:workflow:0.5"><setrep path="p" replication-factor="2"/></fs>'),
  ],
  ["prefixes", body('<s:shell xmlns:s="uri:oozie:shell-action:0.3"><s:exec>x</s:exec></s:shell>')],
  ["xsi attributes", shell(`<exec ${XSI} xsi:type="xs:string" xsi:schemaLocation="uri:a a.xsd">x</exec>`)],
  ["a comment in an empty element", shell("<exec>x</exec><capture-output><!-- c --></capture-output>")],
  ["a long name", plain.replaceAll('"a"', `"_${"a".repeat(300)}"`)],
])("accepts %s", (_, xml) => {
  expect(parse(xml).diagnostics).toEqual([]);
});

test.each([
  ["move <file> before <archive>", "file", shell("<exec>x</exec><archive/><file/>")],
  ["move <kill> before <end>", "kill", plain.replace(/(<kill.*kill>)(<end[^>]*>)/, "$2$1")],
  ["<resource-manager> needs workflow 1.0", "resource-manager", java("<resource-manager/><name-node/>", "0.3")],
  [
    '"retry-policy" needs workflow 0.5 or later',
    "retry-policy",
    body("<fs/>", "0.4").replace('name="a"', '$& retry-policy="x"'),
  ],
  ['Add xmlns="uri:oozie:shell-action:1.0"', "shell", body("<shell><exec>x</exec></shell>")],
  ['Add xmlns="uri:oozie:workflow:1.0"', "workflow-app", plain.replace(/ xmlns="[^"]*"/, "")],
  ["versions are 0.1, 0.2, 0.3 and 1.0", "uri:oozie:shell-action:0.4", shell("<exec>x</exec>", "0.4")],
  ["Did you mean <exec>?", "execs", shell("<execs>x</execs>")],
  ["Did you mean <argument>?", "arg", shell("<exec>x</exec><arg>1</arg>")],
  ['Did you mean "path"?', "paths", body('<fs><mkdir paths="p"/></fs>')],
  ["Put it inside <prepare>", "delete", shell('<delete path="p"/><exec>x</exec>')],
  ["lacks <script> or <query>", "hive", body('<hive xmlns="uri:oozie:hive-action:0.6"/>')],
  ["lacks a second <path>", "fork", workflow('<fork name="a"><path start="end"/></fork>')],
  ["lacks <end-instance>", "data-in", COORDINATOR.replace("<end-instance>e</end-instance>", "")],
  [
    "cannot have both <command> and <arg>",
    "arg",
    body('<sqoop xmlns="uri:oozie:sqoop-action:0.4"><command/><arg/></sqoop>'),
  ],
  [
    "Or use shell-action 0.2 or later",
    "job-xml",
    shell("<job-tracker/><name-node/><job-xml/><job-xml/><exec/>", "0.1"),
  ],
  ["is in no namespace", "exec", shell('<exec xmlns="">x</exec>')],
  ["has white space", "capture-output", shell("<exec/><capture-output> </capture-output>")],
  ['has the text "-->"', "-->", shell("<exec/> --> ")],
  ["before expressions are evaluated", "${n}", java("<launcher><vcores>${n}</vcores></launcher>")],
  ["is not a valid value", "_d", COORDINATOR.replace('name="d"', 'name="_d"')],
  ['"xsi:nil"', "xsi:nil", shell(`<exec ${XSI} xsi:nil="false"/>`)],
  ["Did you mean <bundle-app>?", "bundle-ap", BUNDLE.replaceAll("bundle-app", "bundle-ap")],
])("says once: %s", (words, caret, xml) => {
  const { diagnostics } = parse(xml);
  expect(diagnostics).toMatchObject([{ rule: "schema", oozieCode: "E0701", severity: "error" }]);
  expect(`${diagnostics[0].message}. ${diagnostics[0].hint}`).toContain(words);
  expect(underCaret(diagnostics[0])).toBe(caret);
});

test("a body after its transitions is one mistake", () => {
  const { diagnostics } = parse(workflow('<action name="a"><ok to="end"/><fs/><error to="end"/></action>'));
  expect(diagnostics.map(({ message }) => message)).toEqual([expect.stringContaining("move <fs> before <ok>")]);
});

test("goes on after an error, in the order of the file", () => {
  const xml = body('<shell><exec id="1">x</exec><archive/><file/></shell>').replace("<message>failed</message>", "");
  expect(parse(xml).diagnostics.map(underCaret)).toEqual(["shell", "id", "file", "kill"]);
});

test("an action on its own passes the XSDs, and is still no definition", () => {
  expect(parse('<fs xmlns="uri:oozie:workflow:1.0"/>').diagnostics).toMatchObject([{ rule: "not-a-definition" }]);
});
