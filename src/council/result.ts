import type { Document } from "../evidence/document.ts";
import { checkQuote } from "../evidence/quotes.ts";
import { outcomeOf } from "./outcome.ts";
import type { Result, Session } from "./session.ts";

type Ballots = Pick<Session, "kind" | "procedure" | "roster" | "first_ballot" | "revealed_ballots">;

/** Everything in a result follows from the ballots and the evidence, so that a receipt can be checked by redoing it. */
export function resultOf(record: Ballots, documents: Document[], evidence_state: string): Result {
  const rounds = record.first_ballot
    ? [record.first_ballot.ballots, record.revealed_ballots]
    : [record.revealed_ballots];
  const blind = record.procedure !== "hats" && rounds.length === 1;
  const citations = record.roster.flatMap(({ member_id }) => {
    const quotes = rounds.flat().flatMap((ballot) => (ballot.member_id === member_id ? ballot.quotes : []));
    return [...new Set(quotes)].map((quote) => ({ member_id, ...checkQuote(documents, quote) }));
  });
  return { ...outcomeOf({ kind: record.kind, rounds, seats: record.roster.length, blind }), evidence_state, citations };
}
