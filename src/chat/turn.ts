import type { Context } from "../core/operation.ts";
import { harmless, oneLine, shorten } from "../core/text.ts";
import type { Upload } from "../evidence/document.ts";
import type { Member } from "../models/member.ts";
import { NO_USAGE, type Usage } from "../models/usage.ts";
import { type Response, respond } from "../offline/engine/engine.ts";
import { redact, scrub } from "../scrubber/scrub.ts";
import { resolveMembers } from "../seats/roster.ts";
import { withLock } from "../store/lock.ts";
import { loadDocuments, storeUploads } from "../world/documents.ts";
import { worldService } from "../world/world.ts";
import { runCommand } from "./commands.ts";
import { lockOf, newSession, type Session, sessionsService } from "./sessions.ts";

export type TurnInput = { message: string; session?: string; seat?: string; tools?: boolean; documents: Upload[] };

/** More turns than any budget keeps whole. */
const REMEMBERED_TURNS = 200;

async function hear(context: Context, session: Session, message: string): Promise<Response & { usage?: Usage }> {
  const { seat, tools, evidence_refs, thread } = session;
  const member = resolveMembers(context, { seats: [seat] })[0] as Member;
  const documents = evidence_refs.length > 0 ? loadDocuments(context.use(worldService), evidence_refs) : [];
  if (member.adapter_id === "offline") {
    return respond({ context, message, thread, evidence: documents.map((each) => ({ ...each, line: 1 })) });
  }
  const { modelTurn } = await import("./model-turn.ts");
  const turns = context.use(sessionsService).turns(session.id, REMEMBERED_TURNS);
  return modelTurn(context, { member, message, turns, documents, tools });
}

async function advance(context: Context, before: Session, input: TurnInput) {
  const started = performance.now();
  const { text: message, changed } = scrub(input.message.toWellFormed().trim());
  if (changed) context.warn("A secret in the message was redacted.");
  const added = input.documents.length > 0 ? storeUploads(context, input.documents) : [];
  const session = {
    ...before,
    seat: redact(input.seat ?? before.seat),
    tools: input.tools ?? before.tools,
    evidence_refs: [...new Set([...before.evidence_refs, ...added.map(({ ref }) => ref)])],
  };
  const told = await runCommand(context, session, message);
  if (told) {
    // Nothing is saved for a command in a new conversation, unless it brought documents.
    const isSaved = input.session !== undefined || added.length > 0 || session.name !== "";
    if (isSaved) context.use(sessionsService).save(session);
    const id = isSaved && !told.ends ? session.id : null;
    return {
      session: id,
      seat: session.seat,
      intent: "command",
      answer: harmless(told.answer),
      sources: [],
      tool_calls: [],
      usage: NO_USAGE,
    };
  }

  const {
    intent,
    quality,
    sources = [],
    steps = [],
    thread,
    usage = NO_USAGE,
    ...response
  } = await hear(context, session, message);
  const answer = harmless(response.answer);
  const tool_calls = steps.map(({ text: _, ...call }) => call);
  const timestamp = new Date().toISOString();
  const duration_ms = Math.round(performance.now() - started);
  context.use(sessionsService).save(
    {
      ...session,
      name: session.name || shorten(oneLine(message), 60),
      updated_at: timestamp,
      thread: { ...session.thread, ...thread },
    },
    { input: message, output: answer, intent, quality, sources, tool_calls, timestamp, duration_ms },
  );
  return { session: session.id as string | null, seat: session.seat, intent, answer, sources, tool_calls, usage };
}

/** Turns of one conversation wait for each other, across processes too. */
export function takeTurn(context: Context, input: TurnInput) {
  if (input.session === undefined) return advance(context, newSession(), input);
  const sessions = context.use(sessionsService);
  const { id } = sessions.get(input.session);
  return withLock(lockOf(context.roots, id), context.signal, () => advance(context, sessions.get(id), input));
}
