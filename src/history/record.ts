import { REVIEW } from "../council/history-index.ts";
import { outcomeOf } from "../council/outcome.ts";
import type { QuestionPayload, Session } from "../council/session.ts";
import { verdictOf } from "../council/verdict.ts";
import { type ReviewRecord, reviewOf } from "../review/record.ts";
import type { WorldObject } from "../world/world.ts";

/** A session of the Python runtime is a proposition under `hats`, and lacks the fields that came later. */
function completed(session: Session): Session {
  if (session.procedure) return session;
  const ballots = session.revealed_ballots.map((ballot) => ({ ...ballot, quotes: [] }));
  const outcome = outcomeOf({ kind: "proposition", rounds: [ballots], seats: session.roster.length, blind: false });
  const { outcomes = [], contained_at_ballot = [], preexisting_replacements = [] } = session.failsafe ?? {};
  return {
    ...session,
    kind: "proposition",
    options: [],
    procedure: "hats",
    roster: session.roster.map((entry) => ({
      ...entry,
      actor_metadata: {
        actor_kind: entry.adapter_id === "mock" ? "mock" : "model",
        remote: entry.actor_metadata?.remote === true,
      },
    })),
    revealed_ballots: ballots,
    result: { ...outcome, evidence_state: session.result.evidence_state, citations: [] },
    absent: [],
    not_asked: [],
    evidence_coverage: { shown_chars: 0, total_chars: 0 },
    usage: {
      calls: Object.values(session.phase_submissions).flat().length + ballots.length,
      input_tokens: null,
      cached_tokens: null,
      output_tokens: null,
      cost_usd: null,
    },
    failsafe: { outcomes, contained_at_ballot, preexisting_replacements },
  };
}

/** A past Council or review, as it was answered at the time. `get` gives the objects that it points at. */
export function recordOf(
  object: WorldObject<unknown>,
  receiptRef: string,
  get: (ref: string) => WorldObject<unknown>,
  heldAt?: string,
) {
  if (object.object_type === REVIEW) {
    return { type: "review" as const, ...reviewOf(object as WorldObject<ReviewRecord>, receiptRef) };
  }
  const payload = completed(object.payload as Session);
  const question = get(payload.question_ref).payload as QuestionPayload;
  return {
    type: "council" as const,
    ...verdictOf({ ...object, payload }, question.text, receiptRef),
    phase_submissions: payload.phase_submissions,
    held_at_utc: payload.held_at_utc ?? heldAt ?? null,
  };
}

export type PastRecord = ReturnType<typeof recordOf>;
export type PastCouncil = Extract<PastRecord, { type: "council" }>;
