export const COLORS = ["red", "yellow", "green", "blue"];

const PAIRED_RANKS = [..."123456789", "skip", "reverse", "draw2"];
const SHORT_RANKS: Record<string, string> = {
  skip: "Skip",
  reverse: "Rev",
  draw2: "+2",
  wild: "Wild",
  wild4: "Wild+4",
};

export const DECK = [
  ...COLORS.flatMap((color) => [
    `${color}-0`,
    ...PAIRED_RANKS.flatMap((rank) => [`${color}-${rank}-a`, `${color}-${rank}-b`]),
  ]),
  ...["wild", "wild4"].flatMap((rank) => [1, 2, 3, 4].map((copy) => `${rank}-${copy}`)),
];

export type Card = { card_id: string; color: string; rank: string };

export function cardOf(card_id: string): Card {
  const [first = "", second = ""] = card_id.split("-");
  return first.startsWith("wild") ? { card_id, color: "wild", rank: first } : { card_id, color: first, rank: second };
}

export function pointsOf(id: string): number {
  const { color, rank } = cardOf(id);
  if (color === "wild") return 50;
  return rank.length > 1 ? 20 : Number(rank);
}

export function faceOf(id: string): string {
  const { color, rank } = cardOf(id);
  return `${color === "wild" ? "" : `${color} `}${SHORT_RANKS[rank] ?? rank}`;
}
