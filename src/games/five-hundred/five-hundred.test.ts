import { expect, test } from "vitest";
import { rigged } from "../testing/table.ts";
import { DECK } from "./tricks.ts";

const playing = (token, hands, fields = {}) =>
  rigged("500", 4, {
    phase: "play",
    turn: 0,
    bid: { seat: 0, token },
    hands: hands.map((hand) => hand.split(" ")),
    ...fields,
  });

/** The last trick, which A wins with the lead. */
const lastTrick = async (token, tricks, scores = [0, 0], lead = "clubs-A") => {
  const table = await playing(token, [lead, "clubs-6", "clubs-7", "clubs-8"], {
    leads: Array(9).fill("clubs"),
    tricks,
    scores,
  });
  while (table.state.phase === "play") table.play(table.legal(table.state.turn)[0]);
  return table.state;
};

test("the pack has the red fours and not the black", () => {
  expect([DECK.length, DECK.filter((id) => id.endsWith("-4"))]).toEqual([43, ["diamonds-4", "hearts-4"]]);
});

test("a player who has passed may not bid again", async () => {
  const table = await rigged("500", 4, { turn: 0 });
  table.play("pass", "bid 6S", "bid 6H", "pass");
  expect([table.state.turn, table.legal(0)]).toEqual([1, []]);
});

test("Misère needs a seven and yields to an eight; Open Misère yields only to 10H and 10NT", async () => {
  const table = await rigged("500", 4, { turn: 0 });
  expect(table.legal(0)).not.toContain("bid MISERE");
  table.play("bid 7S", "bid misère");
  expect(table.legal(2)[1]).toBe("bid 8S");
  table.play("bid open misere");
  expect(table.legal(3)).toEqual(["pass", "bid 10H", "bid 10NT"]);
});

test("the left bower is a trump, and ranks above the ace", async () => {
  const table = await playing("7H", [
    "hearts-A clubs-5",
    "diamonds-J spades-5",
    "diamonds-A clubs-6",
    "hearts-K clubs-7",
  ]);
  table.play("AH");
  expect(table.legal(1)).toEqual(["play diamonds-J"]);
  table.play("JD", "AD", "KH");
  expect(table.state.turn).toBe(1);
});

test("Misère is played without the partner, and scores only for the bidders", async () => {
  expect((await lastTrick("MISERE", [0, 9], [0, 0], "clubs-5")).scores).toEqual([250, 0]);
  const table = await playing("MISERE", [
    "clubs-9 spades-5",
    "clubs-6 spades-6",
    "clubs-A spades-7",
    "clubs-8 spades-8",
  ]);
  table.play("9C", "6C", "8C");
  expect(table.state.scores).toEqual([-250, 0]);
});

test("an Open Misère hand is shown after the first trick", async () => {
  const table = await playing("OPEN_MISERE", [
    "clubs-5 spades-5",
    "clubs-6 spades-6",
    "clubs-A spades-7",
    "clubs-8 spades-8",
  ]);
  table.play("5C", "6C");
  expect(table.view(1).open_hand).toBeNull();
  table.play("8C");
  expect(table.view(1).open_hand).toMatchObject([{ card_id: "spades-5" }]);
});

test("without trumps the Joker is nominated, or led by calling for a suit not yet led", async () => {
  const hands = ["joker clubs-5", "hearts-A spades-6", "hearts-K spades-7", "hearts-Q spades-8"];
  const nominated = await playing("7NT", hands);
  nominated.play("nominate hearts", "joker", "AH", "KH", "QH");
  expect(nominated.state.tricks).toEqual([1, 0]);
  const called = await playing("7NT", hands, { leads: ["clubs", "hearts", "diamonds"] });
  expect(called.legal(0)).toEqual(["play clubs-5", "play joker spades"]);
  called.play("joker spades");
  expect(called.legal(1)).toEqual(["play spades-6"]);
});

test("all ten tricks are worth at least 250", async () => {
  expect((await lastTrick("6S", [9, 0])).scores).toEqual([250, 0]);
  expect((await lastTrick("8H", [9, 0])).scores).toEqual([300, 0]);
});

test("the game is won by a contract or lost at -500, never won in defence", async () => {
  expect(await lastTrick("6S", [5, 4], [0, 490])).toMatchObject({ scores: [40, 530], winner: null });
  expect(await lastTrick("6S", [5, 4], [460, 490])).toMatchObject({ winner: 0 });
  expect(await lastTrick("8S", [5, 4], [-260, 0])).toMatchObject({ winner: 1 });
});
