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
