import { expect, test } from "vitest";
import { rigged } from "../testing/table.ts";

const cards = (ranks) => ranks.split(" ").map((rank) => `d1-clubs-${rank}`);

const dealt = (own, dealer, phase = "player_turns") =>
  rigged("blackjack", 1, {
    phase,
    dealer: cards(dealer),
    boxes: [
      {
        bankroll: 180,
        insurance: phase === "insurance" ? null : 0,
        hands: [{ cards: cards(own), bet: 20, status: "active", result: null }],
      },
    ],
  });

test("a pair splits into two hands with a bet each, which cannot surrender", async () => {
  const table = await dealt("2 2", "10 7");
  table.play("split");
  expect(table.view(0)).toMatchObject({
    bankroll: 160,
    bet: 40,
    hands: [{ cards: [{ rank: "2" }, {}] }, { cards: [{ rank: "2" }, {}] }],
  });
  expect(table.legal(0)).not.toContain("surrender");
  expect((await dealt("8 9", "10 7")).legal(0)).toEqual(["hit", "stand", "double", "surrender"]);
});

test("split aces get one card each", async () => {
  const table = await dealt("A A", "10 7");
  table.play("split");
  expect(table.view(0)).toMatchObject({ dealer_revealed: true, hands: [{ cards: [{}, {}] }, { cards: [{}, {}] }] });
});

test("surrender returns half the bet", async () => {
  const table = await dealt("10 6", "10 7");
  table.play("surrender");
  expect(table.view(0)).toMatchObject({ bankroll: 190, result: "surrender" });
});

test("insurance pays 2:1 against a blackjack, and is lost otherwise", async () => {
  const covered = await dealt("10 9", "A K", "insurance");
  covered.play("insurance");
  expect(covered.view(0)).toMatchObject({ bankroll: 200, result: "loss" });
  const wasted = await dealt("10 9", "A 6", "insurance");
  wasted.play("insurance", "stand");
  // The dealer stood on a soft 17.
  expect(wasted.view(0)).toMatchObject({ bankroll: 210, result: "win", dealer_hand: [{}, {}] });
});

test("a real deal offers insurance just when an ace shows, and pays a blackjack 3:2", async () => {
  const seen = new Set();
  for (let seed = 0; seed < 80; seed += 1) {
    const table = await rigged("blackjack", 1, {}, { seed: String(seed) });
    table.play("bet 20");
    const { phase, dealer_hand, result, bankroll } = table.view(0);
    expect(phase === "insurance").toBe(dealer_hand[0].rank === "A");
    if (result === "blackjack") expect(bankroll).toBe(230);
    if (!table.view(0).dealer_revealed) expect(table.legal(0).length).toBeGreaterThan(1);
    seen.add(phase).add(result);
  }
  expect([...seen]).toEqual(expect.arrayContaining(["insurance", "blackjack"]));
});
