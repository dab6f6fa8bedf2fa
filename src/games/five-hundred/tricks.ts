import { cardOf, RANKS, SUITS } from "../playing-cards.ts";

export const JOKER = "joker";

const RED = ["diamonds", "hearts"];

/** The red suits run down to the four and the black to the five. */
export const DECK = [
  ...SUITS.flatMap((suit) => RANKS.slice(RED.includes(suit) ? 2 : 3).map((rank) => `${suit}-${rank}`)),
  JOKER,
];

/** How cards rank in one hand. `jokerSuit` is null while the Joker belongs to no suit. */
export type Order = { trump: string | null; jokerSuit: string | null };

const isLeftBower = (id: string, trump: string | null): boolean =>
  trump !== null &&
  SUITS.some((suit) => id === `${suit}-J` && suit !== trump && RED.includes(suit) === RED.includes(trump));

export function suitOf(id: string, { trump, jokerSuit }: Order): string | null {
  if (id === JOKER) return trump ?? jokerSuit;
  return isLeftBower(id, trump) ? trump : cardOf(id).suit;
}

/** A card's height within its suit. */
export function heightOf(id: string, { trump }: Order): number {
  if (id === JOKER) return 16;
  if (id === `${trump}-J`) return 15;
  return isLeftBower(id, trump) ? 14 : RANKS.indexOf(cardOf(id).rank);
}

/** The highest power takes the trick. */
export function powerOf(id: string, led: string | null, order: Order): number {
  const suit = suitOf(id, order);
  if (suit === order.trump || suit === null) return 200 + heightOf(id, order);
  return (suit === led ? 100 : 0) + heightOf(id, order);
}

/** The cards that may follow a lead. In Misère a Joker of no suit must go at the first chance. */
export function followers(hand: string[], led: string | null, order: Order, misere: boolean): string[] {
  const following = hand.filter((id) => suitOf(id, order) === led);
  if (following.length > 0) return following;
  return misere && hand.includes(JOKER) && suitOf(JOKER, order) === null ? [JOKER] : hand;
}

export function sortedHand(hand: string[], order: Order): string[] {
  const place = (id: string): number =>
    20 * ["spades", "hearts", "clubs", "diamonds"].indexOf(suitOf(id, order) ?? "") - heightOf(id, order);
  return hand.toSorted((a, b) => place(a) - place(b));
}
