import { PROTOCOL } from "../../core/version.ts";
import { BY_NEXUS, type Draft, type WorldObject } from "../../world/world.ts";
import type { Session } from "../session.ts";

export type Receipt = {
  operation: string;
  input_refs: string[];
  result_ref: string;
  replayable: boolean;
  protocol: string;
};

/** The one receipt that a session can have. */
export function receiptFor({ object_id, payload: session }: WorldObject<Session>): Draft<Receipt> {
  const failsafeStates = session.roster.flatMap(({ failsafe_state_ref }) => failsafe_state_ref ?? []);
  const payload = {
    operation: "council.run",
    input_refs: [session.question_ref, session.evidence_snapshot_ref, session.world_presence_ref, ...failsafeStates],
    result_ref: object_id,
    replayable: session.execution_replayable,
    protocol: PROTOCOL,
  };
  return { object_type: "receipt", payload, provenance: BY_NEXUS };
}
