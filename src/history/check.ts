import { NexusError } from "../core/errors.ts";
import { REVIEW } from "../council/history-index.ts";
import { type FindObject, verifyReceipt } from "../council/receipts/verify.ts";
import type { ReviewRecord } from "../review/record.ts";
import { reviewProblems } from "../review/verify.ts";
import type { WorldObject } from "../world/world.ts";

/** Recomputes all that a Council's or a review's receipt claims. `objects` are those that it rests on. */
export function checkReceipt(
  receipt: WorldObject,
  find: FindObject,
): { problems: string[]; objects: Map<string, WorldObject> } {
  const objects = new Map([[receipt.object_id, receipt]]);
  const noting: FindObject = (ref) => {
    const object = objects.get(ref) ?? find(ref);
    if (object) objects.set(ref, object);
    return object;
  };
  try {
    const { missing_refs, problems, result_ref } = verifyReceipt(receipt, noting);
    const result = objects.get(result_ref);
    problems.push(...missing_refs.map((ref) => `${ref}, which the receipt rests on, is missing.`));
    if (problems.length === 0 && result?.object_type === REVIEW) {
      const review = result as unknown as WorldObject<ReviewRecord>;
      problems.push(...reviewProblems(receipt, review, objects.get(review.payload.diff_ref) as WorldObject));
    }
    return { problems, objects };
  } catch (error) {
    // An object from a file may have any shape.
    if (!(error instanceof TypeError || error instanceof NexusError)) throw error;
    return { problems: ["The receipt or its record is malformed."], objects };
  }
}
