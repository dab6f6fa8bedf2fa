import * as z from "zod/mini";
import { canonical } from "../../core/canonical.ts";
import { invalid, NexusError } from "../../core/errors.ts";
import { parseFields } from "../../core/fields.ts";
import { documentOf, storedDocument } from "../../world/documents.ts";
import type { WorldObject } from "../../world/world.ts";
import { commitmentOf } from "../ballots/ballot.ts";
import { sessionIdOf } from "../freeze.ts";
import { backed, outcomeOf } from "../outcome.ts";
import { resultOf } from "../result.ts";
import { SESSION, type Session, type SnapshotPayload } from "../session.ts";
import { tally } from "../tally.ts";
import { telemetryOf } from "../telemetry.ts";
import { receiptFor } from "./receipt.ts";

/** Gives the object with this ref, having checked its hash: from a world, or from an exported file. */
export type FindObject = (ref: string) => WorldObject | undefined;

// Any client may store a receipt, so nothing in one is taken on trust.
const Claims = z.object({
  operation: z.optional(z.string()),
  protocol: z.optional(z.string()),
  input_refs: z._default(z.array(z.string()), []),
  result_ref: z.string(),
  replayable: z.boolean(),
});

export function claimsOf({ object_id, object_type, payload }: WorldObject): z.output<typeof Claims> {
  if (object_type !== "receipt") throw invalid(`${object_id} is a ${object_type}. Give the ref of a receipt.`);
  return parseFields(Claims, payload, { subject: "The receipt" });
}

const same = (a: unknown, b: unknown): boolean => canonical(a) === canonical(b);

export const telemetryOfSession = (session: Session) =>
  telemetryOf(session.phase_submissions, session.revealed_ballots, session.result.minority_reports.length);

/** The parts of a session that do not follow from its ballots and evidence. */
function faultsOf(session: Session, snapshot: SnapshotPayload, evidence: WorldObject[]): string[] {
  const { session_id, revealed_ballots, first_ballot, roster, result } = session;
  const rounds = [first_ballot?.ballots ?? [], revealed_ballots];
  const seated = (id: string): boolean => roster.some(({ member_id }) => member_id === id);
  const checks: Record<string, boolean> = {
    "evidence snapshot": snapshot.question_ref === session.question_ref,
    ballots: rounds.every(
      (round) => new Set(round.map(({ member_id }) => member_id).filter(seated)).size === round.length,
    ),
    "ballot commitments":
      rounds.flat().every((ballot) => ballot.commitment === commitmentOf(session_id, ballot)) &&
      same(
        session.ballot_commitments,
        revealed_ballots.map(({ member_id, commitment }) => ({ member_id, commitment })),
      ),
    "first tally": !first_ballot || same(first_ballot.tally, tally(first_ballot.ballots.flatMap(backed)).counts),
    telemetry: same(
      session.telemetry.ballot_metrics.choice_counts,
      telemetryOfSession(session).ballot_metrics.choice_counts,
    ),
  };
  if (session.procedure) {
    const { citations, ...decided } = resultOf(session, evidence.map(storedDocument), snapshot.evidence_state);
    checks["session id"] = session_id === sessionIdOf(session);
    checks.tally = same({ ...result, citations }, { ...decided, citations });
    // Evidence is scrubbed again as it is read, which changes it if an older runtime with fewer rules stored it.
    const asRead = () => resultOf(session, evidence.map(documentOf), "").citations;
    checks.quotes = same(result.citations, citations) || same(result.citations, asRead());
  } else {
    // A session of the Python runtime has no kind, quotes or agreement.
    const outcome = outcomeOf({ kind: "proposition", rounds: [revealed_ballots], seats: roster.length, blind: false });
    checks.tally = (["disposition", "tally", "consensus_label"] as const).every((field) =>
      same(result[field], outcome[field]),
    );
  }
  return Object.keys(checks).filter((part) => !checks[part]);
}

/** Checks all that a receipt claims, down to the bytes of the evidence and a recomputed tally. */
export function verifyReceipt(receipt: WorldObject, find: FindObject) {
  const claims = claimsOf(receipt);
  const missing_refs: string[] = [];
  const problems: string[] = [];
  const need = <Payload>(ref: string): WorldObject<Payload> | undefined => {
    try {
      const object = find(ref);
      if (!object) missing_refs.push(ref);
      return object as WorldObject<Payload> | undefined;
    } catch (error) {
      if (!(error instanceof NexusError)) throw error;
      problems.push(error.message);
      return undefined;
    }
  };

  const inputs = claims.input_refs.map(need);
  const result = need<Session>(claims.result_ref);
  const session = result?.object_type === SESSION ? result : undefined;
  const mode_definition_ref = session?.payload.world_mode.definition_ref;
  if (result && (session || claims.operation === "council.run")) {
    if (!session || !same(receipt.payload, receiptFor(session).payload))
      problems.push("The receipt does not describe its session.");
    else if (inputs.every(Boolean)) {
      const snapshot = (inputs[1] as WorldObject<SnapshotPayload>).payload;
      const evidence = snapshot.included_object_refs.map((ref) => need<WorldObject["payload"]>(ref));
      if (mode_definition_ref) need(mode_definition_ref);
      const faults = evidence.every((object) => object !== undefined)
        ? faultsOf(session.payload, snapshot, evidence)
        : [];
      problems.push(...faults.map((part) => `Recomputed, the ${part} did not match the record.`));
    }
  }
  const { result_ref, replayable } = claims;
  const status = missing_refs.length + problems.length === 0 ? "verified" : "failed";
  return {
    status,
    receipt_ref: receipt.object_id,
    result_ref,
    replayable,
    missing_refs,
    problems,
    mode_definition_ref,
  };
}
