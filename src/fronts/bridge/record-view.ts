import type { CastBallot } from "../../council/ballots/ballot.ts";
import { placeOf } from "../../evidence/quotes.ts";
import type { PastCouncil } from "../../history/record.ts";
import type { Review } from "../../review/record.ts";
import { objections, reviewHeadline, reviewNotes, reviewScope, support } from "../review-words.ts";
import { choiceInWords, firmness, headline, missingSeats, rosterNotes, sides, usageInWords } from "../verdict-words.ts";
import { PHASE_ORDER, roundsOf, voteOf } from "../vote-grid.ts";

/** Each quote once, with the seats that gave it. `place` is null for one that is not in the evidence. */
function quotesOf({ result }: PastCouncil) {
  const quotes = new Map<string, { quote: string; place: string | null; seats: string[] }>();
  for (const citation of result.citations) {
    const { quote, verified, member_id } = citation;
    const seats = [...(quotes.get(quote)?.seats ?? []), member_id];
    quotes.set(quote, { quote, place: verified ? placeOf(citation) : null, seats });
  }
  return [...quotes.values()];
}

/** A Council in the words that the other fronts use, so that the console has none of its own to keep in step. */
export function councilView(council: PastCouncil) {
  const rounds = roundsOf(council);
  const { supporters, dissenters } = sides(council);
  const { shown_chars, total_chars } = council.evidence_coverage;
  const said = ({ member_id, choice, rationale }: CastBallot) => ({
    member_id,
    choice: choiceInWords(choice, council),
    text: rationale,
  });
  const phases = PHASE_ORDER.flatMap((phase) => {
    const texts = council.phase_submissions[phase];
    const sayings = texts?.map(({ member_id, content }) => ({ member_id, choice: "", text: content }));
    return sayings ? { name: `${phase} phase`, sayings } : [];
  });
  const share = `The seats saw ${Math.floor((100 * shown_chars) / total_chars)}% of the evidence.`;
  return {
    headline: headline(council),
    firmness: firmness(council),
    rounds: rounds.map(({ name }) => name),
    grid: council.roster.map(({ member_id }) => ({
      member_id,
      votes: rounds.map((round) => voteOf(council, member_id, round)),
    })),
    reasons: supporters.map(said),
    dissent: dissenters.map(said),
    quotes: quotesOf(council),
    transcript: [...phases, ...rounds.map(({ name, ballots }) => ({ name, sayings: ballots.map(said) }))],
    notes: [
      ...missingSeats(council).map(({ member_id, why }) => `${member_id}: ${why}`),
      ...(shown_chars < total_chars ? [share] : []),
      ...rosterNotes(council),
    ],
    usage: usageInWords(council.usage),
  };
}

export const reviewView = (review: Review) => ({
  headline: reviewHeadline(review),
  scope: reviewScope(review),
  findings: review.result.findings.map((finding) => {
    const { status, severity, file, line, code, claim } = finding;
    const place = `${file}:${line}`;
    return { status, severity, place, code, claim, support: support(finding), objections: objections(finding) };
  }),
  notes: reviewNotes(review),
  usage: usageInWords(review.usage),
});

export type CouncilView = ReturnType<typeof councilView>;
export type ReviewView = ReturnType<typeof reviewView>;
