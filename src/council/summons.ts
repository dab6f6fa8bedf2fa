import { invalid, NexusError } from "../core/errors.ts";
import type { Context } from "../core/operation.ts";
import { plural } from "../core/text.ts";
import type { Document } from "../evidence/document.ts";
import type { Seat } from "../models/seat.ts";
import type { QuestionKind } from "../models/task.ts";
import { scrub, secretTypes } from "../scrubber/scrub.ts";
import type { RosterChoice } from "../seats/roster.ts";
import { modeOf } from "../world/modes.ts";
import { type WorldObject, worldService } from "../world/world.ts";
import { PROCEDURE_STEPS } from "./procedures.ts";
import { briefing, systemPrompt } from "./prompts.ts";
import { checkOptions } from "./request.ts";
import type { Procedure, Session } from "./session.ts";
import { shareEvidence } from "./window.ts";

export interface Summons {
  question: string;
  kind: QuestionKind;
  options: string[];
  procedure: Procedure;
  mode: string;
  /** Stored and scrubbed: from `loadDocuments` or `storeUploads`. */
  documents: Document[];
  evidence_state: string;
  seats: Seat[];
  /** How the user named the seats, so that a follow-up can seat the same. */
  named?: RosterChoice;
  /** For `vote`: member ids in the order to ask them. Those who can no longer change the winner are spared. */
  askInOrder?: string[];
  /** Runs in the transaction that stores the session. If it returns false, the replies stay in the journal. */
  onStored?(session: WorldObject<Session>, receiptRef: string): boolean;
}

/** The question and options, scrubbed together so that two different secrets get two different placeholders. */
function scrubQuestion({ warn }: Context, summons: Pick<Summons, "question" | "kind" | "options">) {
  const parts = [summons.question, ...summons.options].map((part) => part.toWellFormed().replaceAll("\0", ""));
  const together = scrub(parts.join("\n\0"));
  const split = together.text.split("\n\0");
  // A key block that ran from one part into the next took a separator with it.
  const [text = "", ...options] = split.length === parts.length ? split : parts.map((part) => scrub(part).text);
  const { changed, events } = together;
  if (changed) warn(`Redacted ${plural(events.length, "secret")} in the question (${secretTypes(events).join(", ")}).`);
  const trimmed = options.map((option) => option.trim());
  checkOptions(summons.kind, trimmed);
  return {
    question: { text, secret_scrubbed: changed, scrubbed_types: secretTypes(events) },
    options: trimmed,
    events,
  };
}

/** Checks a summons, and works out what every seat is first told. No seat is asked anything. */
export async function agendaOf(context: Context, summons: Summons) {
  const { kind, procedure, documents, seats } = summons;
  const mode = modeOf(context.use(worldService), summons.mode);
  if (mode.mode_id === "citizenship_parole") {
    throw new NexusError("citizen_parole_has_no_council", "No Council sits on parole. Choose another mode.");
  }
  if (summons.askInOrder && procedure !== "vote") {
    throw invalid("Stopping when decided needs the procedure vote. Choose it, or ask every seat.");
  }
  const { question, options, events } = scrubQuestion(context, summons);
  const asked = [question.text, ...options].join("\n");
  const { excerpts, coverage } = await shareEvidence(
    context,
    seats,
    documents,
    asked,
    PROCEDURE_STEPS[procedure].turns,
  );
  const form = { kind, options };
  const opening = { system: systemPrompt(mode), briefing: briefing(question.text, form, excerpts) };
  return { mode, question, events, form, excerpts, coverage, opening };
}
