import { NexusError } from "../core/errors.ts";
import { REVIEW } from "../council/history-index.ts";
import { type FindObject, verifyReceipt } from "../council/receipts/verify.ts";
import { reviewProblems } from "../review/verify.ts";
import type { WorldObject } from "../world/world.ts";

/** `verifyReceipt`, which knows Councils, and for a review the recomputing of its findings too. */
export function verifyAnyReceipt(receipt: WorldObject, find: FindObject): ReturnType<typeof verifyReceipt> {
  const report = verifyReceipt(receipt, find);
  const result = report.status === "verified" ? find(report.result_ref) : undefined;
  if (!result || (result.object_type !== REVIEW && receipt.payload.operation !== "review.run")) return report;
  const problems = reviewProblems(receipt, result, find);
  return problems.length === 0 ? report : { ...report, status: "failed", problems };
}

/** All that is wrong with a receipt, in sentences, and the objects that it rests on. */
export function checkReceipt(receipt: WorldObject, find: FindObject) {
  const objects = new Map([[receipt.object_id, receipt]]);
  const noting: FindObject = (ref) => {
    const object = objects.get(ref) ?? find(ref);
    if (object) objects.set(ref, object);
    return object;
  };
  try {
    const { missing_refs, problems } = verifyAnyReceipt(receipt, noting);
    return {
      problems: [...problems, ...missing_refs.map((ref) => `${ref}, which the receipt rests on, is missing.`)],
      objects,
    };
  } catch (error) {
    // An object from a file may have any shape.
    if (!(error instanceof TypeError || error instanceof NexusError)) throw error;
    return { problems: ["The receipt or its record is malformed."], objects };
  }
}
