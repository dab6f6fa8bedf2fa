import * as z from "zod/mini";
import { invalid, NexusError } from "../../core/errors.ts";
import { Prose, Text } from "../../core/fields.ts";
import { operation } from "../../core/operation.ts";
import { Member } from "../../models/member.ts";
import { BY_NEXUS, worldService } from "../../world/world.ts";
import { keysOf, NO_EFFECT, OPEN_MIC } from "./activities.ts";
import { contribute } from "./contribute.ts";
import { credit } from "./portfolio.ts";

const MAX_PROMPT = 4096;

export const culturePolicy = operation({
  name: "culture.policy",
  summary: "Show what performances can and cannot change.",
  input: z.strictObject({}),
  run: () => ({ policy: { ...NO_EFFECT, vote_weight_created: 0, max_prompt_chars: MAX_PROMPT } }),
});

export const catalog = operation({
  name: "culture.open_mic.catalog",
  summary: "List the kinds of Open Mic performance.",
  input: z.strictObject({}),
  run: () => ({ catalog: { kinds: OPEN_MIC } }),
});

export const perform = operation({
  name: "culture.open_mic.perform",
  summary: "Have a member perform at the Open Mic.",
  input: z.strictObject({
    member: Member,
    kind: z.enum(keysOf(OPEN_MIC)),
    prompt: Prose(Number.MAX_SAFE_INTEGER),
    mode: z._default(Text, "anarchy"),
  }),
  codes: { kind: "culture_invalid_performance_kind" },
  writes: true,
  async run({ member, kind, prompt: given, mode: mode_id }, context) {
    if ([...given.slice(0, 2 * MAX_PROMPT + 1)].length > MAX_PROMPT)
      throw new NexusError(
        "culture_performance_prompt_too_large",
        `The prompt is over ${MAX_PROMPT} characters. Shorten it.`,
      );
    if (member.adapter_id === "offline")
      throw invalid("The offline engine only quotes evidence, so it cannot perform. Name a model.");
    const { activity_id, brief } = OPEN_MIC[kind];
    const { prompt, text, ...rest } = await contribute(context, {
      member,
      mode_id,
      brief,
      prompt: given,
      source_refs: [],
    });
    const payload = {
      kind,
      author_id: member.member_id,
      model_id: member.model_id,
      mode_id,
      prompt,
      text,
      ...NO_EFFECT,
    };
    const world = context.use(worldService);
    return world.store.write(() => {
      const performance = world.put({ object_type: "nexus_performance_artifact", payload, provenance: BY_NEXUS });
      const progression = credit(world, member, activity_id, {
        prompt,
        output: text,
        source_refs: [performance.object_id],
      });
      return { performance, progression, ...rest, ...NO_EFFECT };
    });
  },
});
