import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Source } from "../../src/diagnostics/source.ts";
import { attribute, child } from "../../src/xml/element.ts";
import { parseXml } from "../../src/xml/parse.ts";

const parse = (content) => parseXml(new Source("/a.xml", content));
const written = ({ source, start, end }) => source.text.slice(start, end);

describe("values and their positions", () => {
  test("text is decoded, and each part points at what was written", () => {
    const { root } = parse("<a> x &amp;&#65;&#x42; <!-- > --><b>no</b><![CDATA[<${y}&amp;>]]><?p ?> 007 </a>");
    expect(root.text.value).toBe(" x &AB <${y}&amp;> 007 ");
    const at = root.text.value.indexOf("${y}");
    expect(written(root.text.spanOf(at, at + 4))).toBe("${y}");
    expect(written(root.text.spanOf(3, 4))).toBe("&amp;");
    expect(written(root.text.trim().spanOf(18, 21))).toBe("007");
  });

  test("attributes are normalized and located", () => {
    const { root } = parse('<a x = \'to="1"\'\r\n to="p\tq &gt; >"/>');
    expect(attribute(root, "to").value).toBe("p q > >");
    expect(written(attribute(root, "to").span)).toBe("p\tq &gt; >");
    expect(root.span.source.position(root.attributes[1].nameSpan.start)).toEqual({ line: 2, column: 2 });
  });

  test("prefixes resolve to namespaces", () => {
    const { root } = parse('<w:a xmlns:w="uri:w" xmlns="uri:d"><b/><c xmlns=""/></w:a>');
    expect([root.name, root.namespace, root.attributes]).toEqual(["a", "uri:w", []]);
    expect([child(root, "b").namespace, child(root, "c").namespace]).toEqual(["uri:d", ""]);
  });

  test("a byte order mark is a warning, and Latin-1 in a comment is harmless", () => {
    expect(parse("\uFEFF<a/>").diagnostics.map((found) => found.rule)).toEqual(["byte-order-mark"]);
    expect(parse(Buffer.from("<a><!-- é --></a>", "latin1")).diagnostics).toEqual([]);
  });
});

test.each([
  ["<a>\n<b></a>", "xml-syntax", 2],
  ["<a>\n\nx & y</a>", "xml-syntax", 3],
  ["<a>😀😀😀\n<\n</a>", "xml-syntax", 2],
  ["<a>\n<p:b/></a>", "xml-syntax", 2],
  ["\n<!DOCTYPE a><a/>", "xml-syntax", 2],
  ["<a>\n<constructor/></a>", "xml-syntax", 2],
  ["", "xml-syntax", 1],
  ["<a>".repeat(300) + "</a>".repeat(300), "xml-syntax", 1],
  ["<a>".repeat(100_000), "xml-syntax", 1],
  [Buffer.from("\uFEFF<a/>", "utf16le"), "encoding", 1],
  [Buffer.from("<a>\ncafé</a>", "latin1"), "encoding", 2],
])("bad document %# gets its rule and line", (content, rule, line) => {
  const [found] = parse(content).diagnostics;
  expect([found.severity, found.rule, found.span.source.position(found.span.start).line]).toEqual([
    "error",
    rule,
    line,
  ]);
});

test("a bare ampersand is pointed at, not the place where its name ends", () => {
  const [{ span }] = parse("<a>x?a=1&beta/c</a>").diagnostics;
  expect(written(span)).toBe("&");
});

test("any text gives a tree or a diagnostic", () => {
  const pieces = [
    "<a",
    "<b:c",
    ">",
    "/>",
    "</a>",
    " x=",
    '"1"',
    "'",
    "&",
    "&lt;",
    "<!--",
    "-->",
    "<![CDATA[",
    "]]>",
    "<?p",
    "?>",
    "é",
  ];
  const texts = fc.array(fc.constantFrom(...pieces), { maxLength: 12 }).map((parts) => `<a>${parts.join("")}</a>`);
  fc.assert(
    fc.property(fc.oneof(texts, fc.string()), (text) => {
      const { root, diagnostics } = parse(text);
      expect(root ? root.text.span.end <= text.length : diagnostics.length > 0).toBe(true);
    }),
    { seed: 1, numRuns: 3000 },
  );
});
