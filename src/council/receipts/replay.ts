import { NexusError } from "../../core/errors.ts";
import type { Context } from "../../core/operation.ts";
import { isRef } from "../../core/ref.ts";
import { PROTOCOL } from "../../core/version.ts";
import { openSeat } from "../../seats/open-seat.ts";
import { loadDocuments } from "../../world/documents.ts";
import { type World, worldService } from "../../world/world.ts";
import { convene } from "../convene.ts";
import { inScratchWorld } from "../scratch.ts";
import type { QuestionPayload, Session, SnapshotPayload } from "../session.ts";
import { verifyReceipt } from "./verify.ts";

const unreconstructible = (cause: string): NexusError =>
  new NexusError(
    "replay_context_not_reconstructible",
    `${cause}, so the run cannot be repeated. receipt.verify can still check it.`,
  );

function replayableSession(world: World, receiptRef: string) {
  const receipt = world.find(receiptRef);
  if (!isRef("object", receiptRef) || (receipt && receipt.object_type !== "receipt")) {
    throw new NexusError("replay_invalid", "That is not the ref of a receipt. Give the receipt_ref of a Council.");
  }
  if (!receipt) throw unreconstructible("The receipt is not in this world");
  const { replayable, protocol, operation } = receipt.payload;
  if (replayable !== true)
    throw new NexusError("replay_not_replayable", "A live model sat, so no replay could match. Use receipt.verify.");
  if (protocol !== PROTOCOL)
    throw new NexusError("replay_protocol_mismatch", `Only ${PROTOCOL} receipts replay. Use receipt.verify.`);
  if (operation !== "council.run")
    throw new NexusError("replay_unsupported_operation", "Only Councils replay. Use receipt.verify.");
  const { status, result_ref } = verifyReceipt(receipt, (ref) => world.find(ref));
  if (status !== "verified") throw unreconstructible("The receipt does not verify");
  return world.get<Session>(result_ref);
}

/** Holds a Council without live models again in a scratch world, and requires the same refs. */
export async function replayReceipt(context: Context, receiptRef: string) {
  const world = context.use(worldService);
  const { object_id: source_result_ref, payload: session } = replayableSession(world, receiptRef);
  const question = world.get<QuestionPayload>(session.question_ref).payload;
  const { included_object_refs, evidence_state } = world.get<SnapshotPayload>(session.evidence_snapshot_ref).payload;
  if (question.secret_scrubbed) throw unreconstructible("A secret was removed from the question");
  if (
    session.roster.some(
      (entry) => entry.failsafe_state_ref || !["mock", "offline"].includes(entry.actor_metadata.actor_kind),
    )
  ) {
    throw unreconstructible("A seat had Failsafe state, a stand-in or another runtime's adapter");
  }

  return inScratchWorld({ ...context, report: undefined, warn: () => {} }, async (scratch) => {
    const { definition_ref, mode_id } = session.world_mode;
    if (definition_ref) scratch.use(worldService).put(world.get(definition_ref));
    const members = session.roster.map(({ actor_metadata, failsafe_state_ref, ...member }) => ({
      ...member,
      ...actor_metadata.settings,
    }));
    const asked = session.roster.map(({ member_id }) => member_id).filter((id) => !session.not_asked.includes(id));
    const replayed = await convene(scratch, {
      ...session,
      question: question.text,
      mode: mode_id,
      documents: loadDocuments(world, included_object_refs),
      evidence_state,
      seats: await Promise.all(members.map((member) => openSeat(scratch, member))),
      askInOrder: session.not_asked.length > 0 ? [...asked, ...session.not_asked] : undefined,
    });
    if (replayed.receipt_ref !== receiptRef) {
      throw new NexusError(
        "replay_mismatch",
        "The replay gave another result. Another version of NEXUS may have held this Council.",
      );
    }
    return {
      status: "verified",
      operation: "council.run",
      source_receipt_ref: receiptRef,
      source_result_ref,
      replayed_receipt_ref: replayed.receipt_ref,
      replayed_result_ref: replayed.session_ref,
      result_identity_match: replayed.session_ref === source_result_ref,
      receipt_identity_match: replayed.receipt_ref === receiptRef,
    };
  });
}
