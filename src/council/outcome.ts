import type { QuestionKind } from "../models/task.ts";
import type { CastBallot } from "./ballots/ballot.ts";
import {
  type ConsensusLabel,
  consensusLabel,
  isAnswer,
  NO_DISPOSITION,
  reachesTwoThirds,
  TWO_THIRDS,
  tally,
} from "./tally.ts";

export type Outcome = {
  /** The top choice; null on a tie or an abstention. */
  answer: string | null;
  /** The seats behind the answer, the roster's size, and whether they voted without hearing each other. */
  agreement: { for: number; of: number; blind: boolean };
  disposition: string;
  consensus_label: ConsensusLabel;
  consensus_threshold: typeof TWO_THIRDS;
  tally: Record<string, number>;
  minority_reports: { member_id: string; choice: string; rationale: string }[];
  /** For a proposition: whether two thirds of the roster accept it, with or without changes, or reject it. */
  ruling?: "accepted" | "rejected" | "undecided";
};

export interface Poll {
  kind: QuestionKind;
  /** One list for each ballot that was held. The last one decides. */
  rounds: CastBallot[][];
  seats: number;
  blind: boolean;
}

/** The ballots that can make an answer: all but those of stand-ins. */
export const ownVotes = (ballots: CastBallot[]): CastBallot[] => ballots.filter(({ stand_in }) => !stand_in);

/** The choices that a ballot is a vote for. */
export const backed = ({ choice, endorsed }: CastBallot): string[] => (endorsed?.length ? endorsed : [choice]);

/** Among equally endorsed answers, the one that most seats name as best although they did not propose it. */
function breakTie(leaders: string[], proposals: CastBallot[], ballots: CastBallot[]): string | undefined {
  const isOwn = ({ member_id, choice }: CastBallot): boolean =>
    proposals.some((proposal) => proposal.member_id === member_id && proposal.choice === choice);
  const preferred = tally(
    ballots.filter((ballot) => leaders.includes(ballot.choice) && !isOwn(ballot)).map(({ choice }) => choice),
  );
  if (preferred.leaders.length === 1) return preferred.leaders[0];
  // Answers that every voter holds right are wordings of one answer, and any of them will do.
  const allAgree = ballots.every((ballot) => leaders.every((leader) => ballot.endorsed?.includes(leader)));
  return allAgree ? (preferred.leaders[0] ?? leaders[0]) : undefined;
}

function rulingOf(counts: Record<string, number>, seats: number): Outcome["ruling"] {
  if (reachesTwoThirds((counts.ACCEPT ?? 0) + (counts.ACCEPT_WITH_CHANGES ?? 0), seats)) return "accepted";
  return reachesTwoThirds(counts.REJECT ?? 0, seats) ? "rejected" : "undecided";
}

/** What the ballots decide. Receipts are checked by running this again, so old sessions must keep their outcome. */
export function outcomeOf({ kind, rounds, seats, blind }: Poll): Outcome {
  const cast = rounds.at(-1) ?? [];
  const ballots = ownVotes(cast);
  const { counts, leaders, most } = tally(ballots.flatMap(backed));
  const endorsing = ballots.some(({ endorsed }) => endorsed);
  const top = leaders.length === 1 ? leaders[0] : endorsing ? breakTie(leaders, rounds[0] ?? [], ballots) : undefined;
  return {
    answer: isAnswer(top) ? top : null,
    agreement: { for: isAnswer(top) ? most : 0, of: seats, blind },
    disposition: top ?? NO_DISPOSITION,
    consensus_label: top === undefined ? "NO_CONSENSUS" : consensusLabel(most, seats),
    consensus_threshold: TWO_THIRDS,
    tally: tally(cast.flatMap(backed)).counts,
    minority_reports: ballots
      .filter((ballot) => top === undefined || !backed(ballot).includes(top))
      .map(({ member_id, choice, rationale }) => ({ member_id, choice, rationale })),
    ...(kind === "proposition" && { ruling: rulingOf(counts, seats) }),
  };
}
