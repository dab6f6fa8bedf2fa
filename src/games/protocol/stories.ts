import * as z from "zod/mini";
import { invalid } from "../../core/errors.ts";
import { ObjectRef, Text } from "../../core/fields.ts";
import type { Host } from "../../core/host.ts";
import { operation } from "../../core/operation.ts";
import { worldService } from "../../world/world.ts";
import { nameOf } from "../engine/helpers.ts";
import { currentPlayer, type Position, positionAt, submitMove } from "../engine/position.ts";
import { publicState } from "../engine/views.ts";
import {
  ActInput,
  act,
  begin,
  catalogOf,
  catalogOperation,
  InspectInput,
  MoveFields,
  Names,
  respond,
  Seed,
  viewFor,
} from "./shared.ts";

/** The protocol names no player in the Assembly, so the move is the chair's. */
async function chair({ use }: Host, game_ref: string, move: string) {
  const position = await positionAt(use(worldService), game_ref, "un");
  return respond(submitMove(use(worldService), position, currentPlayer(position) ?? nameOf(position.state, 0), move));
}

export const unCatalog = operation({
  name: "game.un.catalog",
  summary: "List the motions of the UN simulation.",
  input: z.object({}),
  async run() {
    const { actions, ...catalog } = await catalogOf("un");
    const motions = actions.filter(({ action }) => action !== "turn");
    return { ...catalog, actions: Object.fromEntries(motions.map((motion) => [motion.action, motion])) };
  },
});

export const unNew = operation({
  name: "game.un.new",
  summary: "Start a UN simulation.",
  input: z.object({ seed: Seed }),
  writes: true,
  async run({ seed }, context) {
    const chaired = { seed, players: ["operator"], humans: ["operator"], options: { motions: 0 } };
    const { position, secret_scrub } = await begin(context, "un", chaired);
    return { ...respond(position), secret_scrub };
  },
});

export const unInspect = operation({
  name: "game.un.inspect",
  summary: "Read a state of the UN simulation.",
  input: z.object({ game_ref: ObjectRef }),
  run: async ({ game_ref }, { use }) => respond(await positionAt(use(worldService), game_ref, "un")),
});

export const unAct = operation({
  name: "game.un.act",
  summary: "Pass a motion in the UN simulation.",
  input: z.object({ game_ref: ObjectRef, action: MoveFields.action, targets: MoveFields.args }),
  writes: true,
  run({ game_ref, action, targets }, context) {
    if (action.trim().toLowerCase() === "turn") throw invalid("turn is no motion. Call game.un.turn.");
    return chair(context, game_ref, [action, ...targets].join(" "));
  },
});

export const unTurn = operation({
  name: "game.un.turn",
  summary: "Let a turn pass in the UN simulation.",
  input: z.object({ game_ref: ObjectRef }),
  writes: true,
  run: ({ game_ref }, context) => chair(context, game_ref, "turn"),
});

const mudResponse = (position: Position, player_id?: string) => ({
  mud_ref: position.ref,
  mud: publicState(position),
  ...viewFor(position, player_id),
});

export const mudCatalog = catalogOperation("mud");

export const mudNew = operation({
  name: "game.mud.new",
  summary: "Open a HERESY MUD dungeon.",
  input: z.object({ seed: Seed, players: z._default(Names, ["operator"]) }),
  writes: true,
  async run({ seed, players }, context) {
    const { position, secret_scrub } = await begin(context, "mud", { seed, players, humans: players.slice(0, 1) });
    return { ...mudResponse(position, players[0]), secret_scrub };
  },
});

export const mudInspect = operation({
  name: "game.mud.inspect",
  summary: "Read a state of HERESY MUD, as an onlooker or as one player.",
  input: z.object({ mud_ref: ObjectRef, player_id: z.optional(Text) }),
  run: async ({ mud_ref, player_id }, { use }) =>
    mudResponse(await positionAt(use(worldService), mud_ref, "mud"), player_id),
});

export const mudAct = operation({
  name: "game.mud.act",
  summary: "Act in HERESY MUD.",
  input: z.object({ mud_ref: ObjectRef, ...MoveFields }),
  writes: true,
  run: async ({ mud_ref, ...move }, context) => mudResponse(await act(context, "mud", mud_ref, move), move.player_id),
});

export const dorkCatalog = catalogOperation("dork");

export const dorkNew = operation({
  name: "game.dork.new",
  summary: "Start a game of DORK.",
  input: z.strictObject({ seed: Seed, human_player_id: z._default(Text, "operator") }),
  writes: true,
  async run({ seed, human_player_id: player }, context) {
    const { position, secret_scrub } = await begin(context, "dork", { seed, players: [player], humans: [player] });
    return { ...respond(position, player), secret_scrub };
  },
});

export const dorkInspect = operation({
  name: "game.dork.inspect",
  summary: "Read a state of DORK.",
  input: InspectInput,
  async run({ game_ref, player_id }, { use }) {
    const position = await positionAt(use(worldService), game_ref, "dork");
    return respond(position, player_id ?? nameOf(position.state, 0));
  },
});

export const dorkAct = operation({
  name: "game.dork.act",
  summary: "Act in DORK.",
  input: ActInput,
  writes: true,
  run: async ({ game_ref, ...move }, context) => respond(await act(context, "dork", game_ref, move), move.player_id),
});
