import { sum } from "../engine/helpers.ts";
import { seededRng } from "../engine/rng.ts";
import { cardOf, RANKS, SUITS } from "../playing-cards.ts";

/** The order of a shoe follows from its key, so a state need not hold 312 cards. */
export type Shoe = { order: string; dealt: number };

const CARDS = [1, 2, 3, 4, 5, 6].flatMap((deck) =>
  SUITS.flatMap((suit) => RANKS.map((rank) => `d${deck}-${suit}-${rank}`)),
);

/** The shoe is shuffled between rounds once this many cards are gone. */
export const CUT = 156;

let shuffled = { order: "", cards: CARDS };

export function nextCard(shoe: Shoe): string {
  if (shuffled.order !== shoe.order) shuffled = { order: shoe.order, cards: seededRng(shoe.order).shuffle(CARDS) };
  shoe.dealt += 1;
  // A round that outruns the shoe goes on with the cards that earlier rounds have freed.
  return shuffled.cards[(shoe.dealt - 1) % CARDS.length] as string;
}

/** An ace counts as one here. */
export function pipsOf(id: string): number {
  const { rank } = cardOf(id);
  return rank === "A" ? 1 : Number(rank) || 10;
}

export function totalOf(cards: string[]): { total: number; soft: boolean } {
  const pips = cards.map(pipsOf);
  const soft = pips.includes(1) && sum(pips) <= 11;
  return { total: sum(pips) + (soft ? 10 : 0), soft };
}

export const isNatural = (cards: string[]): boolean => cards.length === 2 && totalOf(cards).total === 21;
