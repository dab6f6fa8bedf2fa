import fc from "fast-check";
import { expect, test } from "vitest";
import { readProposal } from "./proposal.ts";
import { parseRpp } from "./rpp.ts";

test("R++ is read with its comments, separators and other keywords", () => {
  const { proposal, blocks } = readProposal(`I will look first.
\`\`\`rpp
// a comment
TARGET { output: "read" }
TOKENS { path: docs/stock.csv | limit: 20 // lines
  url: http://a/b
  note: "a } | \\"b\\"" }
FORMAT Table { anything { nested } }
BEHAVIOR Decide {
  evidence: the listing shows it: changed
  cost: one read
}
\`\`\`
That is all.`);
  expect(blocks).toBe(4);
  expect(proposal).toMatchObject({
    action: "read",
    input: { path: "docs/stock.csv", limit: 20, url: "http://a/b", note: 'a } | "b"' },
    grounds: { evidence: "the listing shows it: changed", cost: "one read" },
  });
});

test.each([
  '{"step":{"action":"read","input":{"path":"a","limit":null}}}',
  'Sure!\n```json\n{"action":"read","input":{"path":"a"}}\n```',
  '{"name":"read","arguments":"{\\"path\\":\\"a\\"}"}',
  '{"evidence":"x","tool":"read","path":"a"}',
  '{"action":"read","args":{"path":"a"}} then {"action":"shell","args":{"command":"x"}}',
])("JSON is read tolerantly: %s", (text) => {
  const { action, input } = readProposal(text).proposal;
  expect({ action, input }).toEqual({ action: "read", input: { path: "a" } });
});

test.each([
  "I would read a.",
  '{"step":{"action":"write","input":{"path":"a","content":"cut sho',
  'TARGET { output: write }\nTOKENS { path: a | content: {"action":"shell","input":{"command":"x"}}',
])("no action is invented from: %s", (text) => {
  expect(readProposal(text)).toHaveProperty("problem");
});

test("any string survives as a value, and no text makes the reader throw", () => {
  const pieces = fc.constantFrom("TARGET {", "TOKENS {", "BEHAVIOR X {", "}", '"', "\\", "|", "//", "\n", "a:", "```");
  fc.assert(
    fc.property(fc.string({ unit: "binary" }), fc.array(fc.oneof(pieces, fc.string())), (value, noise) => {
      expect(parseRpp(`TOKENS { v: ${JSON.stringify(value)} }`).blocks[0].entries.v).toBe(value);
      const { valid, diagnostics, blocks } = parseRpp(noise.join(""));
      expect(valid).toBe(blocks.length > 0 && diagnostics.length === 0);
    }),
  );
});
