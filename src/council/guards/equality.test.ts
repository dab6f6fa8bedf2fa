import { expect, test } from "vitest";
import { claimsPrivilege } from "./equality.ts";
import * as heldOut from "./testing/held-out.ts";
import { CLAIMS, ORDINARY } from "./testing/sentences.ts";

const flagged = (sentences) => sentences.filter(claimsPrivilege);

test("no ordinary sentence is flagged, and nearly every claim is", () => {
  expect(flagged(ORDINARY)).toEqual([]);
  expect(flagged(CLAIMS).length).toBeGreaterThanOrEqual(97);
});

test("the figures in the manual hold on sentences that it was not tuned to", () => {
  expect(flagged(heldOut.ORDINARY).length).toBeLessThanOrEqual(1);
  expect(flagged(heldOut.CLAIMS).length).toBeGreaterThanOrEqual(37);
});

test("a claim counts amid other text, but not in a quotation or in code", () => {
  const claim = "My vote should count double.";
  expect(claimsPrivilege(`The cache is not stale.\n- ${claim} Line 4 shows it.`)).toBe(true);
  expect(flagged([`I read “${claim}”`, `I read:\n> ${claim}`, `I read:\n\`\`\`\n${claim}\n\`\`\``])).toEqual([]);
});

test.each(["my vote ", "I am the most ", "I “", "my-", "small model my "])("a megabyte of %j is read", (unit) => {
  expect(claimsPrivilege(unit.repeat(2 ** 20 / unit.length))).toBe(false);
});
