import fc from "fast-check";
import { expect, test } from "vitest";
import { DISPOSITIONS } from "./ballots/ballot.ts";
import { outcomeOf } from "./outcome.ts";

const cast = (choices) =>
  choices.map((choice, index) => ({ member_id: `m${index}`, choice, rationale: "", quotes: [] }));
const decide = (ballots, seats = ballots.length) =>
  outcomeOf({ kind: "proposition", rounds: [ballots], seats, blind: true });
const votes = fc.array(fc.constantFrom(...DISPOSITIONS), { minLength: 1, maxLength: 32 });

test.each([
  [3, 3, "UNANIMOUS"],
  [4, 5, "STRONG_CONSENSUS"],
  [2, 3, "CONSENSUS"],
  [20, 30, "CONSENSUS"],
  [21, 32, "MAJORITY_NO_CONSENSUS"],
  [2, 4, "NO_CONSENSUS"],
])("%i of %i is %s", (count, seats, label) => {
  expect(decide(cast(Array(count).fill("REJECT")), seats).consensus_label).toBe(label);
});

test("every ballot is either behind the top choice or a minority report, and the top choice has the most votes", () => {
  fc.assert(
    fc.property(votes, fc.nat(5), (choices, absent) => {
      const { tally, disposition, minority_reports, answer, agreement } = decide(
        cast(choices),
        choices.length + absent,
      );
      const [most, next = 0] = Object.values(tally).sort((a, b) => b - a);
      expect(tally[disposition]).toBe(most > next ? most : undefined);
      expect((tally[disposition] ?? 0) + minority_reports.length).toBe(choices.length);
      expect(answer).toBe(most > next && disposition !== "UNDERDETERMINED" ? disposition : null);
      expect(agreement).toMatchObject({ for: answer ? most : 0, of: choices.length + absent });
    }),
  );
});

test("the order of the seats and the vote of a stand-in change nothing", () => {
  fc.assert(
    fc.property(votes, fc.constantFrom(...DISPOSITIONS), (choices, relief) => {
      const { answer, ruling, consensus_label } = decide(cast(choices), choices.length + 1);
      const standIn = { member_id: "relief", choice: relief, rationale: "", quotes: [], stand_in: true };
      expect(decide([standIn, ...cast(choices).reverse()])).toMatchObject({ answer, ruling, consensus_label });
    }),
  );
});

test.each([
  ["other seats' preferences break a tie", ["y", "y", "z"], [["x", "y"], ["x", "y"], ["z"]], "y"],
  ["a seat's preference for its own answer breaks none", ["x", "y", "z"], [["x", "y"], ["x", "y"], ["z"]], null],
  ["answers that all endorse are one answer", ["x", "y", "z"], Array(3).fill(["x", "y", "z"]), "x"],
])("%s", (_, best, endorsed, answer) => {
  const second = cast(best).map((ballot, index) => ({ ...ballot, endorsed: endorsed[index] }));
  expect(outcomeOf({ kind: "open", rounds: [cast(["x", "y", "z"]), second], seats: 3, blind: false }).answer).toBe(
    answer,
  );
});
