import * as z from "zod/mini";
import { ObjectRef, Prose, Text } from "../../core/fields.ts";
import type { Host } from "../../core/host.ts";
import { operation } from "../../core/operation.ts";
import { scrub } from "../../scrubber/scrub.ts";
import { worldService } from "../../world/world.ts";
import { type GameId, listingOf } from "../catalog.ts";
import { type NewGame, newPosition, type Position, positionAt, seatOf, submitMove } from "../engine/position.ts";
import { publicState, seatView } from "../engine/views.ts";

export const Seed = z._default(Prose(128), "nexus");
export const Names = z.array(Text).check(z.maxLength(64));
export const MoveFields = { player_id: Text, action: Prose(256), args: z._default(z.array(Prose(256)), []) };
export const InspectInput = z.strictObject({ game_ref: ObjectRef, player_id: z.optional(Text) });
export const ActInput = z.strictObject({ game_ref: ObjectRef, ...MoveFields });

type Move = { player_id: string; action: string; args: string[] };

/** A game's verbs, each with its form and effect. */
export async function catalogOf(id: GameId) {
  const { schema, rules, actions } = await listingOf(id).load();
  const described = Object.entries(actions).map(([usage, description]) => ({
    action: usage.split(" ")[0] as string,
    usage,
    description,
  }));
  return { schema, rules, actions: described };
}

export const catalogOperation = <const Id extends GameId>(id: Id) =>
  operation({
    name: `game.${id}.catalog`,
    summary: `List the moves of ${listingOf(id).title}.`,
    input: z.strictObject({}),
    run: () => catalogOf(id),
  });

export async function begin({ use }: Host, id: GameId, request: NewGame) {
  const { text: seed, ...secret_scrub } = scrub(request.seed);
  return { position: await newPosition(use(worldService), id, { ...request, seed }), secret_scrub };
}

export async function act({ use }: Host, id: GameId, ref: string, { player_id, action, args }: Move) {
  const world = use(worldService);
  return submitMove(world, await positionAt(world, ref, id), player_id, [action, ...args].join(" "));
}

export const viewFor = (position: Position, player_id: string | undefined) =>
  player_id === undefined ? {} : { player_id, view: seatView(position, seatOf(position, player_id)) };

export const respond = (position: Position, player_id?: string) => ({
  game_id: position.listing.game_id,
  game_ref: position.ref,
  game: publicState(position),
  ...viewFor(position, player_id),
});
