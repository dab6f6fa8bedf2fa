/** A card's id ends with its suit and rank, as in `hearts-10`. The Joker is `joker`. */
export const SUITS = ["spades", "clubs", "diamonds", "hearts"];

export const RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"];

export const PIPS: Record<string, string> = { spades: "♠", clubs: "♣", diamonds: "♦", hearts: "♥" };

export type Card = { card_id: string; suit: string | null; rank: string };

export function cardOf(card_id: string): Card {
  const parts = card_id.split("-");
  return { card_id, suit: parts.at(-2) ?? null, rank: parts.at(-1) as string };
}

export function faceOf(id: string): string {
  const { suit, rank } = cardOf(id);
  return suit ? `${rank}${PIPS[suit]}` : "Joker";
}
