import { randomUUID } from "node:crypto";
import * as z from "zod/mini";
import { invalid, toNexusError } from "../core/errors.ts";
import { Integer, ObjectRef, Prose, Text } from "../core/fields.ts";
import { operation } from "../core/operation.ts";
import { worldService } from "../world/world.ts";
import { LISTINGS, type Listing, listingNamed } from "./catalog.ts";
import { newPosition, positionAt, seatOf, submitMove } from "./engine/position.ts";
import { screenOf, seatAtScreen } from "./engine/views.ts";
import { advance, runFrom } from "./seats/advance.ts";
import { LineUpFields, namedMembers, playerIds, seatMembers } from "./seats/line-up.ts";
import { holdMatches } from "./seats/matches.ts";

const DealFields = {
  game_id: Prose(64),
  seed: z.optional(Prose(128)),
  options: z._default(z.record(z.string(), Integer(0, 100_000)), {}),
};

function refuseModels({ title, peopleOnly }: Listing, models: number): void {
  if (peopleOnly && models > 0) throw invalid(`${title} is for one person alone. Name no model, and take the seat.`);
}

export const list = operation({
  name: "game.list",
  summary: "List the games.",
  input: z.strictObject({}),
  run: () => ({
    games: LISTINGS.map(({ game_id, title, summary, seats, peopleOnly }) => ({
      game_id,
      title,
      summary,
      min_players: seats.min,
      max_players: seats.max,
      models_may_play: !peopleOnly,
    })),
  }),
});

export const rules = operation({
  name: "game.rules",
  summary: "Show a game's rules, moves and options.",
  input: z.strictObject({ game_id: DealFields.game_id }),
  async run({ game_id }) {
    const listing = listingNamed(game_id);
    const { rules, actions, options = {} } = await listing.load();
    return { game_id: listing.game_id, title: listing.title, rules, actions, options };
  },
});

export const start = operation({
  name: "game.start",
  summary: "Start any game, for people and models. The offline engine fills the seats that are left.",
  input: z.strictObject({
    ...DealFields,
    human_players: z._default(z.array(Text), ["operator"]),
    player_count: z.optional(Integer(1, 16)),
    ...LineUpFields,
  }),
  writes: true,
  async run({ game_id, seed = randomUUID(), options, human_players: humans, player_count, ...lineUp }, context) {
    const listing = listingNamed(game_id);
    const named = namedMembers(context, lineUp);
    const count = Math.max((player_count ?? listing.seats.usual) - humans.length, named.length);
    refuseModels(listing, count);
    const ids = playerIds(named, count, humans);
    const deal = { seed, options, humans, players: [...humans, ...ids] };
    const position = await newPosition(context.use(worldService), listing.game_id, deal);
    const members = named.map((member, index) => ({ ...member, member_id: ids[index] as string }));
    await seatMembers(context, position.state, members);
    return { ...screenOf(position), members };
  },
});

export const view = operation({
  name: "game.view",
  summary: "Draw any game as one player sees it, with their legal moves.",
  input: z.strictObject({ game_ref: ObjectRef, player_id: z.optional(Text) }),
  async run({ game_ref, player_id }, { use }) {
    const position = await positionAt(use(worldService), game_ref);
    return screenOf(position, player_id === undefined ? undefined : seatOf(position, player_id));
  },
});

export const move = operation({
  name: "game.move",
  summary: "Make a move in any game, as a person would type it.",
  input: z.strictObject({ game_ref: ObjectRef, text: Prose(256), player_id: z.optional(Text) }),
  writes: true,
  async run({ game_ref, text, player_id }, { use }) {
    const position = await positionAt(use(worldService), game_ref);
    const player = player_id ?? position.state.players[seatAtScreen(position) ?? -1];
    if (player === undefined) throw invalid("It is no person's turn. Name a player_id, or call game.advance.");
    const next = submitMove(use(worldService), position, player, text, true);
    return screenOf(next, player_id === undefined ? undefined : seatOf(next, player_id));
  },
});

export const advanceGame = operation({
  name: "game.advance",
  summary: "Let the models move until it is a person's turn or the game is over.",
  input: z.strictObject({
    game_ref: ObjectRef,
    player_id: z.optional(Text),
    max_moves: z._default(Integer(1, 10_000), 200),
    ...LineUpFields,
  }),
  writes: true,
  async run({ game_ref, player_id, max_moves, ...lineUp }, context) {
    const run = runFrom(await positionAt(context.use(worldService), game_ref));
    const seat = player_id === undefined ? undefined : seatOf(run.position, player_id);
    const seats = await seatMembers(context, run.position.state, namedMembers(context, lineUp));
    try {
      await advance(context, run, seats, max_moves);
    } catch (error) {
      const { code, message } = toNexusError(error);
      if (run.position.ref === game_ref || !["adapter_unavailable", "cancelled"].includes(code)) throw error;
      context.warn(`Play stopped early. ${message}`);
    }
    return { ...screenOf(run.position, seat, run.events), turns: run.turns, usage: run.usage };
  },
});

export const match = operation({
  name: "game.match",
  summary: "Pit models against each other for several games, and count wins and illegal replies.",
  input: z.strictObject({
    ...DealFields,
    matches: z._default(Integer(1, 1000), 2),
    max_moves: z._default(Integer(1, 100_000), 3000),
    ...LineUpFields,
  }),
  writes: true,
  run({ game_id, seed = randomUUID(), options, matches, max_moves, ...lineUp }, context) {
    const listing = listingNamed(game_id);
    refuseModels(listing, 1);
    return holdMatches(context, { listing, members: namedMembers(context, lineUp), matches, max_moves, seed, options });
  },
});
