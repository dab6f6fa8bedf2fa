import * as z from "zod/mini";
import { NexusError } from "../../core/errors.ts";
import { ObjectRef, Prose, Text } from "../../core/fields.ts";
import { operation } from "../../core/operation.ts";
import { paragraphs } from "../../council/prompts.ts";
import { Member } from "../../models/member.ts";
import { isSecretShaped } from "../../scrubber/scrub.ts";
import { BY_OPERATOR, type World, type WorldObject, worldService } from "../../world/world.ts";
import { ACTIVITIES, keysOf, NO_EFFECT, PLAY, WORK } from "./activities.ts";
import { contribute, seatInPerson } from "./contribute.ts";
import type { Played } from "./played.ts";
import { credit, portfolioOf } from "./portfolio.ts";

type Commission = {
  title: string;
  activity_id: string;
  brief: string;
  source_refs: string[];
  assignee_id: string | null;
};

const COMMISSION = "ai_progression_commission";
const MAX_SOURCES = 8;
const MAX_PROMPT = 8192;

const Sources = z._default(
  z.array(ObjectRef).check(
    z.maxLength(MAX_SOURCES),
    z.refine((refs) => new Set(refs).size === refs.length, "must name each ref once"),
  ),
  [],
);

const refusal = (code: string, message: string): NexusError => new NexusError(`progression_${code}`, message);

/** The brief for an activity that can be asked for. Play and performance accrue only where they happen. */
function briefFor(activity_id: string): string {
  const work = keysOf(WORK).find((id) => id === activity_id);
  if (work) return WORK[work][2];
  if (!ACTIVITIES.some((known) => known.activity_id === activity_id))
    throw refusal("unknown_activity", `There is no such activity. Use one of: ${keysOf(WORK).join(", ")}.`);
  if (activity_id.startsWith("play_"))
    throw refusal("play_requires_game_ref", "Play is credited from a game. Call progression.play.record.");
  throw refusal(
    "dedicated_surface_required",
    "This accrues by itself. Call culture.open_mic.perform or long.shift.narrate.",
  );
}

function checkSources(world: World, refs: string[]): void {
  if (refs.length > MAX_SOURCES)
    throw refusal("invalid_sources", `That makes over ${MAX_SOURCES} sources. Give fewer.`);
  const missing = refs.find((ref) => !world.find(ref));
  if (missing) throw refusal("source_not_found", `${missing} is not in this world. Check the ref.`);
}

function commissionAt(world: World, ref: string): WorldObject<Commission> {
  if (world.find(ref)?.object_type === COMMISSION) return world.get<Commission>(ref);
  throw refusal("commission_not_found", `${ref} is no commission in this world. Check the ref.`);
}

export const progressionPolicy = operation({
  name: "progression.policy",
  summary: "Show what a portfolio can and cannot change.",
  input: z.strictObject({}),
  run: () => ({
    policy: { ...NO_EFFECT, vote_weight_created: 0, max_prompt_chars: MAX_PROMPT, max_source_refs: MAX_SOURCES },
  }),
});

export const activities = operation({
  name: "progression.activities",
  summary: "List the activities that a portfolio counts.",
  input: z.strictObject({}),
  run: () => ({ activities: ACTIVITIES }),
});

export const act = operation({
  name: "progression.act",
  summary: "Have a member do a piece of work, and add it to its portfolio.",
  input: z.strictObject({
    member: Member,
    activity_id: Text,
    prompt: Prose(MAX_PROMPT),
    source_refs: Sources,
    commission_ref: z.optional(ObjectRef),
    mode: z._default(Text, "analytical"),
  }),
  codes: { source_refs: "progression_invalid_sources" },
  writes: true,
  async run({ member, activity_id, commission_ref, mode: mode_id, ...given }, context) {
    const world = context.use(worldService);
    const task = briefFor(activity_id);
    const order = commission_ref === undefined ? undefined : commissionAt(world, commission_ref).payload;
    if (order && (order.activity_id !== activity_id || (order.assignee_id ?? member.member_id) !== member.member_id))
      throw refusal(
        "commission_mismatch",
        `This commission is for ${order.activity_id} by ${order.assignee_id ?? "anybody"}. Send that.`,
      );
    const source_refs = [...new Set([...(order?.source_refs ?? []), ...given.source_refs])];
    checkSources(world, source_refs);
    const brief = paragraphs(task, order && `Commission: ${order.title}. ${order.brief}`);
    const {
      prompt,
      text: output,
      ...rest
    } = await contribute(context, { member, mode_id, brief, prompt: given.prompt, source_refs });
    return {
      ...credit(world, member, activity_id, { prompt, output, source_refs, commission_ref }),
      ...rest,
      ...NO_EFFECT,
    };
  },
});

export const commissionCreate = operation({
  name: "progression.commission.create",
  summary: "Commission a piece of work, from one member or from anybody.",
  input: z.strictObject({
    title: Prose(160),
    activity_id: Text,
    brief: Prose(MAX_PROMPT),
    source_refs: Sources,
    assignee_id: z.optional(Member.shape.member_id),
  }),
  codes: {
    title: "progression_invalid_commission",
    brief: "progression_invalid_commission",
    source_refs: "progression_invalid_sources",
  },
  writes: true,
  run({ assignee_id = null, ...fields }, { use }) {
    const world = use(worldService);
    briefFor(fields.activity_id);
    if ([fields.title, fields.brief, assignee_id ?? ""].some(isSecretShaped))
      throw refusal("secret_rejected", "The commission holds a secret. Take it out.");
    checkSources(world, fields.source_refs);
    return {
      commission: world.put({ object_type: COMMISSION, payload: { ...fields, assignee_id }, provenance: BY_OPERATOR }),
    };
  },
});

export const commissionInspect = operation({
  name: "progression.commission.inspect",
  summary: "Read a commission.",
  input: z.strictObject({ commission_ref: ObjectRef }),
  run: ({ commission_ref }, { use }) => ({ commission: commissionAt(use(worldService), commission_ref) }),
});

export const playRecord = operation({
  name: "progression.play.record",
  summary: "Credit a member for a game in which it made a move.",
  input: z.strictObject({ member: Member, game_kind: z.enum(keysOf(PLAY)), game_ref: ObjectRef }),
  codes: { game_kind: "progression_invalid_play" },
  writes: true,
  async run({ member, game_kind, game_ref }, context) {
    const world = context.use(worldService);
    const { member_id, model_id } = member;
    const { object_type, payload: game } = world.get<Played>(game_ref);
    const { label, type, mustFinish } = PLAY[game_kind];
    if (object_type !== type || !game.moved_by)
      throw refusal("invalid_play", `${game_ref} is no state of ${game_kind}. Check the ref and the kind.`);
    if (game.controllers[member_id] !== "ai")
      throw refusal("game_identity_mismatch", `${member_id} has no model's seat in this game. Send a member that has.`);
    if (mustFinish && !game.completed) throw refusal("game_incomplete", "This game is not over. Give its last state.");
    // A caller may relay a seat's Monopoly moves, which then name no model.
    if (!game.moved_by.some((mover) => mover.player_id === member_id && (mover.model_id ?? model_id) === model_id))
      throw refusal(
        "game_execution_mismatch",
        `${model_id} has made no move as ${member_id} here. Give a later state.`,
      );
    await seatInPerson(context, member, "analytical");
    const done = { prompt: label, output: `${member_id} took part.`, source_refs: [game_ref], game_ref };
    const secret_scrub = { prompt_changed: false, output_changed: false };
    return { ...credit(world, member, `play_${game_kind}`, done), secret_scrub, ...NO_EFFECT };
  },
});

export const portfolio = operation({
  name: "progression.portfolio",
  summary: "Show what a member and model have done. It grants nothing.",
  input: z.strictObject({ actor_id: Member.shape.member_id, model_id: Member.shape.model_id }),
  run: ({ actor_id, model_id }, { use }) => portfolioOf(use(worldService), { member_id: actor_id, model_id }),
});
