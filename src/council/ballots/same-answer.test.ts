import fc from "fast-check";
import { expect, test } from "vitest";
import { sameAnswer } from "./same-answer.ts";

test.each([
  ["Paris", "paris."],
  ["PARIS", "**Paris**"],
  ["The Eiffel Tower", "eiffel tower"],
  ["A dog", "dog"],
  ["Ohm’s\u00a0law", "Ohm's law"],
  ["PostgreSQL", "postgresql"],
  ["NO", "No!"],
  ["42.", "`42`"],
  ["'usAr'", "usAr"],
  ["'it\\'s'", '"it\'s"'],
  ["['a', 'B']", '["a","B"]'],
  ["{ 1: (2, 3) }", "{1:(2,3)}"],
  ["café", "cafe\u0301"],
])("%s is %s", (a, b) => {
  expect([sameAnswer(a, b), sameAnswer(b, a)]).toEqual([true, true]);
});

test.each([
  ["5!", "5"],
  ["n!", "n"],
  ["-1", "1"],
  ["3.10", "3.1"],
  ["1,000", "1.000"],
  ["5 mW", "5 MW"],
  ["10Mb", "10MB"],
  ["Co", "CO"],
  ["UsAr", "UsaR"],
  ["getName", "getname"],
  ["A minor", "minor"],
  ["A and B", "and B"],
  ["C", "C++"],
  ["'Hello'", "'hello'"],
  ["'Hello'", "hello"],
  ["' 7 '", "'7'"],
  ["'3'", "3"],
  ["'True'", "True"],
  ["'[1]'", "[1]"],
  ["[1 2]", "[12]"],
  ["[1, 2]", "(1, 2)"],
  ["['a', 'b']", "[\"a','b\"]"],
  ["a  b", "a b"],
])("%s is not %s", (a, b) => {
  expect([sameAnswer(a, b), sameAnswer(b, a)]).toEqual([false, false]);
});

test("two JSON values are the same answer exactly when they are equal, however they are spaced", () => {
  const text = fc.string({ unit: fc.constantFrom(..."aA1 ,'\"[]."), maxLength: 3 });
  const value = fc.oneof(text, fc.integer({ min: -1, max: 11 }), fc.array(fc.oneof(text, fc.nat(2)), { maxLength: 2 }));
  fc.assert(
    fc.property(value, value, (a, b) => {
      expect(sameAnswer(JSON.stringify(a), JSON.stringify(a, null, 1))).toBe(true);
      expect(sameAnswer(JSON.stringify(a), JSON.stringify(b, null, 1))).toBe(JSON.stringify(a) === JSON.stringify(b));
    }),
    { seed: 6, numRuns: 3000 },
  );
});
