import type { GameEvent } from "./game.ts";
import { nameOf } from "./helpers.ts";
import { summarised } from "./moves.ts";
import { currentPlayer, legalMoves, type Position } from "./position.ts";

/** What everybody may see. */
export function publicState(position: Position) {
  const { schema, players, controllers, completed, previous_state_ref, event_log, content } = position.state;
  const shared = { schema, players, controllers, completed, previous_state_ref, event_log, content };
  return { ...shared, current_player: currentPlayer(position), ...position.game.show(position.state) };
}

/** What one seat may see. */
export function seatView(position: Position, seat: number) {
  const { game, state } = position;
  const player_id = nameOf(state, seat);
  return {
    player_id,
    controller: state.controllers[player_id],
    current_player: currentPlayer(position),
    legal_actions: legalMoves(position, seat),
    last_event: state.event_log.at(-1) ?? null,
    ...game.view?.(state, seat),
  };
}

export const newEvents = ({ state }: Position): GameEvent[] =>
  state.event_log.slice(state.event_log.length - state.new_events);

/** The seat of the person whose turn it is; else of the only person; else none, since people share the screen. */
export function seatAtScreen(position: Position): number | undefined {
  const { players, controllers } = position.state;
  const people = players.filter((player) => controllers[player] === "human");
  const shown = people.length === 1 ? people[0] : people.find((player) => player === currentPlayer(position));
  return shown === undefined ? undefined : players.indexOf(shown);
}

/** Any game as text, for one seat or for an onlooker: all that a front needs to draw it and ask for a move. */
export function screenOf(position: Position, seat = seatAtScreen(position), events = newEvents(position)) {
  const { listing, game, ref, state } = position;
  const current_player = currentPlayer(position);
  const legal_moves = seat === undefined ? [] : legalMoves(position, seat);
  return {
    game_id: listing.game_id,
    title: listing.title,
    game_ref: ref,
    previous_state_ref: state.previous_state_ref,
    players: state.players,
    controllers: state.controllers,
    player_id: seat === undefined ? null : nameOf(state, seat),
    board: game.draw(state, seat),
    shows_hand: seat !== undefined && game.hiddenHands === true,
    events,
    legal_moves,
    moves_hint: summarised(game, legal_moves),
    current_player,
    waiting_for: current_player === null ? null : (state.controllers[current_player] ?? null),
    outcome: game.outcome(state),
  };
}

export type Screen = ReturnType<typeof screenOf>;
