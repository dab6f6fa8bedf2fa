import { oneLine, shorten } from "../../core/text.ts";
import type { CastBallot } from "../../council/ballots/ballot.ts";
import type { TrackRecord } from "../../council/calibration.ts";
import type { Citation } from "../../council/session.ts";
import type { Verdict } from "../../council/verdict.ts";
import { placeOf } from "../../evidence/quotes.ts";
import {
  choiceInWords,
  firmness,
  headline,
  missingSeats,
  rosterNotes,
  sides,
  trackRecordInWords,
  usageInWords,
} from "../verdict-words.ts";
import { type Style, wrap } from "./style.ts";

const BRIEF_CHARS = 280;
const MAX_SUPPORTERS = 3;
const MAX_QUOTES = 5;

/** Seats that said the same thing share one entry. */
function merged(ballots: CastBallot[]): CastBallot[] {
  const entries = new Map<string, CastBallot>();
  for (const ballot of ballots) {
    const key = `${ballot.choice}\n${ballot.rationale}`;
    const earlier = entries.get(key);
    entries.set(key, earlier ? { ...earlier, member_id: `${earlier.member_id}, ${ballot.member_id}` } : ballot);
  }
  return [...entries.values()];
}

function quoteLines(citations: Citation[], answer: string | null): string[] {
  const distinct = citations.filter(
    ({ quote }, index) => citations.findIndex((other) => other.quote === quote) === index,
  );
  const lines = distinct
    .sort((a, b) => Number(b.verified) - Number(a.verified))
    .map((citation) => {
      const { quote, verified, member_id } = citation;
      const text = `"${shorten(oneLine(quote), BRIEF_CHARS)}"`;
      if (!verified) return `✗ not in the evidence (${member_id}): ${text}`;
      return `✓ ${placeOf(citation)} ${quote === answer ? "(the answer, word for word)" : text}`;
    });
  const unshown = distinct.slice(MAX_QUOTES);
  const notFound = unshown.filter(({ verified }) => !verified).length;
  return unshown.length === 0
    ? lines
    : [...lines.slice(0, MAX_QUOTES), `and ${unshown.length} more (${notFound} not found); --json has them all`];
}

/** A verdict on one screen: the answer and how firm it is first, the paperwork last. */
export function renderVerdict(
  verdict: Verdict & { track_record?: TrackRecord | null },
  { width, paint }: Style,
): string {
  const { result, kind } = verdict;
  const { supporters, dissenters } = sides(verdict);
  const hanging = (entry: string): string[] =>
    wrap(entry, width, "    ").map((line, index) => line.slice(index === 0 ? 2 : 0));
  const section = (title: string, entries: string[]): string[] =>
    entries.length === 0 ? [] : ["", paint("bold", title), ...entries.flatMap(hanging)];
  const brief = ({ rationale }: CastBallot): string => shorten(oneLine(rationale), BRIEF_CHARS);
  // The first reasons for an open question are the full answer, so they are never cut.
  const reasons = merged(supporters)
    .filter(({ rationale }) => rationale)
    .slice(0, MAX_SUPPORTERS)
    .map(
      (ballot, index) => `${ballot.member_id}: ${index === 0 && kind === "open" ? ballot.rationale : brief(ballot)}`,
    );
  const dissent = merged(dissenters).map((ballot) =>
    `${ballot.member_id} → ${shorten(choiceInWords(ballot.choice, verdict), BRIEF_CHARS)}\n${brief(ballot)}`.trimEnd(),
  );
  const colour = result.agreement.for === result.agreement.of && result.agreement.blind ? "green" : "yellow";
  return [
    ...wrap(headline(verdict), width, "").map((line) => paint("bold", line)),
    paint(colour, firmness(verdict)),
    ...(verdict.track_record ? wrap(trackRecordInWords(verdict.track_record), width, "") : []),
    ...section("Reasons", reasons),
    ...section(result.answer === null ? "Positions" : "Dissent", dissent),
    ...section("Quotes", quoteLines(result.citations, result.answer)),
    ...section(
      "Absent",
      missingSeats(verdict).map(({ member_id, why }) => `${member_id}: ${why}`),
    ),
    ...section("Notes", [...verdict.warnings, ...rosterNotes(verdict)]),
    "",
    paint("dim", usageInWords(verdict.usage)),
    paint("dim", `receipt ${verdict.receipt_ref}`),
  ].join("\n");
}
