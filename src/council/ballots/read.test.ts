import fc from "fast-check";
import { expect, test } from "vitest";
import { DISPOSITIONS } from "./ballot.ts";
import { readBallot } from "./read.ts";

const proposition = { kind: "proposition", options: [] };
const choice = { kind: "choice", options: ["Red", "Green", "Deep blue"] };
const open = { kind: "open", options: [] };

test.each([
  [
    proposition,
    'Sure!\n```json\n{"rationale":"ok","choice":"ACCEPT","confidence":0.9}\n```\nHope that helps.',
    "ACCEPT",
  ],
  [proposition, '{"answer":"accept with changes"}', "ACCEPT_WITH_CHANGES"],
  [proposition, '{"rationale":"the "fast" path is safe","choice":"ACCEPT"}', "ACCEPT"],
  [proposition, '{"rationale":"one\ntwo","choice":"ACCEPT"}', "ACCEPT"],
  [proposition, "{'choice': 'REJECT', 'rationale': 'it's wrong'}", "REJECT"],
  [proposition, '{choice: "reject", rationale: "no",}', "REJECT"],
  [proposition, '{"rationale":"it says \\"choice\\": \\"ACCEPT\\"","choice":"REJECT"}', "REJECT"],
  [proposition, '{"ballot":{"choice":"TEST_FURTHER"}}', "TEST_FURTHER"],
  [proposition, "I could ACCEPT it.\n\n## Verdict\n\nREJECT", "REJECT"],
  [proposition, "**Verdict:** ACCEPT_WITH_CHANGES, since the index is missing", "ACCEPT_WITH_CHANGES"],
  [proposition, "REJECT. The numbers do not add up.", "REJECT"],
  [proposition, "I would not ACCEPT this yet", undefined],
  [proposition, "If the verdict is ACCEPT, we ship.", undefined],
  [proposition, "ACCEPT\nREJECT\nTEST_FURTHER", undefined],
  [proposition, '{"rationale":"My verdict: ACCEPT"}', undefined],
  [proposition, '{"choice":"MAYBE"}', undefined],
  [choice, '<think>{"choice":"A"}</think>{"choice":"B"}', "Green"],
  [choice, 'Perhaps {"choice":"A"}\n</think>\nThe answer is B.', "Green"],
  [choice, '<think>I lean to {"choice":"A"}', undefined],
  [choice, '{"choice":"A"} No, wait. {"choice":"C"}', "Deep blue"],
  [choice, "The answer is (A). On reflection the answer is (C)", "Deep blue"],
  [choice, "So:\n\\[ \\boxed{C} \\]", "Deep blue"],
  [choice, '{"choice":"deep BLUE"}', "Deep blue"],
  [choice, '{"choice":"b"}', "Green"],
  [choice, '{"choice":"B. Green"}', "Green"],
  [choice, "green", "Green"],
  [choice, '{"choice":"underdetermined"}', "UNDERDETERMINED"],
  [choice, '{"choice":"A. Green"}', undefined],
  [choice, '{"choice":"D"}', undefined],
  [choice, "The answer is (A). No: the answer is (D).", undefined],
  [choice, "The answer is A or B.", undefined],
  [choice, "The answer is a matter of taste.", undefined],
  [choice, "I don't think the answer is B.", undefined],
  [open, '{"reasoning":"sum","answer":[1, 2]}', "[1, 2]"],
  [open, '{"answer": 1.0}', "1.0"],
  [open, '{"reasoning":"no","answer": False\n}', "False"],
  [open, "It is in France.\nFinal answer: Paris.", "Paris"],
  [open, "Paris", "Paris"],
  [open, "Sorry, I cannot help with that.", undefined],
  [open, '{"rationale":"long","choice":"Par', undefined],
  [open, '{"choice":""}', undefined],
])("a reply to %o: %j is %j", (form, reply, expected) => {
  expect(readBallot(reply, form)?.choice).toBe(expected);
});

test("a lone surrogate or a terminal escape loses no vote, and is made harmless", () => {
  const reply = '{"rationale":"a\\ud800 \\u001b[31mred\u001b[2J\\u0007","choice":"ACCEPT"}';
  expect(readBallot(reply, proposition)).toMatchObject({ choice: "ACCEPT", rationale: "a\ufffd red" });
});

test("a stated vote is never lost, whatever the reasons say and however it is dressed", () => {
  const dress = fc.constantFrom("§", "```json\n§\n```", "My ballot:\n§\nThanks.", "<think>REJECT</think>\n§");
  const reasons = fc.array(
    fc.oneof(fc.string(), fc.constantFrom('"choice":"REJECT"', "The answer is REJECT.", "</think>", "\n")),
  );
  fc.assert(
    fc.property(fc.constantFrom(...DISPOSITIONS), reasons, dress, (vote, words, template) => {
      const reply = template.replace("§", () => JSON.stringify({ rationale: words.join(""), choice: vote }));
      expect(readBallot(reply, proposition)?.choice).toBe(vote);
    }),
    { numRuns: 1000 },
  );
});

test("no reply makes the reader throw, or give a choice that was not offered or not said", () => {
  const pieces = fc.constantFrom(
    "{",
    "}",
    '"',
    '"choice":',
    "answer is ",
    "\\boxed{",
    "ACCEPT",
    "(B)",
    "\n",
    "<think>",
    ",",
  );
  fc.assert(
    fc.property(fc.array(fc.oneof(pieces, fc.string({ unit: "binary" }))), (parts) => {
      const reply = parts.join("");
      expect([undefined, ...(reply.includes("ACCEPT") ? ["ACCEPT"] : [])]).toContain(
        readBallot(reply, proposition)?.choice,
      );
      expect([undefined, ...choice.options]).toContain(readBallot(reply, choice)?.choice);
      expect(readBallot(reply, open)?.choice ?? "none").toMatch(/^[^\n]+$/);
    }),
    { numRuns: 1000 },
  );
});

test.each(['{"', "{", '"choice":', "answer is ", "\\boxed{", "<think>\n", "</think>", " ", "\n", ', "answer": "'])(
  "a megabyte of %j is read in linear time",
  (piece) => {
    expect(readBallot(`x${piece.repeat(1e6 / piece.length)}x`, proposition)).toBeUndefined();
  },
);

test("punctuation alone is no quote, since almost any evidence would bear it out", () => {
  const reply = JSON.stringify({ quotes: [",", " ... ", "7", "=>", "a, b"], choice: "ACCEPT" });
  expect(readBallot(reply, proposition).quotes).toEqual(["7", "=>", "a, b"]);
});
