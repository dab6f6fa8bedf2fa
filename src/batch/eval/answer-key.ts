import { invalid } from "../../core/errors.ts";
import { shorten } from "../../core/text.ts";
import { offeredChoice } from "../../council/ballots/choices.ts";
import { sameAnswer } from "../../council/ballots/same-answer.ts";
import { ABSTAIN, letterOf } from "../../models/task.ts";
import { redact } from "../../scrubber/scrub.ts";
import { type Question, textIn } from "../questions.ts";
import { cellOf, type Row } from "../tables/table.ts";

export type IsRight = (choice: string) => boolean;

const TRUTHS = new Map([
  ["true", "ACCEPT"],
  ["yes", "ACCEPT"],
  ["false", "REJECT"],
  ["no", "REJECT"],
]);

/** A ballot's choice is a string already, so it may leave off the quotes that the table's answer has. */
const statesAnswer = (choice: string, answer: string): boolean =>
  sameAnswer(choice, answer) || (/^['"]/.test(answer) && sameAnswer(JSON.stringify(choice), answer));

function readings(answer: string, options: string[]) {
  const lower = answer.toLowerCase();
  return {
    byText: options.find((option) => option === answer) ?? options.find((option) => option.toLowerCase() === lower),
    byLetter: options.find((_, index) => letterOf(index).toLowerCase() === lower),
  };
}

/** Reads a table's `answer` column. Where "B" is both a letter and an option, the other rows say which is meant. */
export class AnswerKey {
  /** Rows that can only mean a letter, less those that can only mean an option's text. */
  #leanToLetters = 0;

  learn(row: Row, { options }: Question): void {
    const { byText, byLetter } = readings(textIn(cellOf(row, "answer")), options);
    this.#leanToLetters += Number(Boolean(byLetter)) - Number(Boolean(byText));
  }

  /** The test for a ballot's choice on this row. A row with no usable answer throws the reason. */
  for(row: Row, question: Question): IsRight {
    const answer = textIn(cellOf(row, "answer"));
    if (!answer) throw invalid('The row has nothing in "answer". Fill it in.');
    // Ballots are scrubbed, so the answer must be too.
    if (question.kind === "open") return (choice) => statesAnswer(choice, redact(answer));
    const { byText, byLetter } = readings(answer, question.options);
    const right =
      (this.#leanToLetters > 0 ? byLetter : byText) ??
      offeredChoice(answer, question) ??
      (question.kind === "proposition" ? TRUTHS.get(answer.toLowerCase()) : undefined);
    if (right !== undefined && right !== ABSTAIN) return (choice) => choice === redact(right);
    const allowed = question.kind === "choice" ? "an option's text or letter" : "true, false or a disposition";
    throw invalid(`The answer "${shorten(answer, 60)}" is not one that a seat can give. Write ${allowed}.`);
  }
}
