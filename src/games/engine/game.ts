import type { Played } from "../../society/culture/played.ts";
import type { Rng } from "./rng.ts";

export type GameEvent = { kind: string; text: string };

/** Who sits, and the settings that they chose. Rules know a player by their place in `players`: their seat. */
export type Start = { players: string[]; options: Record<string, number> };

/** What the engine keeps in every stored state, beside the game's own fields. */
export type Table = Start &
  Played & {
    format: 1;
    schema: string;
    game_id: string;
    /** A hash of the seed. Every shuffle and roll follows from it, so it is never shown. */
    entropy: string;
    move_count: number;
    previous_state_ref: string | null;
    /** The receipt of the model whose move led here. */
    execution_ref: string | null;
    event_log: GameEvent[];
    /** How many events at the end of the log the last move added. */
    new_events: number;
    content: string;
  };

/** What rules may do besides changing the state. Everybody reads what is said. */
export interface Play {
  rng: Rng;
  say(kind: string, text: string): void;
}

export type Outcome = { winners: string[]; text: string };

/** Talk between moves, which changes nothing in play. */
export interface Banter<State> {
  /** The seat that may speak now. */
  speaker(state: State): number | undefined;
  brief: string;
  /** What a seat with no model says. */
  stockLines: string[];
  record(state: State, seat: number, line: string, play: Play): void;
}

/** A game is only its rules and content. A move is text: a verb, then its arguments. */
export interface Game<Own extends object = object, State = Table & Own> {
  schema: string;
  /** A type that `world.create` refuses, so that no state can be forged. */
  objectType: string;
  /** How to play, for people and for models. */
  rules: string;
  /** What each form of move does. */
  actions: Record<string, string>;
  /** Whole-number settings, with their defaults. */
  options?: Record<string, { value: number; summary: string }>;
  /** Only a model may move for an `ai` seat. */
  ownMovesOnly?: boolean;
  /** Moves that must be asked for in full: never a default, and never guessed from an abbreviation. */
  drastic?: RegExp;
  banter?: Banter<State>;
  setup(start: Start, play: Play): Own;
  /** The seat that play waits for. Others may have legal moves too. */
  turn(state: State): number;
  legal(state: State, seat: number): string[];
  /** A few good moves, judged from what the seat may see. Seats with no model pick among them. */
  sensible?(state: State, seat: number, legal: string[]): string[];
  /** Turns other ways to write a move into the listed one. */
  read?(words: string[], state: State, seat: number): string[];
  /** A better reason for a refusal than the list of legal moves. */
  whyNot?(words: string[], state: State, seat: number): string | undefined;
  /** Changes the state, which is the engine's own copy, by a legal move. */
  apply(state: State, seat: number, words: string[], play: Play): void;
  outcome(state: State): Outcome | null;
  /** The fields that everybody may see. */
  show(state: State): object;
  /** The fields that one seat may see. */
  view?(state: State, seat: number): object;
  /** Whether players hold cards that the others must not see. */
  hiddenHands?: boolean;
  /** The table as text, for one seat or for an onlooker. */
  draw(state: State, seat?: number): string;
  /** The public text that every state stores, where the drawing is too large for that. */
  describe?(state: State): string;
}
