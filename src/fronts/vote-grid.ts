import type { CastBallot } from "../council/ballots/ballot.ts";
import { backed } from "../council/outcome.ts";
import type { Verdict } from "../council/verdict.ts";
import { ABSTAIN } from "../models/task.ts";
import { choiceInWords } from "./verdict-words.ts";

export type Round = { name: string; ballots: CastBallot[] };

/** `split` is a vote where nothing won. `backs` is for a seat that endorsed the answer but preferred another. */
export type Vote = { side: "for" | "against" | "split" | "none"; words: string; backs?: boolean };

export const PHASE_ORDER = ["WHITE", "RED", "BLACK", "YELLOW", "GREEN", "BLUE"];

export function roundsOf({ first_ballot, ballots, procedure, kind }: Verdict): Round[] {
  const name = procedure === "hats" ? "Ballot after discussion" : "Blind ballot";
  if (!first_ballot) return [{ name, ballots }];
  return [
    { name, ballots: first_ballot.ballots },
    { name: kind === "open" ? "Endorsement" : "After the exchange", ballots },
  ];
}

/** How a seat stood to the answer in one round. */
export function voteOf(verdict: Verdict, member: string, { ballots }: Round): Vote {
  const ballot = ballots.find(({ member_id }) => member_id === member);
  if (!ballot) return { side: "none", words: verdict.not_asked.includes(member) ? "not asked" : "absent" };
  const { answer } = verdict.result;
  const words = choiceInWords(ballot.choice, verdict);
  if (ballot.choice === ABSTAIN || ballot.stand_in) return { side: "none", words };
  if (answer === null) return { side: "split", words };
  return backed(ballot).includes(answer)
    ? { side: "for", words, backs: ballot.choice !== answer }
    : { side: "against", words };
}
