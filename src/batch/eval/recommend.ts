import { MIN_SEATS } from "../../seats/roster.ts";
import { countRows, isRightMark, type Pattern, voteOn } from "./marks.ts";
import { rateOf } from "./rates.ts";

type Goal = { target: number; min_coverage: number };

/** Every roster of up to this many seats is tried, which is about a thousand. */
const MAX_CANDIDATES = 10;
/** A rule that accepts fewer of the choosing rows has shown nothing. */
export const MIN_ACCEPTED = 10;
/** What a free seat counts for, so that the smaller of two free rosters wins. */
const TOKEN_COST = 1e-9;

/** For each level from 1, how a roster does when only answers with that many votes or more are accepted. */
function trial(patterns: Pattern[], roster: number[]) {
  const levels = roster.map(() => ({ accepted: 0, right: 0 }));
  let total = 0;
  for (const { marks, rows } of patterns) {
    const { agree, right } = voteOn(roster.map((seat) => marks[seat] ?? null));
    total += rows;
    for (const level of levels.slice(0, agree)) {
      level.accepted += rows;
      if (right) level.right += rows;
    }
  }
  return levels.map(({ accepted, right }) => ({
    coverage: rateOf(accepted, total),
    accuracy: rateOf(right, accepted),
  }));
}

/** A seat alone, or enough for a Council, from among the most accurate. */
function rostersOf(patterns: Pattern[], seats: number): number[][] {
  const right = Array.from({ length: seats }, (_, seat) =>
    countRows(patterns, ({ marks }) => isRightMark(marks[seat])),
  );
  const candidates = [...right.keys()].sort((a, b) => (right[b] ?? 0) - (right[a] ?? 0)).slice(0, MAX_CANDIDATES);
  const subsets: number[][] = [[]];
  for (const seat of candidates) subsets.push(...subsets.map((some) => [...some, seat]));
  return subsets.filter(({ length }) => length === 1 || length >= MIN_SEATS);
}

/**
 * The roster and level of agreement that reach the target at the least cost for each accepted answer, or else the most
 * surely accurate ones. They are chosen on one part of the rows and measured on the other.
 */
export function recommend(patterns: Pattern[], names: string[], costs: (number | null)[], goal: Goal) {
  const [choosing, heldOut] = [patterns.filter((each) => each.choosing), patterns.filter((each) => !each.choosing)];
  const priced = !costs.includes(null);
  const dollarsOf = (roster: number[]): number => roster.reduce((sum, seat) => sum + (costs[seat] ?? 0), 0);
  const rules = rostersOf(choosing, names.length).flatMap((roster) =>
    trial(choosing, roster)
      .map((result, index) => ({
        roster,
        level: index + 1,
        result,
        reaches: (result.accuracy.rate ?? 0) >= goal.target,
        price: ((priced ? dollarsOf(roster) : 0) + TOKEN_COST * roster.length) / result.coverage.count,
      }))
      .filter(
        ({ result }) => result.coverage.count >= MIN_ACCEPTED && (result.coverage.rate ?? 0) >= goal.min_coverage,
      ),
  );
  const [best] = rules.sort(
    (a, b) =>
      Number(b.reaches) - Number(a.reaches) ||
      (a.reaches ? a.price - b.price : 0) ||
      (b.result.accuracy.low ?? 0) - (a.result.accuracy.low ?? 0) ||
      a.roster.length - b.roster.length ||
      b.level - a.level,
  );
  const held_out = best && trial(heldOut, best.roster)[best.level - 1];
  if (!best || !held_out?.coverage.of) return null;
  return {
    seats: best.roster.map((seat) => names[seat] ?? ""),
    min_agreement: best.level,
    reaches_target: best.reaches,
    cost_per_row_usd: priced ? dollarsOf(best.roster) : null,
    chosen_on: best.result,
    held_out,
  };
}
