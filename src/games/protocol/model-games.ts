import * as z from "zod/mini";
import { invalid, NexusError } from "../../core/errors.ts";
import { ObjectRef, Prose, Text } from "../../core/fields.ts";
import type { Context } from "../../core/operation.ts";
import { operation } from "../../core/operation.ts";
import { Member } from "../../models/member.ts";
import { isSecretShaped, redact } from "../../scrubber/scrub.ts";
import { openSeat } from "../../seats/open-seat.ts";
import { contribute } from "../../society/culture/contribute.ts";
import { credit } from "../../society/culture/portfolio.ts";
import { BY_NEXUS, worldService } from "../../world/world.ts";
import { type GameId, listingOf } from "../catalog.ts";
import { nameOf } from "../engine/helpers.ts";
import { type NewGame, type Position, positionAt } from "../engine/position.ts";
import { chooseMove, commitChoice, speak } from "../seats/turn.ts";
import { act, begin, catalogOf, Names, respond, Seed } from "./shared.ts";

const CODES = {
  long_shift: { over: "culture_long_shift_complete", illegal: "culture_invalid_ai_choice" },
  psyche_chess: { over: "culture_chess_complete", illegal: "culture_invalid_ai_chess_move" },
};

type Id = keyof typeof CODES;

const Humans = z._default(Names, []);
const ModelInput = z.strictObject({ game_ref: ObjectRef, member: Member });
const PromptedInput = z.strictObject({ ...ModelInput.shape, prompt: z.optional(Prose(4096)) });

const readingOperations = <const Prefix extends string>(prefix: Prefix, id: GameId) =>
  [
    operation({
      name: `${prefix}.catalog`,
      summary: `Show the rules of ${listingOf(id).title}.`,
      input: z.strictObject({}),
      run: async () => ({ catalog: await catalogOf(id) }),
    }),
    operation({
      name: `${prefix}.inspect`,
      summary: `Read a state of ${listingOf(id).title}.`,
      input: z.strictObject({ game_ref: ObjectRef }),
      run: async ({ game_ref }, { use }) => respond(await positionAt(use(worldService), game_ref, id)),
    }),
  ] as const;

async function open(context: Context, id: Id, request: NewGame) {
  if (isSecretShaped(request.seed))
    throw new NexusError("culture_secret_rejected", "The seed looks like a secret. Use plain words.");
  return respond((await begin(context, id, request)).position);
}

async function unfinished({ use }: Context, id: Id, game_ref: string): Promise<Position> {
  const position = await positionAt(use(worldService), game_ref, id);
  if (position.state.completed) throw new NexusError(CODES[id].over, "This game is over. Start a new one.");
  return position;
}

function takeSeat(context: Context, { state }: Position, seat: number, member: Member) {
  const player = nameOf(state, seat);
  if (state.controllers[player] !== "ai")
    throw new NexusError("culture_ai_seat_required", `${player} is a person's seat. No model may act for it.`);
  if (member.member_id !== player)
    throw new NexusError("culture_game_identity_mismatch", `This is for ${player} to do. Send that member.`);
  return openSeat(context, member);
}

/** One move by one model. Here the caller is told of an illegal reply, and decides what to do about it. */
async function modelMove(context: Context, id: Id, { game_ref, member }: z.output<typeof ModelInput>) {
  const position = await unfinished(context, id, game_ref);
  const seat = position.game.turn(position.state);
  const sitter = await takeSeat(context, position, seat, member);
  const choice = await chooseMove(context, position, seat, sitter);
  if (choice.move === undefined) {
    const remedy = "Ask again, or call game.advance, which makes a default move.";
    throw new NexusError(CODES[id].illegal, `${member.member_id} gave no legal move in two tries. ${remedy}`);
  }
  const next = commitChoice(context, position, seat, sitter, choice);
  return { ...respond(next), move: choice.move, execution_ref: next.state.execution_ref, usage: choice.usage };
}

export const [shiftCatalog, shiftInspect] = readingOperations("long.shift", "long_shift");

export const shiftNew = operation({
  name: "long.shift.new",
  summary: "Start The Long Shift.",
  input: z.strictObject({ seed: Seed, players: z._default(Names, ["Alpha", "Beta"]), human_players: Humans }),
  writes: true,
  run: ({ seed, players, human_players: humans }, context) => open(context, "long_shift", { seed, players, humans }),
});

export const shiftAct = operation({
  name: "long.shift.act",
  summary: "Make a person's choice in The Long Shift.",
  input: z.strictObject({ game_ref: ObjectRef, player_id: Text, choice_id: Prose(256) }),
  writes: true,
  run: async ({ game_ref, player_id, choice_id }, context) =>
    respond(await act(context, "long_shift", game_ref, { player_id, action: choice_id, args: [] })),
});

export const shiftModelAct = operation({
  name: "long.shift.ai_act",
  summary: "Have a model make its choice in The Long Shift.",
  input: ModelInput,
  writes: true,
  async run(input, context) {
    const { move: choice_id, ...response } = await modelMove(context, "long_shift", input);
    return { ...response, choice_id };
  },
});

export const shiftNarrate = operation({
  name: "long.shift.narrate",
  summary: "Have any model narrate a state of The Long Shift. The game is unchanged.",
  input: PromptedInput,
  writes: true,
  async run({ game_ref, member, prompt = "Narrate this moment." }, context) {
    const world = context.use(worldService);
    await positionAt(world, game_ref, "long_shift");
    const brief = "You narrate a comedy about a space crew's bad shift. Tell what has happened in a short paragraph.";
    const work = await contribute(context, { member, mode_id: "anarchy", brief, prompt, source_refs: [game_ref] });
    const payload = { game_ref, narrator_id: member.member_id, model_id: member.model_id, text: work.text };
    return world.store.write(() => {
      const narration = world.put({ object_type: "nexus_long_shift_narration", payload, provenance: BY_NEXUS });
      const done = { prompt: work.prompt, output: work.text, source_refs: [game_ref, narration.object_id] };
      return { game_ref, narration, progression: credit(world, member, "narrate_long_shift", done), usage: work.usage };
    });
  },
});

export const [chessCatalog, chessInspect] = readingOperations("psyche.chess", "psyche_chess");

export const chessNew = operation({
  name: "psyche.chess.new",
  summary: "Start a game of Psyche-Out Chess.",
  input: z.strictObject({
    white_player: z._default(Text, "Alpha"),
    black_player: z._default(Text, "Beta"),
    human_players: Humans,
  }),
  writes: true,
  run: ({ white_player, black_player, human_players: humans }, context) =>
    open(context, "psyche_chess", { seed: "chess", players: [white_player, black_player], humans }),
});

export const chessMove = operation({
  name: "psyche.chess.move",
  summary: "Make a person's chess move, or resign, or offer, accept or claim a draw.",
  input: z.strictObject({ game_ref: ObjectRef, player_id: Text, move: Prose(256) }),
  writes: true,
  run: async ({ game_ref, player_id, move }, context) =>
    respond(await act(context, "psyche_chess", game_ref, { player_id, action: move, args: [] })),
});

export const chessModelMove = operation({
  name: "psyche.chess.ai_move",
  summary: "Have a model make its chess move.",
  input: ModelInput,
  writes: true,
  run: (input, context) => modelMove(context, "psyche_chess", input),
});

export const chessTaunt = operation({
  name: "psyche.chess.taunt",
  summary: "Have the waiting model say one line to the mover.",
  input: PromptedInput,
  writes: true,
  async run({ game_ref, member, prompt }, context) {
    const position = await unfinished(context, "psyche_chess", game_ref);
    const { game, state } = position;
    const seat = 1 - game.turn(state);
    const sitter = await takeSeat(context, position, seat, member);
    if (game.banter?.speaker(state) !== seat) throw invalid("No taunt is allowed now. Wait for the next turn.");
    const { position: next, line, usage } = await speak(context, position, seat, sitter, prompt && redact(prompt));
    return { ...respond(next), psyche_line: line, usage };
  },
});
