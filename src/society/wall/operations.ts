import * as z from "zod/mini";
import { invalid, NexusError } from "../../core/errors.ts";
import { Integer, Text } from "../../core/fields.ts";
import { operation } from "../../core/operation.ts";
import { askSeat } from "../../models/ask-seat.ts";
import { Member } from "../../models/member.ts";
import type { Message } from "../../models/seat.ts";
import { isSecretShaped, scrub } from "../../scrubber/scrub.ts";
import { openSeat } from "../../seats/open-seat.ts";
import { resolveMembers } from "../../seats/roster.ts";
import { recordReply } from "../../stenographer/record.ts";
import { modeOf } from "../../world/modes.ts";
import { worldService } from "../../world/world.ts";
import { listPosts } from "./list.ts";
import { addPost, addTombstone, POST, TOMBSTONE, WALL_SCHEMA } from "./wall.ts";

const MAX_POST = 512;
const MAX_REASON = 256;
const MAX_PROMPT = 4096;
const LINE_BREAK = /[\r\n\v\f\u0085\u2028\u2029]/;

const longerThan = (text: string, limit: number): boolean => text.length > 2 * limit || [...text].length > limit;

function lineOf(text: string, limit: number, code: string, subject: string): { text: string; changed: boolean } {
  const line = text.trim();
  if (!line || LINE_BREAK.test(line) || longerThan(line, limit))
    throw new NexusError(code, `${subject} must be one line of 1 to ${limit} characters.`);
  return scrub(line);
}

function identity(id: string): string {
  if (isSecretShaped(id))
    throw new NexusError("wall_invalid_identity", "That name looks like a secret. Use a plain one.");
  return id;
}

export const post = operation({
  name: "wall.post",
  summary: "Add a one-line note to the Wall.",
  input: z.strictObject({ author_id: Text, text: Text }),
  writes: true,
  run(input, { use }) {
    const author_id = identity(input.author_id);
    const { text, changed } = lineOf(input.text, MAX_POST, "wall_post_invalid", "A post");
    return { post: addPost(use(worldService), { kind: "human", author_id }, text), secret_scrub: { changed } };
  },
});

export const aiPost = operation({
  name: "wall.ai_post",
  summary: "Have a member, or a named seat, write a note for the Wall.",
  input: z.strictObject({ member: z.optional(Member), seat: z.optional(Text), prompt: Text }),
  writes: true,
  async run(input, context) {
    if (longerThan(input.prompt, MAX_PROMPT))
      throw new NexusError("wall_prompt_too_large", `The prompt is over ${MAX_PROMPT} characters. Shorten it.`);
    const member = input.seat ? resolveMembers(context, { seats: [input.seat] })[0] : input.member;
    if (!member || (input.seat && input.member)) throw invalid("wall.ai_post takes either member or seat. Give one.");
    const world = context.use(worldService);
    const { mode_id, region_id, prompt_instruction } = modeOf(world, "meme_casual");
    const seat = await openSeat(context, member);
    const prompt = scrub(input.prompt);
    const messages: Message[] = [
      {
        role: "system",
        content: `Write one short line for a public notice board, and nothing else. ${prompt_instruction}`,
      },
      { role: "user", content: prompt.text },
    ];
    const task = { type: "chat" as const, message: prompt.text, evidence: [] };
    const reply = await askSeat(seat, { messages, task, signal: context.signal });
    const place = { mode_id, geometry_region_id: region_id, attempt: "direct_response" };
    recordReply(context, { action_type: "wall.ai_post", context: place, seat, messages, reply });
    const [first = ""] = reply.text.trim().split(LINE_BREAK, 1);
    const { text } = lineOf(first, MAX_POST, "wall_post_invalid", "Nothing was posted. Ask again: the model's note");
    return {
      post: addPost(world, { kind: "model", author_id: member.member_id, model_id: member.model_id }, text),
      secret_scrub: { prompt_changed: prompt.changed, output_changed: reply.redactions.length > 0 },
    };
  },
});

export const tombstone = operation({
  name: "wall.tombstone",
  summary: "Hide a post from the list. Nothing is deleted.",
  input: z.strictObject({ moderator_id: Text, post_ref: Text, reason: z._default(Text, "operator moderation") }),
  writes: true,
  run(input, { use }) {
    const moderator_id = identity(input.moderator_id);
    const { text: reason, changed } = lineOf(input.reason, MAX_REASON, "wall_tombstone_invalid", "A reason");
    const tombstone = addTombstone(use(worldService), { target_post_ref: input.post_ref, moderator_id, reason });
    return { tombstone, source_post_deleted: false, secret_scrub: { changed } };
  },
});

export const list = operation({
  name: "wall.list",
  summary: "List the posts on the Wall.",
  input: z.strictObject({
    limit: z._default(Integer(1, 100), 20),
    order: z._default(z.enum(["newest", "oldest"]), "newest"),
    author_id: z.optional(Text),
    since_seconds: z.optional(Integer(1, 315_576_000)),
  }),
  codes: { limit: "wall_invalid_limit", order: "wall_invalid_order", since_seconds: "wall_invalid_since" },
  run: (query, context) => listPosts(context, query),
});

export const inspect = operation({
  name: "wall.inspect",
  summary: "Read a post, even a hidden one, or a tombstone.",
  input: z.strictObject({ event_ref: Text }),
  run({ event_ref }, { use }) {
    const event = use(worldService).find(event_ref);
    if (event?.object_type === POST || event?.object_type === TOMBSTONE) return { event };
    throw new NexusError(
      "wall_event_not_found",
      "That is no post or tombstone of this Wall. wall.list gives their refs.",
    );
  },
});

export const policy = operation({
  name: "wall.policy",
  summary: "Show the rules of the Wall.",
  input: z.strictObject({}),
  run: () => ({ policy: { schema_version: WALL_SCHEMA, append_only: true, max_post_chars: MAX_POST } }),
});
