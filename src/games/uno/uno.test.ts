import { expect, test } from "vitest";
import { rigged } from "../testing/table.ts";

const dealt = (hands, options) =>
  rigged(
    "uno",
    hands.length,
    { hands, discards: ["red-5-a"], color: "red", turn: 0, direction: 1, phase: "play" },
    { options },
  );
const counts = ({ state }) => state.hands.map((hand) => hand.length);

test("any card but a Wild Draw Four opens, and has its effect", async () => {
  const openings = {};
  for (let seed = 0; seed < 90; seed += 1) {
    const table = await rigged("uno", 3, {}, { seed: String(seed) });
    const { turn, direction, color } = table.state;
    openings[table.show().top_card.rank.replace(/^\d$/, "number")] = [
      turn,
      direction,
      counts(table)[0],
      color === null,
    ];
  }
  expect(openings).toEqual({
    number: [0, 1, 7, false],
    skip: [1, 1, 7, false],
    draw2: [1, 1, 9, false],
    reverse: [2, -1, 7, false],
    wild: [0, 1, 7, true],
  });
});

test("only matching cards are legal, and after a draw only the drawn one", async () => {
  const table = await dealt([["red-1-a", "blue-5-a", "blue-6-a"], ["green-1-a"]]);
  expect(table.legal(0)).toEqual(["play red-1-a", "play blue-5-a", "draw"]);
  table.state.draw_pile.push("red-9-a");
  table.play("draw");
  expect([table.legal(0), table.legal(1)]).toEqual([["play red-9-a", "pass"], []]);
});

test("a Reverse skips at a table of two", async () => {
  const table = await dealt([["red-reverse-a", "blue-5-a", "blue-6-a"], ["green-1-a"]]);
  table.play("red rev");
  expect(table.state.turn).toBe(0);
});

test("a player who does not call UNO can be caught until the next move", async () => {
  const table = () => dealt([["red-1-a", "blue-6-a"], ["green-1-a", "green-2-a", "green-3-a"], ["green-4-a"]]);
  const silent = await table();
  silent.play("red 1");
  silent.move(2, "catch");
  expect(counts(silent)).toEqual([3, 3, 1]);
  for (const moves of [
    [
      [0, "uno"],
      [0, "red 1"],
    ],
    [
      [0, "red 1"],
      [0, "uno"],
    ],
    [
      [0, "red 1"],
      [1, "draw"],
    ],
  ]) {
    const safe = await table();
    for (const move of moves) safe.move(...move);
    expect(safe.legal(2)).toEqual([]);
  }
});

test.each([
  ["red-1-a", "challenge", [6, 1], 1],
  ["blue-1-a", "challenge", [2, 7], 0],
  ["red-1-a", "accept", [2, 5], 0],
])("a Wild Draw Four played while holding %s, met with %s", async (held, answer, cards, turn) => {
  const table = await dealt([["wild4-1", held, "blue-6-a"], ["green-1-a"]]);
  table.play("play wild4-1 blue", answer);
  expect([counts(table), table.state.turn]).toEqual([cards, turn]);
});

test("hands are scored and dealt again until somebody has 500", async () => {
  const hands = () => [["red-1-a"], ["wild-1", "green-skip-a", "blue-7-a"]];
  const early = await dealt(hands());
  early.play("red 1");
  expect(early.show()).toMatchObject({ scores: { A: 77, B: 0 }, phase: "play", winner: null });
  const late = await dealt(hands());
  late.state.scores = [423, 499];
  late.play("red 1");
  expect(late.show()).toMatchObject({ phase: "complete", winner: "A" });
});
