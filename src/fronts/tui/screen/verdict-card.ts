import { oneLine, shorten } from "../../../core/text.ts";
import type { Verdict } from "../../../council/verdict.ts";
import { shortRef } from "../../cli/render-history.ts";
import { renderVerdict } from "../../cli/render-verdict.ts";
import { choiceInWords, sides } from "../../verdict-words.ts";
import type { Draw } from "./entries.ts";
import { fit, fold, label, markdown, paint, styleAt } from "./text.ts";

const BAR_WIDTH = 18;
const MAX_BARS = 6;
const BRIEF_CHARS = 200;

function tallyBars(verdict: Verdict, width: number): string[] {
  const { tally, answer, agreement } = verdict.result;
  return Object.entries(tally)
    .filter(([, votes]) => votes > 0)
    .sort(([a, aVotes], [b, bVotes]) => Number(b === answer) - Number(a === answer) || bVotes - aVotes)
    .slice(0, MAX_BARS)
    .map(([choice, votes]) => {
      const filled = Math.ceil((BAR_WIDTH * votes) / agreement.of);
      const bar = paint(choice === answer ? "green" : "yellow", "█".repeat(filled));
      const rest = paint("dim", "░".repeat(BAR_WIDTH - filled));
      return fit(`${bar}${rest} ${votes}  ${label(choiceInWords(choice, verdict))}`, width);
    });
}

const briefly = (ballots: Verdict["ballots"]): Verdict["ballots"] =>
  ballots.map((ballot) => ({ ...ballot, rationale: shorten(oneLine(ballot.rationale), BRIEF_CHARS) }));

/** The command line's verdict with the tally drawn in, and an open question's full answer as Markdown. */
export const verdictCard =
  (verdict: Verdict): Draw =>
  (width) => {
    const style = styleAt(Math.max(BAR_WIDTH, width - 2));
    const { first_ballot, ballots, kind, result } = verdict;
    const full = (kind === "open" && sides(verdict).supporters[0]?.rationale) || "";
    const isLong = full.length > BRIEF_CHARS || full.includes("\n");
    const first = first_ballot && { ...first_ballot, ballots: briefly(first_ballot.ballots) };
    const receipt_ref = `${shortRef(verdict.receipt_ref)} · /ballots reads every seat · /verify checks it`;
    const brief = { ...verdict, ballots: briefly(ballots), first_ballot: first, receipt_ref };
    const lines = fold(renderVerdict(brief, style), style.width);
    const added = [...tallyBars(verdict, style.width), ...(isLong ? ["", ...markdown(full, style.width)] : [])];
    const edge = paint(result.agreement.for === result.agreement.of ? "green" : "yellow", "┃ ");
    return [...lines.toSpliced(lines.indexOf(""), 0, ...added).map((line) => edge + line), ""];
  };
