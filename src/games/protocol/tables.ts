import * as z from "zod/mini";
import { operation } from "../../core/operation.ts";
import { worldService } from "../../world/world.ts";
import { type GameId, listingOf } from "../catalog.ts";
import { positionAt } from "../engine/position.ts";
import { HOUSE_NAMES } from "../seats/line-up.ts";
import { ActInput, act, begin, catalogOperation, InspectInput, Names, respond, Seed } from "./shared.ts";

function tableOperations<const Id extends GameId>(id: Id) {
  const { title, seats } = listingOf(id);
  return [
    catalogOperation(id),
    operation({
      name: `game.${id}.new`,
      summary: `Start a game of ${title}.`,
      input: z.strictObject({
        seed: Seed,
        players: z._default(Names, ["operator", ...HOUSE_NAMES].slice(0, seats.usual)),
        human_players: z._default(Names, []),
      }),
      writes: true,
      async run({ seed, players, human_players }, context) {
        const humans = human_players.length > 0 ? human_players : players.slice(0, 1);
        const { position, secret_scrub } = await begin(context, id, { seed, players, humans });
        return { ...respond(position, players[0]), secret_scrub };
      },
    }),
    operation({
      name: `game.${id}.inspect`,
      summary: `Read a state of ${title}, as an onlooker or as one player.`,
      input: InspectInput,
      run: async ({ game_ref, player_id }, { use }) =>
        respond(await positionAt(use(worldService), game_ref, id), player_id),
    }),
    operation({
      name: `game.${id}.act`,
      summary: `Make a move in ${title}.`,
      input: ActInput,
      writes: true,
      run: async ({ game_ref, ...move }, context) => respond(await act(context, id, game_ref, move), move.player_id),
    }),
  ] as const;
}

export const [unoCatalog, unoNew, unoInspect, unoAct] = tableOperations("uno");
export const [monopolyCatalog, monopolyNew, monopolyInspect, monopolyAct] = tableOperations("monopoly");
export const [fiveHundredCatalog, fiveHundredNew, fiveHundredInspect, fiveHundredAct] = tableOperations("500");
export const [blackjackCatalog, blackjackNew, blackjackInspect, blackjackAct] = tableOperations("blackjack");
