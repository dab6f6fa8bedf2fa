import { setImmediate } from "node:timers/promises";
import type { Context } from "../../core/operation.ts";
import type { Seat } from "../../models/seat.ts";
import { addUsage, NO_USAGE, type Usage } from "../../models/usage.ts";
import type { GameEvent } from "../engine/game.ts";
import { nameOf } from "../engine/helpers.ts";
import type { Position } from "../engine/position.ts";
import { newEvents } from "../engine/views.ts";
import { chooseMove, commitChoice, speak } from "./turn.ts";

/** The move itself is left out: it may name cards that only its player saw. */
export type Turn = { player_id: string; illegal_replies: number; defaulted: boolean; execution_ref: string | null };

/** What seats have played so far. It stays true when a seat fails, so that no move that was paid for is lost. */
export type Run = { position: Position; events: GameEvent[]; turns: Turn[]; usage: Usage };

export const runFrom = (position: Position): Run => ({ position, events: [], turns: [], usage: NO_USAGE });

/** Lets the seats play until it is a person's turn, the game is over, or they have made `maxMoves` moves. */
export async function advance(context: Context, run: Run, seats: Map<string, Seat>, maxMoves: number): Promise<void> {
  const { game, state } = run.position;

  function reach(position: Position, usage: Usage): void {
    run.position = position;
    run.events.push(...newEvents(position));
    run.usage = addUsage(run.usage, usage);
  }

  while (!state.completed && run.turns.length < maxMoves) {
    // Seats with no model never wait, which would starve Ctrl-C and the ledger.
    await setImmediate();
    const speaker = game.banter?.speaker(state);
    const talker = speaker !== undefined && seats.get(nameOf(state, speaker));
    if (talker) {
      const { position, usage } = await speak(context, run.position, speaker, talker);
      reach(position, usage);
    }
    const seat = game.turn(state);
    const player_id = nameOf(state, seat);
    const sitter = seats.get(player_id);
    if (!sitter) return;
    context.report?.({ type: "round", name: `move ${state.move_count + 1}` });
    context.report?.({ type: "seat", member_id: player_id, state: "thinking" });
    const choice = await chooseMove(context, run.position, seat, sitter);
    reach(commitChoice(context, run.position, seat, sitter, choice), choice.usage);
    const { illegal_replies, move } = choice;
    run.turns.push({ player_id, illegal_replies, defaulted: !move, execution_ref: state.execution_ref });
    context.report?.({ type: "seat", member_id: player_id, state: "answered" });
  }
}
