import { grouped, plural } from "../../core/text.ts";
import { costText, percent } from "../figures.ts";
import type { Evaluation } from "./evaluate.ts";
import type { Difference, Rate } from "./rates.ts";
import { MIN_ACCEPTED } from "./recommend.ts";

/** One part of the report, in the same words for the terminal and the page. A table's first row is its header. */
export type Section = { title: string; table?: string[][]; notes: string[] };

const LISTED_PAIRS = 10;

const points = (share: number): string => (100 * share).toFixed(1);

export const withInterval = ({ rate, low, high }: Rate): string =>
  low === null || high === null ? "-" : `${percent(rate)} (${points(low)}-${points(high)})`;

export const levelName = (agreement: { for: number; of: number; blind: boolean }): string =>
  `${agreement.for} of ${agreement.of}${agreement.blind ? "" : " after an exchange"}`;

const perThousand = (cost: number | null): string => (cost === null ? "unknown" : costText(1000 * cost));

function comparison(rival: string, { value, low, high }: Difference): string {
  if (value === 0) return `The Council is right exactly as often as ${rival}.`;
  const [least, most] = value > 0 ? [low, high] : [-high, -low];
  const [winner, loser] = value > 0 ? ["The Council", rival] : [rival, "the Council"];
  const doubt = least > 0 ? "" : " That may be chance.";
  return `${winner} does better than ${loser}, by ${points(Math.abs(value))} points (${points(least)} to ${points(most)}).${doubt}`;
}

export const headline = ({ file, scored, rows, replies, procedure }: Evaluation): string =>
  `${file}: ${scored < rows ? `${grouped(scored)} of ` : ""}${plural(rows, "row")} scored, ${replies} replies, ${procedure}`;

/** Each seat, then the Council, as they are listed and charted. */
export const contenders = ({ seats, council, blind_vote, procedure }: Evaluation) => [
  ...seats.map(({ seat, ...figures }) => ({ name: seat, isSeat: true, ...figures })),
  ...(procedure === "vote" ? [] : [{ name: "Council, vote", isSeat: false, ...blind_vote }]),
  { name: `Council, ${procedure}`, isSeat: false, ...council },
];

function accuracy(report: Evaluation): Section {
  const { best_seat, blind_vote, procedure } = report;
  const rows = contenders(report).map((each) => [
    each.name,
    withInterval(each.accuracy),
    String(each.no_answer),
    perThousand(each.cost_per_row_usd),
  ]);
  const notes = [comparison(`${best_seat.seat} alone`, best_seat.council_lead)];
  if (procedure !== "vote")
    notes.push(comparison("its own blind vote", blind_vote.council_lead).replace(/^its own/, "The"));
  if (blind_vote.no_answer > 0)
    notes.push(
      `No answer counts as not right. With ties drawn by lot, the vote gets ${percent(blind_vote.accuracy_with_ties_by_lot)}.`,
    );
  return {
    title: "Accuracy",
    table: [["", "right (95% interval)", "no answer", "cost of 1,000 rows"], ...rows],
    notes,
  };
}

function agreement({ levels }: Evaluation): Section {
  const rows = levels.map(({ agreement, coverage, accuracy, or_firmer }) => [
    levelName(agreement),
    withInterval(coverage),
    withInterval(accuracy),
    `${percent(or_firmer.accuracy.rate)} right on ${percent(or_firmer.coverage.rate)}`,
  ]);
  const title = "By level of agreement";
  if (rows.length === 0) return { title, notes: ["The Council gave no answer on any row."] };
  return { title, table: [["agreement", "share of rows", "right", "this level or firmer"], ...rows], notes: [] };
}

function together({ pairs }: Evaluation): Section {
  const rows = pairs
    .slice(0, LISTED_PAIRS)
    .map((pair) => [
      pair.seats.join(" + "),
      withInterval(pair.same_wrong_answer),
      withInterval(pair.both_wrong),
      percent(pair.both_wrong_if_independent),
    ]);
  return {
    title: "Seats that err together",
    table: [["pair", "same wrong answer", "both wrong", "if independent"], ...rows],
    notes:
      pairs.length > rows.length
        ? [`These are the worst ${rows.length} of ${pairs.length} pairs; the JSON has all.`]
        : [],
  };
}

function advice({ recommendation, target, min_coverage }: Evaluation): Section {
  const title = `To be right ${percent(target)} of the time${min_coverage > 0 ? `, on ${percent(min_coverage)} of the rows` : ""}`;
  if (!recommendation)
    return {
      title,
      notes: [`No roster answered enough rows to be chosen. That takes about ${3 * MIN_ACCEPTED} or more.`],
    };
  const { seats, min_agreement, reaches_target, cost_per_row_usd, chosen_on, held_out } = recommendation;
  const rule =
    seats.length === 1
      ? `Ask ${seats[0]} alone.`
      : `Seat ${seats.join(", ")}, and accept a blind vote of ${min_agreement} of ${seats.length}${min_agreement < seats.length ? " or more" : ""}.`;
  const { rate, low } = held_out.accuracy;
  const outcome =
    (low ?? 0) >= target
      ? "The held-out rows confirm the target."
      : (rate ?? 0) >= target
        ? "The held-out rows reach the target, but are too few to be sure of it."
        : "The held-out rows fall short of the target.";
  const price =
    cost_per_row_usd === null
      ? "Costs are unknown, so each seat counted the same."
      : `1,000 rows cost ${perThousand(cost_per_row_usd)}.`;
  const part = (name: string, { coverage, accuracy }: typeof held_out): string[] => [
    `${name}: ${plural(coverage.of, "row")}`,
    withInterval(coverage),
    withInterval(accuracy),
  ];
  return {
    title,
    table: [["", "accepted", "right"], part("chosen on", chosen_on), part("held out", held_out)],
    notes: [reaches_target ? rule : `No roster reaches the target. The surest: ${rule}`, `${outcome} ${price}`],
  };
}

export const sectionsOf = (report: Evaluation) => ({
  accuracy: accuracy(report),
  agreement: agreement(report),
  ...(report.pairs.length > 0 && { together: together(report) }),
  advice: advice(report),
});
