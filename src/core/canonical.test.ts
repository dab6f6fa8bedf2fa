import fc from "fast-check";
import { expect, test } from "vitest";
import { canonical, prettyJson } from "./canonical.ts";
import { double } from "./json.ts";
import { parseJson } from "./parse-json.ts";

const text = fc.string({ unit: "binary" });
const { value: anyJson } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 4 },
    fc.constantFrom(null, true, false),
    fc.integer(),
    fc.bigInt(),
    fc.double({ noNaN: true, noDefaultInfinity: true }).map(double),
    text,
    fc.array(tie("value")),
    fc.dictionary(text, tie("value")),
  ),
}));

test.each([
  ['{"b":0,"10":0,"9":0,"B":0}', '{"10":0,"9":0,"B":0,"b":0}'],
  ['{"\\ud83d\\ude00":1,"\\uff5e":2}', '{"～":2,"😀":1}'],
  ["[1.0, 1e2, -0.0, -0, 2.50]", "[1.0,100.0,-0.0,0,2.5]"],
  ["[1e21,1e16,1e15,0.0001,0.00001,1.5e-7,1e-300]", "[1e+21,1e+16,1000000000000000.0,0.0001,1e-05,1.5e-07,1e-300]"],
  ['{"a":9007199254740993,"a":-9007199254740993}', '{"a":-9007199254740993}'],
  ['{"__proto__":{"x":1.0},"s":"1.0 \\\\\\" 2"}', '{"__proto__":{"x":1.0},"s":"1.0 \\\\\\" 2"}'],
  ['"\\/\\u001F\\u007f\\u2028\\n"', '"/\\u001f\u007f\u2028\\n"'],
])("%s is written as %s", (sent, stored) => {
  expect(canonical(parseJson(sent))).toBe(stored);
});

test.each(['"\\ud800"', '{"\\udc00":1}', "[01]", "[1.]", "[-]", "{", "[1e999]", "[".repeat(129) + "]".repeat(129)])(
  "%s is refused",
  (sent) => {
    expect(() => parseJson(sent)).toThrow(expect.objectContaining({ code: expect.stringMatching(/^invalid_/) }));
  },
);

test("any value survives being written and read, compact or indented", () => {
  fc.assert(
    fc.property(anyJson, (value) => {
      const written = canonical(value);
      expect(canonical(parseJson(written))).toBe(written);
      expect(canonical(parseJson(prettyJson(value)))).toBe(written);
    }),
  );
});

test("a double keeps its exact value and stays a double", () => {
  fc.assert(
    fc.property(fc.double({ noNaN: true, noDefaultInfinity: true }), (value) => {
      const written = canonical(double(value));
      expect(Number(written)).toBe(value);
      expect(written).toMatch(/[.e]/);
    }),
  );
});

test("keys come in the order of their UTF-8 bytes, whatever order they were given in", () => {
  fc.assert(
    fc.property(fc.uniqueArray(text), (keys) => {
      const sorted = keys.toSorted((a, b) => Buffer.compare(Buffer.from(a), Buffer.from(b)));
      const expected = `{${sorted.map((key) => `${JSON.stringify(key)}:0`)}}`;
      expect(canonical(Object.fromEntries(keys.map((key) => [key, 0])))).toBe(expected);
    }),
  );
});

test("the reader accepts exactly what JSON.parse does, within its limits", () => {
  const pieces = fc.constantFrom(...'[]{},:" \\-.0 1 e 1.0 true null'.split(""), '"a"', "true", "1.0", "-0");
  fc.assert(
    fc.property(fc.array(pieces, { maxLength: 9 }), (parts) => {
      const attempt = (parse) => {
        try {
          return JSON.stringify(parse(parts.join("")), (_, value) =>
            typeof value === "bigint" ? Number(value) : value,
          );
        } catch {
          return "refused";
        }
      };
      fc.pre(!/e\d{3}/.test(parts.join("")));
      expect(attempt(parseJson)).toBe(attempt(JSON.parse));
    }),
    { numRuns: 2000 },
  );
});
