import { SUITS } from "../playing-cards.ts";

export type Contract = { token: string; tricks: number; trump: string | null; points: number };

const LETTERS = ["S", "C", "D", "H", "NT"];

const numbered = [6, 7, 8, 9, 10].flatMap((tricks) =>
  LETTERS.map((letter, index) => ({
    token: `${tricks}${letter}`,
    tricks,
    trump: SUITS[index] ?? null,
    points: 40 + 20 * index + 100 * (tricks - 6),
  })),
);

const MISERE = "MISERE";
export const OPEN_MISERE = "OPEN_MISERE";

/** From lowest to highest. Misère outbids any seven and no eight; Open Misère stands between 10D and 10H. */
const CONTRACTS: Contract[] = [
  ...numbered.slice(0, 10),
  { token: MISERE, tricks: 0, trump: null, points: 250 },
  ...numbered.slice(10, 23),
  { token: OPEN_MISERE, tricks: 0, trump: null, points: 500 },
  ...numbered.slice(23),
];

export const contractOf = (token: string): Contract => CONTRACTS.find((each) => each.token === token) as Contract;

/** Misère may be bid only over a bid of seven. */
export function bidsOver(token: string | undefined): Contract[] {
  const standing = token === undefined ? undefined : contractOf(token);
  const higher = CONTRACTS.slice(standing ? CONTRACTS.indexOf(standing) + 1 : 0);
  return higher.filter((bid) => bid.token !== MISERE || standing?.tricks === 7);
}

/** What the bidders gain or lose. Taking all ten tricks is worth at least 250. */
export function contractScore({ tricks, points }: Contract, taken: number): number {
  if (tricks === 0) return taken === 0 ? points : -points;
  if (taken < tricks) return -points;
  return taken === 10 ? Math.max(250, points) : points;
}
