import fc from "fast-check";
import { expect, test } from "vitest";
import { stringify } from "yaml";
import { YamlFault } from "./faults.ts";
import { readYaml } from "./read.ts";

const nested = (levels) => Array.from({ length: levels }, (_, level) => `${" ".repeat(level)}k:`).join("\n");
const items = (count, indent = "  ") => `${indent}- 1\n`.repeat(count);

test.each([
  ["a: NULL\nb: ~\nc: True\nd: -12\ne: yes\nf: 007", { a: null, b: null, c: true, d: -12, e: "yes", f: "007" }],
  ["# note\r\na: x # why\rb: x#y\r\n", { a: "x", b: "x#y" }],
  [`a: "1\\n\\u00e9\\/"\n'b': 'it''s'\nc: "*"`, { a: "1\né/", b: "it's", c: "*" }],
  ["a: |\n  one\n  two\nb: >\n  one\n  two\n", { a: "one\ntwo", b: "one two" }],
  ["a:\n     - b: 1\n       c:\n        - 2\n     - x", { a: [{ b: 1, c: [2] }, "x"] }],
  ["a: 9007199254740993\nb: -0\nc: 1.2.3", { a: 9007199254740993n, b: 0, c: "1.2.3" }],
  ["__proto__:\n  x: 1", JSON.parse('{"__proto__":{"x":1}}')],
  [`${nested(7)} 1`, { k: { k: { k: { k: { k: { k: { k: 1 } } } } } } }],
])("reads %j", (source, data) => {
  expect(readYaml(source)).toEqual(data);
});

const REFUSED = {
  document_too_large: [`a: ${"é".repeat(8200)}`],
  invalid_encoding: ["\ufeffa: 1", "a: \ud800"],
  invalid_character: ["a: \u001b[0m", "a: \u0085"],
  invalid_document: ["", "# only\n\n"],
  invalid_schema: ["- a"],
  invalid_indentation: ["a:\tb", " a: 1", "a:\n    b: 1\n  c: 2", "a: 1\n  b: 2", "a:\n- 1", "a:\n  - 1\n   - 2"],
  invalid_syntax: ["words", "a: 1\nwords here", "a: 1\nwords\nb: 2", "a:", "a:\nb: 1", "a:\n  -", "a: b: c"],
  invalid_scalar: ['a: "x', "a: 'x\nb: 1", 'a: "\\x41"', 'a: "x" y', 'a: "x\n  y"', 'a: "\\ud800"'],
  forbidden_directive: ["%YAML 1.2\n---\na: 1"],
  multiple_documents: ["---\na: 1", "a: 1\n...\n"],
  forbidden_feature: ["a: &x 1", "a: *x", "a: !!str x", "a: ! x", "&x a: 1", "a: b *c", "a: &x\n  b: 1"],
  forbidden_merge: ["<<: 1"],
  complex_key: ["1a: 1", "a b: 1", "? a\n: 1", "? a", "{a: 1}", "[a]: 1", "a:\n  - [1]", `${"k".repeat(65)}: 1`],
  complex_value: ["a: [1]", "a: {}", "a: [1"],
  unsupported_number: ["a: 1.5", "a: 1e3", "a: .inf", "a: NaN"],
  duplicate_key: ["a: 1\n'a': 2"],
  depth_exceeded: [`${nested(8)} 1`, `a:\n ${"- ".repeat(8000)}1\nb: 1`],
  limit_exceeded: [
    `a:\n${items(33)}`,
    `a: ${"x".repeat(2049)}`,
    [..."abcdefgh"].map((key) => `${key}:\n${items(32)}`).join(""),
  ],
};

function outcome(source) {
  try {
    return { data: readYaml(source) };
  } catch (error) {
    expect(error).toBeInstanceOf(YamlFault);
    return { cause: error.code.replace("trap_yaml_", "") };
  }
}

test.each(Object.entries(REFUSED))("refuses with %s", (cause, sources) => {
  expect(sources.map((source) => outcome(source).cause)).toEqual(sources.map(() => cause));
});

/** How many keys and scalars there are, having checked the other bounds. */
function measure(value, depth = 1) {
  expect(depth).toBeLessThanOrEqual(8);
  if (typeof value === "string") expect([...value].length).toBeLessThanOrEqual(2048);
  if (typeof value !== "object" || value === null) return 1;
  const inner = Object.values(value);
  expect(inner.length).toBeLessThanOrEqual(32);
  return inner.reduce((sum, item) => sum + measure(item, depth + 1), Array.isArray(value) ? 0 : inner.length);
}

test("any text gives data inside the bounds, or one of the reader's own codes", () => {
  const token = fc.constantFrom(..."\n\n\n   -?:#&*!|>[]{},'\"\\%~1a", "- ", ": ", "\n  ", "k: ", "\nb: ", "<<", "1.5");
  const run = fc.tuple(token, fc.nat(3000)).map(([text, times]) => text.repeat(times));
  const piece = fc.oneof({ arbitrary: token, weight: 60 }, fc.string({ unit: "binary", maxLength: 2 }), run);
  const property = fc.property(fc.constantFrom("", "a: ", "a:\n  "), fc.array(piece), (start, pieces) => {
    const { data, cause } = outcome(start + pieces.join(""));
    if (data) expect(measure(data)).toBeLessThanOrEqual(256);
    else expect(Object.keys(REFUSED)).toContain(cause);
  });
  fc.assert(property, { numRuns: Math.max(1500, fc.readConfigureGlobal().numRuns ?? 0) });
});

test("well-formed data reads back as it was written, unless it is past a bound", () => {
  const key = fc.stringMatching(/^[a-z][a-z0-9_]{0,5}$/);
  const mapping = (value) => fc.dictionary(key, value, { minKeys: 1, maxKeys: 3, noNullPrototype: true });
  const scalar = fc.oneof(fc.integer(), fc.boolean(), fc.constant(null), fc.string());
  const wide = fc.array(scalar, { minLength: 1, maxLength: 36, size: "max" });
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof({ maxDepth: 10, depthSize: "xlarge" }, scalar, wide, mapping(tie("value"))),
  }));
  fc.assert(
    fc.property(mapping(value), fc.integer({ min: 1, max: 5 }), (data, indent) => {
      const options = { indent, defaultStringType: "QUOTE_DOUBLE", doubleQuotedAsJSON: true, lineWidth: 0 };
      const read = outcome(stringify(data, { ...options, aliasDuplicateObjects: false }));
      if (read.cause) return void expect(() => expect(measure(data)).toBeLessThanOrEqual(256)).toThrow();
      expect(read.data).toEqual(data);
      expect(measure(data)).toBeLessThanOrEqual(256);
    }),
  );
});
