import type { WorldObject } from "../world/world.ts";
import type { Session } from "./session.ts";

/** A stored session as a response: all that a front needs to show it. */
export function verdictOf(
  { object_id, payload: session }: WorldObject<Session>,
  question: string,
  receipt_ref: string,
) {
  return {
    question,
    kind: session.kind,
    options: session.options,
    procedure: session.procedure,
    result: session.result,
    ballots: session.revealed_ballots,
    first_ballot: session.first_ballot ?? null,
    roster: session.roster.map(({ member_id, model_id, adapter_id, actor_metadata: { actor_kind, remote } }) => ({
      member_id,
      model_id,
      adapter_id,
      actor_kind,
      remote,
    })),
    absent: session.absent,
    not_asked: session.not_asked,
    evidence_coverage: session.evidence_coverage,
    evidence_context_chars: session.evidence_coverage.shown_chars,
    usage: session.usage,
    warnings: [] as string[],
    receipt_ref,
    session_ref: object_id,
    session_id: session.session_id,
    question_ref: session.question_ref,
    evidence_snapshot_ref: session.evidence_snapshot_ref,
    world_presence_ref: session.world_presence_ref,
    mode_id: session.world_mode.mode_id,
    geometry_region_id: session.geometry_region.region_id,
    execution_replayable: session.execution_replayable,
    telemetry: session.telemetry,
    failsafe: session.failsafe,
  };
}

export type Verdict = ReturnType<typeof verdictOf>;
