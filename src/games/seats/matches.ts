import { toNexusError } from "../../core/errors.ts";
import type { Context } from "../../core/operation.ts";
import type { Member } from "../../models/member.ts";
import { addUsage, NO_USAGE } from "../../models/usage.ts";
import { worldService } from "../../world/world.ts";
import type { Listing } from "../catalog.ts";
import { sum } from "../engine/helpers.ts";
import { newPosition } from "../engine/position.ts";
import { advance, type Run, runFrom } from "./advance.ts";
import { playerIds, seatMembers } from "./line-up.ts";

interface Contest {
  listing: Listing;
  members: Member[];
  matches: number;
  max_moves: number;
  seed: string;
  options: Record<string, number>;
}

function standing(player_id: string, runs: Run[]) {
  const turns = runs.flatMap((run) => run.turns.filter((turn) => turn.player_id === player_id));
  return {
    player_id,
    wins: runs.filter(({ position: { game, state } }) => game.outcome(state)?.winners.includes(player_id)).length,
    moves: turns.length,
    illegal_replies: sum(turns.map((turn) => turn.illegal_replies)),
    defaulted_moves: turns.filter((turn) => turn.defaulted).length,
  };
}

/** Plays whole games. The players shift one seat each match, and a deal is kept until all have had every seat. */
export async function holdMatches(context: Context, { listing, members, matches, max_moves, seed, options }: Contest) {
  const ids = playerIds(members, Math.max(members.length, listing.seats.min), []);
  const entrants = members.map((member, index) => ({ ...member, member_id: ids[index] as string }));
  const quiet = { ...context, report: undefined };
  const runs: Run[] = [];
  let stopped: string | null = null;
  for (let match = 0; match < matches && !stopped; match += 1) {
    context.report?.({ type: "progress", label: "matches", done: match, total: matches });
    const shift = match % ids.length;
    const players = [...ids.slice(shift), ...ids.slice(0, shift)];
    const deal = { seed: `${seed} ${match - shift}`, players, humans: [], options };
    const run = runFrom(await newPosition(context.use(worldService), listing.game_id, deal));
    try {
      await advance(quiet, run, await seatMembers(context, run.position.state, entrants), max_moves);
    } catch (error) {
      if (match === 0) throw error;
      stopped = toNexusError(error).message;
    }
    runs.push({ ...run, events: [] });
  }
  return {
    game_id: listing.game_id,
    standings: ids.map((id) => standing(id, runs)).sort((a, b) => b.wins - a.wins),
    matches: runs.map(({ position: { game, ref, state }, turns }) => ({
      game_ref: ref,
      players: state.players,
      moves: turns.length,
      outcome: game.outcome(state),
    })),
    stopped,
    usage: runs.map(({ usage }) => usage).reduce(addUsage, NO_USAGE),
  };
}
