import type { JsonObject } from "../../core/json.ts";
import { ref } from "../../core/ref.ts";
import { ABSTAIN, letterOf, type QuestionKind } from "../../models/task.ts";

export const DISPOSITIONS = ["ACCEPT", "ACCEPT_WITH_CHANGES", "TEST_FURTHER", "REJECT", ABSTAIN];

/** What a seat may put on a ballot. With `endorse`, the options are candidate answers and any number may be backed. */
export type Form = { kind: QuestionKind; options: string[]; endorse?: boolean };

export type Ballot = {
  /** A disposition, an option's text, an open answer in one line, or `UNDERDETERMINED`. */
  choice: string;
  rationale: string;
  quotes: string[];
  /** On an endorsing ballot, every candidate that the seat holds right. */
  endorsed?: string[];
};

export type CastBallot = Ballot & {
  member_id: string;
  /** The seat's own words, where `choice` is another seat's wording of the same open answer. */
  stated?: string;
  /** A stand-in's ballot is recorded, but never makes an answer. */
  stand_in?: true;
};

/** `salt` is on live ballots only: it keeps a short ballot from being guessed from its commitment. */
export type SealedBallot = CastBallot & { commitment: string; salt?: string };

export const commitmentOf = (
  session_id: string,
  { member_id, choice, rationale, salt }: CastBallot & { salt?: string },
): string => ref("ballot", { session_id, member_id, choice, rationale, salt });

/**
 * Flat, closed and with every field required, and with the reasons before the vote. Lists are bounded because a small
 * model would never end one; a wire whose provider refuses bounds drops them.
 */
export function ballotSchema({ kind, options, endorse }: Form, hasEvidence: boolean): JsonObject {
  const letters = options.map((_, index) => letterOf(index));
  const allowed = kind === "proposition" ? DISPOSITIONS : [...letters, ABSTAIN];
  const properties: JsonObject = {
    rationale: { type: "string" },
    quotes: { type: "array", items: { type: "string" }, maxItems: hasEvidence ? 3 : 0 },
    ...(endorse && { endorse: { type: "array", items: { type: "string", enum: letters }, maxItems: letters.length } }),
    choice: kind === "open" ? { type: "string" } : { type: "string", enum: allowed },
  };
  return { type: "object", properties, required: Object.keys(properties), additionalProperties: false };
}
