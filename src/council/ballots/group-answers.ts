import type { CastBallot } from "./ballot.ts";
import { sameAnswer } from "./same-answer.ts";

/** Gives equal open answers one wording, that of the first seat to say it, so that the tally compares plain text. */
export function groupAnswers(ballots: CastBallot[]): CastBallot[] {
  const groups: string[][] = [];
  return ballots.map((ballot) => {
    // Against every wording, since one that is loose, such as Paris, may match two that differ.
    const group = groups.find((wordings) => wordings.every((wording) => sameAnswer(wording, ballot.choice)));
    if (group) group.push(ballot.choice);
    else groups.push([ballot.choice]);
    const choice = group?.[0] ?? ballot.choice;
    return choice === ballot.choice ? ballot : { ...ballot, choice, stated: ballot.choice };
  });
}
