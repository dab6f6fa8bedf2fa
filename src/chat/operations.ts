import { rmSync } from "node:fs";
import * as z from "zod/mini";
import { Integer, Prose, Text } from "../core/fields.ts";
import { LIMITS } from "../core/limits.ts";
import { operation } from "../core/operation.ts";
import { paragraphs } from "../council/prompts.ts";
import { SettingFields } from "../council/request.ts";
import { shareEvidence } from "../council/window.ts";
import { fenceEvidence } from "../evidence/fence.ts";
import { Member } from "../models/member.ts";
import type { Message } from "../models/seat.ts";
import { redact, scrub } from "../scrubber/scrub.ts";
import { withLock } from "../store/lock.ts";
import { loadDocuments } from "../world/documents.ts";
import { worldService } from "../world/world.ts";
import { lockOf, type Session, sessionsService } from "./sessions.ts";
import { openTalk } from "./talk.ts";
import { LEAST_QUALITY, TRAINING_FORMATS, trainingText } from "./training.ts";

const EarlierTurn = z.object({ role: z.enum(["user", "assistant"]), content: Prose(LIMITS.replyBytes) });

export const actorChat = operation({
  name: "actor.chat",
  summary: "Talk to one member, outside any Council.",
  input: z.object({
    member: Member,
    message: Prose(LIMITS.questionChars),
    history: z._default(z.array(EarlierTurn), []),
    ...SettingFields,
  }),
  async run({ member, message, history, mode, evidence_refs }, context) {
    const documents = loadDocuments(context.use(worldService), evidence_refs);
    const { seat, relief, proxy, citizenship, place, instructions, say } = await openTalk(context, member, mode);
    const { text, ...secret_scrub } = scrub(message);
    const { excerpts: evidence } = await shareEvidence(context, [seat], documents, text, 1 + history.length);
    const messages: Message[] = [
      { role: "system", content: instructions },
      ...history.map(({ role, content }) => ({ role, content: redact(content) })),
      { role: "user", content: paragraphs(...fenceEvidence(evidence), text) },
    ];
    const reply = await say(messages, { type: "chat", message: text, evidence });
    return {
      response: reply.text,
      non_council: true,
      member_id: seat.member.member_id,
      model_id: seat.member.model_id,
      ...place,
      evidence_refs,
      usage: reply.usage,
      failsafe_replacement: relief ?? null,
      citizenship: { ...citizenship, proxy_replacement: proxy ?? null },
      secret_scrub,
      response_secret_scrub: { changed: reply.redactions.length > 0, events: reply.redactions },
    };
  },
});

export const chatTurn = operation({
  name: "chat.turn",
  summary: "Take one turn of a saved conversation, with the offline engine or a model. /help lists its commands.",
  input: z.strictObject({
    message: Prose(LIMITS.questionChars),
    session: z.optional(Text),
    seat: z.optional(Text),
    tools: z.optional(z.boolean()),
    documents: z._default(z.array(z.object({ name: Text, text: z.string() })), []),
  }),
  run: async (input, context) => (await import("./turn.ts")).takeTurn(context, input),
});

const summary = ({ thread: _, ...session }: Session) => session;

export const chatSessions = operation({
  name: "chat.sessions",
  summary: "List the saved conversations, latest first.",
  input: z.object({ limit: z._default(Integer(1, 1000), 50) }),
  run: ({ limit }, { use }) => ({ sessions: use(sessionsService).list(limit).map(summary) }),
});

export const chatSession = operation({
  name: "chat.session",
  summary: 'Show a conversation and its last turns, by id, by name or as "last".',
  input: z.object({ session: Text, limit: z._default(Integer(1, 10_000), 200) }),
  run({ session, limit }, { use }) {
    const found = use(sessionsService).get(session);
    return { ...summary(found), turns: use(sessionsService).turns(found.id, limit) };
  },
});

export const chatDelete = operation({
  name: "chat.delete",
  summary: "Delete a conversation.",
  input: z.strictObject({ session: Text }),
  async run({ session }, { use, roots, signal }) {
    const { id } = use(sessionsService).get(session);
    await withLock(lockOf(roots, id), signal, () => use(sessionsService).remove(id));
    rmSync(lockOf(roots, id), { force: true });
    return { deleted: id };
  },
});

export const chatTraining = operation({
  name: "chat.training",
  summary: "Give the turns that went well as training pairs.",
  input: z.object({ format: z._default(z.enum(TRAINING_FORMATS), "jsonl") }),
  run({ format }, { use }) {
    const turns = use(sessionsService).turnsOfQuality(LEAST_QUALITY);
    return { pairs: turns.length, text: trainingText(turns, format) };
  },
});
