import { invalid, NexusError } from "../core/errors.ts";
import { LIMITS } from "../core/limits.ts";
import type { Context } from "../core/operation.ts";
import { plural } from "../core/text.ts";
import type { Document } from "../evidence/document.ts";
import type { Seat } from "../models/seat.ts";
import type { QuestionKind } from "../models/task.ts";
import { addUsage } from "../models/usage.ts";
import { scrub, secretTypes } from "../scrubber/scrub.ts";
import { MIN_SEATS } from "../seats/roster.ts";
import { modeOf } from "../world/modes.ts";
import { BY_NEXUS, type WorldObject, worldService } from "../world/world.ts";
import { admitSeats } from "./admission.ts";
import { freeze, sessionIdOf } from "./freeze.ts";
import { SESSION_INDEXES } from "./indexes.ts";
import { backed } from "./outcome.ts";
import { Panel } from "./panel.ts";
import { PROCEDURE_STEPS, voteUntilDecided } from "./procedures.ts";
import { briefing, systemPrompt } from "./prompts.ts";
import { receiptFor } from "./receipts/receipt.ts";
import { checkOptions } from "./request.ts";
import { resultOf } from "./result.ts";
import { type Procedure, SESSION, type Session } from "./session.ts";
import { Sitting } from "./sitting.ts";
import { tally } from "./tally.ts";
import { telemetryOf } from "./telemetry.ts";
import { verdictOf } from "./verdict.ts";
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
  /** For `vote`: member ids in the order to ask them. Those who can no longer change the winner are spared. */
  askInOrder?: string[];
  /** Runs in the transaction that stores the session. If it returns false, the replies stay in the journal. */
  onStored?(session: WorldObject<Session>, receiptRef: string): boolean;
}

const MAX_XAI_SEATS = 4;

export function checkRoster(members: { member_id: string; adapter_id: string }[]): void {
  if (members.length < MIN_SEATS || members.length > LIMITS.seats) {
    throw invalid(`A Council has ${MIN_SEATS} to ${LIMITS.seats} seats, not ${members.length}. Change the roster.`);
  }
  if (new Set(members.map(({ member_id }) => member_id)).size < members.length) {
    throw invalid("Two members share a member_id. Give each its own.");
  }
  if (members.filter(({ adapter_id }) => adapter_id === "xai").length > MAX_XAI_SEATS) {
    throw invalid(`A Council has at most ${MAX_XAI_SEATS} xai seats. Remove some.`);
  }
}

/** The question and options, scrubbed together so that two different secrets get two different placeholders. */
export function scrubQuestion({ warn }: Context, summons: Pick<Summons, "question" | "kind" | "options">) {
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

/** Holds one Council, from freezing its inputs to storing its session and receipt. */
export async function convene(context: Context, summons: Summons) {
  const { kind, procedure, documents, evidence_state, askInOrder } = summons;
  const world = context.use(worldService);
  const mode = modeOf(world, summons.mode);
  if (mode.mode_id === "citizenship_parole") {
    throw new NexusError("citizen_parole_has_no_council", "No Council sits on parole. Choose another mode.");
  }
  if (askInOrder && procedure !== "vote")
    throw invalid("Stopping when decided needs the procedure vote. Choose it, or ask every seat.");
  const { question, options, events } = scrubQuestion(context, summons);
  const { admitted, usage: probeUsage, citizenship } = await admitSeats(context, summons.seats, mode.mode_id);
  const seats = admitted.map(({ seat }) => seat);
  const steps = PROCEDURE_STEPS[procedure];
  const shared = await shareEvidence(context, seats, documents, [question.text, ...options].join("\n"), steps.turns);

  const evidenceRefs = documents.map(({ ref }) => ref);
  const { frozen, drafts } = freeze({
    question,
    kind,
    options,
    procedure,
    evidenceRefs,
    evidenceState: evidence_state,
    mode,
    admitted,
  });
  const session_id = sessionIdOf(frozen);
  const form = { kind, options };
  const panel = new Panel(
    context,
    seats,
    {
      session_id,
      mode_id: mode.mode_id,
      geometry_region_id: mode.region_id,
      evidence_snapshot_ref: frozen.evidence_snapshot_ref,
    },
    { system: systemPrompt(mode), briefing: briefing(question.text, form, shared.excerpts) },
  );
  const matter = {
    sessionId: session_id,
    modeId: mode.mode_id,
    question: question.text,
    form,
    documents,
    evidence: shared.excerpts,
  };
  const sitting = new Sitting(context, panel, matter);
  await (askInOrder ? voteUntilDecided(sitting, askInOrder) : steps.run(sitting));

  const [first = [], second] = sitting.ballots;
  const ballots = {
    ...frozen,
    first_ballot: second && { ballots: first, tally: tally(first.flatMap(backed)).counts },
    revealed_ballots: second ?? first,
  };
  const result = resultOf(ballots, documents, evidence_state);
  const live = seats.some((seat) => seat.kind === "model");
  const { outcomes, contained_at_ballot } = sitting.failsafe;
  const session: Session = {
    ...ballots,
    session_id,
    phase_submissions: sitting.phases,
    guard_events: sitting.guardEvents,
    ballot_commitments: ballots.revealed_ballots.map(({ member_id, commitment }) => ({ member_id, commitment })),
    absent: panel.absent,
    not_asked: sitting.notAsked,
    evidence_coverage: shared.coverage,
    usage: addUsage(panel.usage, probeUsage),
    execution_replayable: !live,
    held_at_utc: live ? new Date().toISOString() : undefined,
    result,
    telemetry: telemetryOf(sitting.phases, ballots.revealed_ballots, result.minority_reports.length),
    failsafe: {
      outcomes: [...admitted.flatMap(({ probeOutcome }) => probeOutcome ?? []), ...outcomes],
      contained_at_ballot,
      preexisting_replacements: admitted.flatMap(({ relief }) => relief ?? []),
    },
  };

  const stored = world.store.write(() => {
    for (const draft of drafts) world.put(draft);
    const object = world.put({ object_type: SESSION, payload: session, provenance: BY_NEXUS });
    const receipt = world.put(receiptFor(object));
    return { object, receipt, settled: summons.onStored?.(object, receipt.object_id) ?? true };
  }, SESSION_INDEXES);
  panel.adjourn(stored.settled);
  return {
    ...verdictOf(stored.object, question.text, stored.receipt.object_id),
    secret_scrub: { changed: question.secret_scrubbed, events },
    citizenship: { ...citizenship, proxy_replacements: admitted.flatMap(({ proxy }) => proxy ?? []) },
  };
}
