import { isAnswer, tally } from "../../council/tally.ts";
import { countRows, isRightMark, isWrongMark, type Mark, type Pattern, voteOn } from "./marks.ts";
import { pairedDifference, rateOf } from "./rates.ts";

/** The chance of being right when a tie is settled by lot. */
function chanceByLot(marks: Mark[]): number {
  const { leaders } = tally(marks.map((mark) => mark ?? undefined).filter(isAnswer));
  return leaders.filter(isRightMark).length / (leaders.length || 1);
}

/** Firmest first: blind agreement, then agreement after an exchange. */
function levelsOf(patterns: Pattern[], seats: number, rows: number) {
  const sizes = Array.from({ length: seats }, (_, index) => seats - index);
  const levels = [true, false].flatMap((blind) => sizes.map((agree) => ({ agree, blind })));
  const firmer = { rows: 0, right: 0 };
  return levels.flatMap(({ agree, blind }) => {
    const at = patterns.filter(({ council }) => council.agree === agree && council.blind === blind);
    if (at.length === 0) return [];
    const [count, right] = [countRows(at, () => true), countRows(at, ({ council }) => council.right)];
    firmer.rows += count;
    firmer.right += right;
    return {
      agreement: { for: agree, of: seats, blind },
      coverage: rateOf(count, rows),
      accuracy: rateOf(right, count),
      or_firmer: { coverage: rateOf(firmer.rows, rows), accuracy: rateOf(firmer.right, firmer.rows) },
    };
  });
}

/** How often two seats give a wrong answer on the same row, the most entangled pair first. */
function pairsOf(patterns: Pattern[], seats: string[], rows: number) {
  const wrong = seats.map((_, seat) => countRows(patterns, ({ marks }) => isWrongMark(marks[seat])) / rows);
  const pairs = seats.flatMap((first, a) =>
    seats.slice(a + 1).map((second, offset) => {
      const b = a + 1 + offset;
      const both = patterns.filter(({ marks }) => isWrongMark(marks[a]) && isWrongMark(marks[b]));
      return {
        seats: [first, second],
        both_wrong: rateOf(
          countRows(both, () => true),
          rows,
        ),
        both_wrong_if_independent: (wrong[a] ?? 0) * (wrong[b] ?? 0),
        same_wrong_answer: rateOf(
          countRows(both, ({ marks }) => marks[a] === marks[b]),
          rows,
        ),
      };
    }),
  );
  return pairs.sort((a, b) => b.same_wrong_answer.count - a.same_wrong_answer.count);
}

/** The figures for one roster. A seat or a Council that gives no answer is not right. */
export function scoresOf(patterns: Pattern[], names: string[], costs: (number | null)[]) {
  const rows = countRows(patterns, () => true);
  const share = (test: (pattern: Pattern) => boolean) => rateOf(countRows(patterns, test), rows);
  const councilLead = (rivalIsRight: (pattern: Pattern) => boolean) =>
    pairedDifference(
      countRows(patterns, (pattern) => pattern.council.right && !rivalIsRight(pattern)),
      countRows(patterns, (pattern) => !pattern.council.right && rivalIsRight(pattern)),
      rows,
    );
  const seats = names.map((seat, index) => ({
    seat,
    accuracy: share(({ marks }) => isRightMark(marks[index])),
    no_answer: countRows(patterns, ({ marks }) => !isAnswer(marks[index] ?? undefined)),
    cost_per_row_usd: costs[index] ?? null,
  }));
  const most = Math.max(...seats.map(({ accuracy }) => accuracy.count));
  const best = seats.findIndex(({ accuracy }) => accuracy.count === most);
  return {
    scored: rows,
    seats,
    council: {
      accuracy: share(({ council }) => council.right),
      no_answer: countRows(patterns, ({ council }) => council.agree === 0),
    },
    blind_vote: {
      accuracy: share(({ marks }) => voteOn(marks).right),
      no_answer: countRows(patterns, ({ marks }) => voteOn(marks).agree === 0),
      accuracy_with_ties_by_lot: countRows(patterns, ({ marks }) => chanceByLot(marks)) / rows,
      council_lead: councilLead(({ marks }) => voteOn(marks).right),
    },
    best_seat: { seat: names[best] ?? "", council_lead: councilLead(({ marks }) => isRightMark(marks[best])) },
    levels: levelsOf(patterns, names.length, rows),
    pairs: pairsOf(patterns, names, rows),
  };
}
