import { invalid } from "../core/errors.ts";
import type { Game } from "./engine/game.ts";

/** Every game. To add one, write its rules in a folder of its own and list it here. */
const GAMES = {
  uno: {
    title: "UNO",
    summary: "Shed your cards, call your last one, and bluff a Wild Draw Four.",
    seats: { min: 2, max: 8, usual: 2 },
    load: async () => (await import("./uno/uno.ts")).uno,
  },
  monopoly: {
    title: "Monopoly",
    summary: "Buy the town, with auctions, trades and a housing shortage.",
    seats: { min: 2, max: 8, usual: 2 },
    load: async () => (await import("./monopoly/monopoly.ts")).monopoly,
  },
  "500": {
    title: "500",
    summary: "Australian 500: bid, take tricks, and mind the bowers.",
    seats: { min: 4, max: 4, usual: 4 },
    load: async () => (await import("./five-hundred/five-hundred.ts")).fiveHundred,
  },
  blackjack: {
    title: "Blackjack",
    summary: "Outlast the table, with splits, insurance and surrender.",
    seats: { min: 1, max: 7, usual: 4 },
    load: async () => (await import("./blackjack/blackjack.ts")).blackjack,
  },
  psyche_chess: {
    title: "Psyche-Out Chess",
    summary: "Chess, in which the waiting model may taunt the mover.",
    seats: { min: 2, max: 2, usual: 2 },
    load: async () => (await import("./chess/chess.ts")).psycheChess,
  },
  long_shift: {
    title: "The Long Shift",
    summary: "A comedy in six scenes about a space crew's bad night.",
    seats: { min: 1, max: 6, usual: 2 },
    load: async () => (await import("./long-shift/long-shift.ts")).longShift,
  },
  un: {
    title: "UN simulation",
    summary: "Keep six touchy countries from a world war.",
    seats: { min: 1, max: 6, usual: 1 },
    load: async () => (await import("./un/un.ts")).un,
  },
  mud: {
    title: "HERESY MUD",
    summary: "A shared dungeon made of bad software.",
    seats: { min: 1, max: 16, usual: 1 },
    load: async () => (await import("./mud/mud.ts")).mud,
  },
  dork: {
    title: "DORK",
    summary: "A text adventure about logging off.",
    seats: { min: 1, max: 1, usual: 1 },
    peopleOnly: true,
    load: async () => (await import("./dork/dork.ts")).dork,
  },
};

export type GameId = keyof typeof GAMES;

export interface Listing {
  game_id: GameId;
  title: string;
  summary: string;
  seats: { min: number; max: number; usual: number };
  /** No model may sit. */
  peopleOnly?: boolean;
  load(): Promise<Game>;
}

export const LISTINGS = Object.entries(GAMES).map(([game_id, entry]) => ({ game_id, ...entry })) as Listing[];

export function listingOf(id: GameId): Listing;
export function listingOf(id: string): Listing | undefined;
export function listingOf(id: string): Listing | undefined {
  return LISTINGS.find(({ game_id }) => game_id === id);
}

/** The game that a person means by a name such as `UNO`, `chess` or `long-shift`. */
export function listingNamed(name: string): Listing {
  const wanted = name
    .trim()
    .toLowerCase()
    .replace(/[\s.-]+/g, "_");
  const found = LISTINGS.find(({ game_id }) => game_id === wanted || game_id.split("_").includes(wanted));
  if (found) return found;
  throw invalid(`There is no game "${name}". Choose from: ${LISTINGS.map(({ game_id }) => game_id).join(", ")}.`);
}
