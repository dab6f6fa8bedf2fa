import type { CastBallot } from "./ballot.ts";
import { answerKey } from "./same-answer.ts";

/** Gives equal open answers one wording, that of the first seat to say it, so that the tally compares plain text. */
export function groupAnswers(ballots: CastBallot[]): CastBallot[] {
  const wordings = new Map<string, string>();
  return ballots.map((ballot) => {
    const key = answerKey(ballot.choice);
    const choice = wordings.get(key) ?? ballot.choice;
    wordings.set(key, choice);
    return choice === ballot.choice ? ballot : { ...ballot, choice, stated: ballot.choice };
  });
}
