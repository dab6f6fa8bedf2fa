import type { JsonObject } from "../core/json.ts";
import type { Coverage } from "../evidence/fit.ts";
import type { QuoteCheck } from "../evidence/quotes.ts";
import type { Seat } from "../models/seat.ts";
import type { QuestionKind } from "../models/task.ts";
import type { Usage } from "../models/usage.ts";
import type { Mode } from "../world/built-in-modes.ts";
import type { Region } from "../world/geometry.ts";
import type { SealedBallot } from "./ballots/ballot.ts";
import type { FailsafeReport } from "./failsafe/state.ts";
import type { Outcome } from "./outcome.ts";
import type { Telemetry } from "./telemetry.ts";

export const SESSION = "council_session";
export const PROCEDURES = ["vote", "adaptive", "hats"] as const;

export type Procedure = (typeof PROCEDURES)[number];

export type RosterEntry = {
  member_id: string;
  model_id: string;
  adapter_id: string;
  vote_weight: 1;
  epistemic_privilege: "none";
  deployment_metadata: JsonObject;
  capability_metadata: JsonObject;
  /** `settings` holds the adapter's own fields for a seat with no model, which is what a replay needs. */
  actor_metadata: { actor_kind: Seat["kind"]; remote: boolean; settings?: JsonObject };
  failsafe_state_ref: string | null;
};

export type Submission = { member_id: string; phase: string; content: string; guard_events: string[] };
export type GuardEvent = { member_id: string; phase: string; event: string };
export type Absence = { member_id: string; code: string; message: string };
export type Citation = QuoteCheck & { member_id: string };
export type Result = Outcome & { evidence_state: string; citations: Citation[] };

/** The inputs, fixed before any seat is asked. `session_id` is their ref. */
export type Frozen = {
  question_ref: string;
  evidence_snapshot_ref: string;
  world_presence_ref: string;
  world_mode: Mode;
  geometry_region: Region;
  roster: RosterEntry[];
  kind: QuestionKind;
  options: string[];
  procedure: Procedure;
};

/** The payload of a `council_session` object. */
export type Session = Frozen & {
  session_id: string;
  phase_submissions: Record<string, Submission[]>;
  guard_events: GuardEvent[];
  /** The first ballot and its tally, when a second one followed. */
  first_ballot?: { ballots: SealedBallot[]; tally: Record<string, number> };
  ballot_commitments: { member_id: string; commitment: string }[];
  revealed_ballots: SealedBallot[];
  absent: Absence[];
  /** Seats that were spared because they could no longer change the winner. */
  not_asked: string[];
  evidence_coverage: Coverage;
  usage: Usage;
  execution_replayable: boolean;
  /** Only on a session with a live model. Any other has the same ref whenever it is held. */
  held_at_utc?: string;
  result: Result;
  telemetry: Telemetry;
  failsafe: FailsafeReport;
};

export type QuestionPayload = { text: string; secret_scrubbed: boolean; scrubbed_types: string[] };
export type SnapshotPayload = { question_ref: string; included_object_refs: string[]; evidence_state: string };
