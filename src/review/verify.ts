import { canonical } from "../core/canonical.ts";
import { REVIEW } from "../council/history-index.ts";
import type { FindObject } from "../council/receipts/verify.ts";
import type { WorldObject } from "../world/world.ts";
import { parseDiff } from "./diff.ts";
import { reviewResult } from "./findings.ts";
import { commitmentTo, REVIEW_FORMAT, type ReviewRecord, reviewIdOf, reviewReceipt } from "./record.ts";

const same = (a: unknown, b: unknown): boolean => canonical(a) === canonical(b);

/** The parts of a review that do not follow from the change and the seats' replies. */
export function reviewProblems(receipt: WorldObject, object: WorldObject, find: FindObject): string[] {
  if (object.object_type !== REVIEW) return ["The receipt does not describe a review."];
  const review = object as unknown as WorldObject<ReviewRecord>;
  const { format, parts, roster, result } = review.payload;
  if (format !== REVIEW_FORMAT) return ["The review has a newer format. Upgrade NEXUS."];
  if (!same(receipt.payload, reviewReceipt(review).payload)) return ["The receipt does not describe its review."];
  const id = reviewIdOf(review.payload);
  const seats = roster.map(({ member_id }) => member_id);
  const rounds = parts.flatMap(({ listings, ballots }) => [listings, ballots]);
  const checks = {
    roster: new Set(seats).size === seats.length,
    ballots: rounds.every(
      (round) => seats.filter((seat) => round.some(({ member_id }) => member_id === seat)).length === round.length,
    ),
    "ballot commitments": rounds.flat().every((said) => said.commitment === commitmentTo(id, said)),
    findings: same(
      result,
      reviewResult(parseDiff(String(find(review.payload.diff_ref)?.payload.content)), parts, seats),
    ),
  };
  return Object.entries(checks).flatMap(([part, holds]) =>
    holds ? [] : `Recomputed, the ${part} did not match the record.`,
  );
}
