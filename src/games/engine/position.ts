import { invalid, NexusError } from "../../core/errors.ts";
import { ref as hashOf } from "../../core/ref.ts";
import { shorten } from "../../core/text.ts";
import { isSecretShaped } from "../../scrubber/scrub.ts";
import type { Mover } from "../../society/culture/played.ts";
import { BY_NEXUS, type World } from "../../world/world.ts";
import { type GameId, type Listing, listingOf } from "../catalog.ts";
import type { Game, GameEvent, Play, Table } from "./game.ts";
import { byPlayer, lines, nameOf } from "./helpers.ts";
import { abbreviated, summarised, wordsOf } from "./moves.ts";
import { seededRng } from "./rng.ts";

/** A stored state with its rules. A step uses up the position that it starts from: go on with the one it gives. */
export type Position = { listing: Listing; game: Game; ref: string; state: Table };

export interface NewGame {
  seed: string;
  players: string[];
  humans: string[];
  options?: Record<string, number>;
}

const KEPT_EVENTS = 6;
const EVENTS_IN_CONTENT = 2;

function checkRoster({ title, seats: { min, max } }: Listing, game: Game, { players, humans }: NewGame) {
  if ([...players, ...humans].some(isSecretShaped)) {
    const code = game.ownMovesOnly ? "culture_secret_rejected" : "invalid_request";
    throw new NexusError(code, "A player's id looks like a secret. Use a plain name.");
  }
  const malformed = players.find((player) => !/^[\w.-]{1,32}$/.test(player));
  if (malformed !== undefined)
    throw invalid(`"${shorten(malformed, 40)}" is no player id. Use up to 32 letters, digits and _.-`);
  if (players.length < min || players.length > max)
    throw invalid(`${title} seats ${min === max ? min : `${min} to ${max}`}, and ${players.length} were named.`);
  if (new Set(players.map((player) => player.toLowerCase())).size < players.length)
    throw invalid("Two players have the same id, letter case aside. Rename one.");
  const unseated = humans.find((human) => !players.includes(human));
  if (unseated !== undefined) throw invalid(`${unseated} is a human player with no seat. Add them to players.`);
}

function optionsFor({ options: known = {} }: Game, chosen: Record<string, number> = {}): Record<string, number> {
  const unknown = Object.keys(chosen).find((name) => !Object.hasOwn(known, name));
  if (unknown)
    throw invalid(`This game has no option "${unknown}". It has: ${Object.keys(known).join(", ") || "none"}.`);
  return Object.fromEntries(Object.entries(known).map(([name, { value }]) => [name, chosen[name] ?? value]));
}

/** Lets the rules change a state, and stores the result. */
export function step(world: World, from: Omit<Position, "ref"> & { ref: string | null }, change: (play: Play) => void) {
  const { listing, game, state } = from;
  const events: GameEvent[] = [];
  state.execution_ref = null;
  const rng = seededRng(`${state.entropy} ${from.ref ? state.move_count : "setup"}`);
  change({ rng, say: (kind, text) => events.push({ kind, text }) });
  state.previous_state_ref = from.ref;
  state.new_events = events.length;
  state.event_log = [...state.event_log, ...events].slice(-Math.max(KEPT_EVENTS, events.length));
  const outcome = game.outcome(state);
  state.completed = outcome !== null;
  const latest = state.event_log.slice(-EVENTS_IN_CONTENT).map(({ text }) => text);
  state.content = lines(listing.title, game.describe?.(state) ?? game.draw(state), ...latest, outcome?.text);
  const { object_id } = world.put({ object_type: game.objectType, payload: state, provenance: BY_NEXUS });
  return { listing, game, state, ref: object_id };
}

export async function newPosition(world: World, id: GameId, request: NewGame): Promise<Position> {
  const listing = listingOf(id);
  const game = await listing.load();
  checkRoster(listing, game, request);
  const start = { players: request.players, options: optionsFor(game, request.options) };
  const state: Table = {
    ...start,
    format: 1,
    schema: game.schema,
    game_id: id,
    controllers: byPlayer(start, (seat) => (request.humans.includes(nameOf(start, seat)) ? "human" : "ai")),
    entropy: hashOf(id, request.seed).slice(-32),
    move_count: 0,
    moved_by: [],
    previous_state_ref: null,
    execution_ref: null,
    event_log: [],
    new_events: 0,
    completed: false,
    content: "",
  };
  return step(world, { listing, game, state, ref: null }, (play) => Object.assign(state, game.setup(start, play)));
}

/** The position at a ref, which must be of the game `id` if one is given. */
export async function positionAt(world: World, ref: string, id?: GameId): Promise<Position> {
  const { object_type, payload: state } = world.get<Table>(ref);
  const listing = id ? listingOf(id) : listingOf(state.game_id);
  const game = await listing?.load();
  if (!listing || game?.objectType !== object_type)
    throw invalid(`${ref} is a ${object_type}. Give the ref of a state of ${id ? listingOf(id).title : "a game"}.`);
  if (state.format !== 1) throw invalid(`${ref} was stored by another program or a newer NEXUS. Start a new game.`);
  return { listing, game, ref, state };
}

export function seatOf({ state: { players } }: Position, player: string): number {
  const seat = players.indexOf(player);
  if (seat === -1) throw invalid(`${player} has no seat in this game. The players are ${players.join(", ")}.`);
  return seat;
}

/** The player that play waits for, or null once the game is over. */
export const currentPlayer = ({ game, state }: Position): string | null =>
  state.completed ? null : nameOf(state, game.turn(state));

export const legalMoves = ({ game, state }: Position, seat: number): string[] =>
  state.completed ? [] : game.legal(state, seat);

function understood({ game, state }: Position, seat: number, text: string): string {
  const words = wordsOf(text);
  return (game.read?.(words, state, seat) ?? words).join(" ").toLowerCase();
}

/** The listed form of a move that may be written otherwise. */
export function listedMove(position: Position, seat: number, text: string, legal: string[]): string | undefined {
  const wanted = understood(position, seat, text);
  return legal.includes(wanted) ? wanted : legal.find((move) => move.toLowerCase() === wanted);
}

function refusal(position: Position, seat: number, text: string, legal: string[]): NexusError {
  const { game, state } = position;
  if (state.completed) return invalid("This game is over. Start a new one, or play on from an earlier ref.");
  const player = nameOf(state, seat);
  if (legal.length === 0) return invalid(`${player} has no move now. It is the turn of ${currentPlayer(position)}.`);
  const why = game.whyNot?.(wordsOf(text), state, seat);
  return invalid(why ?? `${player} cannot "${shorten(text, 60)}" now. Legal moves: ${summarised(game, legal)}`);
}

/** Makes a legal move. With no `mover` it was made by default, and counts for nobody. */
export const makeMove = (world: World, position: Position, seat: number, move: string, made: Made): Position =>
  step(world, position, (play) => {
    const { game, state } = position;
    const { mover, execution_ref = null, notice } = made;
    if (notice) play.say("default_move", notice);
    game.apply(state, seat, move.split(" "), play);
    state.move_count += 1;
    state.execution_ref = execution_ref;
    const known = state.moved_by.some((one) => one.player_id === mover?.player_id && one.model_id === mover.model_id);
    if (mover && !known) state.moved_by.push(mover);
  });

type Made = { mover?: Mover; execution_ref?: string; notice?: string };

/** Makes the move that a caller sent. A person at a prompt may abbreviate it. */
export function submitMove(world: World, position: Position, player: string, text: string, typed = false): Position {
  const { game, state } = position;
  const seat = seatOf(position, player);
  const legal = legalMoves(position, seat);
  if (game.ownMovesOnly && state.controllers[player] === "ai" && legal.length > 0)
    throw new NexusError("culture_ai_execution_required", `${player} is a model's seat. Let its model move.`);
  const listed = listedMove(position, seat, text, legal);
  const guessed = typed && !listed ? abbreviated(understood(position, seat, text), legal) : [];
  const meant = listed ? [listed] : guessed.filter((move) => !game.drastic?.test(move));
  const [move] = meant;
  if (move === undefined) throw refusal(position, seat, text, legal);
  if (meant.length > 1) throw invalid(`"${shorten(text, 60)}" could be: ${summarised(game, meant)}. Say which.`);
  return makeMove(world, position, seat, move, { mover: { player_id: player, model_id: null } });
}
