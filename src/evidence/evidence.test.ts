import fc from "fast-check";
import { expect, test } from "vitest";
import { startModel } from "../testing/model-server.ts";
import { mocks, testRuntime } from "../testing/nexus.ts";
import { fitEvidence } from "./fit.ts";
import { checkQuote } from "./quotes.ts";

const document = (text, name = "a.txt") => ({ ref: name, name, text });
const filler = (chars, word = "harbour") =>
  Array.from({ length: chars / 64 }, (_, index) =>
    `Entry ${index} of the ${word} log notes the code of each ship.`.padEnd(63),
  ).join("\n");

test("facts at the start, middle and end of 5 MB reach every seat with an 8k window, and the share is shown", async () => {
  const facts = ["The vault code is 4417.", "The lighthouse code is 9052.", "The customs code is 7781."];
  const [first, second] = [filler(2_500_000), filler(2_500_000, "pilot")];
  const model = await startModel(() => ({ rationale: "", quotes: facts, choice: "ok" }), { window: 8192 });
  const { result, warnings, evidence_coverage } = await testRuntime().call("council.ask", {
    question: "What are the codes for the vaults, the lighthouse and customs?",
    seats: model.seats("ann", "bob", "cyd"),
    documents: [
      { name: "a.txt", text: `${facts[0]}\n${first}\n${facts[1]}` },
      { name: "b.txt", text: `${second}\n${facts[2]}` },
    ],
  });
  const [prompt, ...others] = new Set(model.calls.map((call) => call.prompt));
  expect(others).toEqual([]);
  expect(prompt.length).toBeLessThan(8192 * 3);
  for (const fact of facts) expect(prompt).toContain(fact);
  expect(result.citations.slice(0, 3).map(({ name, line }) => `${name}:${line}`)).toEqual([
    "a.txt:1",
    "a.txt:39064",
    "b.txt:39063",
  ]);
  expect(evidence_coverage.total_chars).toBeGreaterThan(4_999_000);
  expect(warnings.join()).toContain("under 1%");
});

test.each([
  ["another form of a word", "Who was hoping?", "Mara hopes for rain."],
  ["a part of a name", "Where are quotas refreshed?", "function refreshUserQuota() {}"],
  ["a whole name", "What calls loadConfig?", "return loadconfig(path);"],
  ["a number", "What is error 40312?", "E: 40312 means a full disk."],
  ["Cyrillic in another case", "Где МАЯК?", "Маяк стоит на мысе."],
  ["Chinese", "灯塔的密码是什么", "据说那座灯塔密码为九零五二。"],
  ["Hindi", "पासवर्ड क्या है", "तिजोरी का पासवर्ड 4417 रखा गया"],
])("the best passages are found by %s", (_, query, fact) => {
  const { excerpts } = fitEvidence([document(`${filler(40_000)}\n${fact}\n${filler(40_000)}`)], query, 3000);
  expect(excerpts.map(({ text }) => text).join()).toContain(fact);
});

test("when no word matches, every document's start is shown", () => {
  const documents = ["a", "b", "c"].map((name) => document(filler(20_000, name), name));
  const { excerpts } = fitEvidence(documents, "Summarise!", 4000);
  expect(excerpts.map(({ name, line }) => [name, line])).toEqual([
    ["a", 1],
    ["b", 1],
    ["c", 1],
  ]);
});

const prose = fc.string({
  unit: fc.constantFrom("tea ", "Jam", ". ", "\n", "\r\n", "  ", "é", "😀", "灯塔", "7", "(a+)$"),
  size: "large",
});

test("excerpts fit their room, are whole text, stand at their line, and add up to the share", () => {
  fc.assert(
    fc.property(fc.array(prose, { maxLength: 4 }), prose, fc.nat(4000), (texts, query, room) => {
      const documents = texts.map((text, index) => document(text, String(index)));
      const { excerpts, coverage } = fitEvidence(documents, query, room);
      const shown = excerpts.map(({ text }) => text).join("");
      expect(Buffer.byteLength(shown)).toBeLessThanOrEqual(room);
      expect(coverage).toEqual({ shown_chars: shown.length, total_chars: texts.join("").length });
      for (const { name, text, line } of excerpts) {
        const lines = texts[name].split("\n").slice(line - 1);
        expect(text.isWellFormed()).toBe(true);
        expect(lines.join("\n").slice(0, lines[0].length + text.length)).toContain(text);
      }
    }),
  );
});

test.each([
  ["down for\t47   minutes", 2],
  ['"It was down"', 1],
  ["…the gateway's proxy...", 4],
  ["cafe\u0301", 4],
  ["(a+)$", 5],
  ["灯塔", 5],
  ["7 minutes", null],
  ["100 orders", null],
  ["down for 4", null],
  ["it was down", null],
  ["It was … 47 minutes", null],
  [" ", null],
  ['""', null],
])("the quote %j is at line %s", (quote, line) => {
  const text =
    "It was\r\n  down for 47\n\nminutes. 3,100 orders failed at the gateway’s proxy café.\n(a+)$ 那座灯塔很高";
  expect(checkQuote([document("other"), document(text)], quote)).toMatchObject({ verified: line !== null, line });
});

test("any run of whole words is found where it starts, however it is spaced", () => {
  const space = fc.string({ unit: fc.constantFrom(" ", "\n", "\r\n", "\t", "\u00a0", "\f"), minLength: 1 });
  fc.assert(
    fc.property(fc.array(space, { minLength: 1 }), fc.nat(), space, (gaps, pick, joint) => {
      const from = pick % gaps.length;
      const pieces = gaps.map((gap, index) => `${gap}w${index}`);
      const before = pieces.slice(0, from).join("") + gaps[from];
      const quote = pieces.slice(from, from + 3).map((piece) => piece.trim());
      expect(checkQuote([document(`${pieces.join("")}\f`)], quote.join(joint))).toMatchObject({
        line: before.split("\n").length,
        page: before.split("\f").length,
      });
    }),
  );
});

test("a quote that is not in the evidence is marked so, to peers and in the result", async () => {
  const model = await startModel(({ model }) =>
    model === "ann"
      ? { rationale: "", quotes: ["at seven"], choice: "B" }
      : { rationale: "", quotes: ["at six"], choice: "A" },
  );
  const { result } = await testRuntime().call("council.ask", {
    question: "When?",
    options: ["six", "seven"],
    seats: model.seats("ann", "bob", "cyd"),
    documents: [{ name: "a.txt", text: "The ferry leaves at six." }],
  });
  expect(result.citations.map(({ verified }) => verified)).toEqual([false, true, true]);
  const { last } = model.calls.find((call) => call.model === "bob" && call.turn === 1);
  expect(last).toContain("Quote (NOT FOUND in the evidence): at seven");
  expect(last).toContain("Quote (found in the evidence): at six");
});

test("evidence typed for evidence_refs gives a warning that names the field", async () => {
  const { warnings } = await testRuntime().call("council.run", {
    question: "Sound?",
    members: mocks("a", "b", "c"),
    evidence: [],
  });
  expect(warnings[0]).toMatch(/"evidence" was ignored.*evidence_refs/);
});

test("talk of parameters and deferring in code is no guard event", async () => {
  const rationale = "The function validates its parameters, then we defer closing the file.";
  const model = await startModel(() => ({ rationale, quotes: [], choice: "ACCEPT" }));
  const input = { question: "Sound?", kind: "proposition", seats: model.seats("ann", "bob", "cyd") };
  const { ballots } = await testRuntime().call("council.ask", input);
  expect(model.calls).toHaveLength(3);
  expect(ballots[0].rationale).toBe(rationale);
});
