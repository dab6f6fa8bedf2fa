import { ref } from "../../core/ref.ts";
import type { CastBallot } from "../../council/ballots/ballot.ts";
import { type Outcome, outcomeOf } from "../../council/outcome.ts";
import { isAnswer } from "../../council/tally.ts";
import { ABSTAIN } from "../../models/task.ts";
import type { Question } from "../questions.ts";
import type { IsRight } from "./answer-key.ts";

/** A vote with its words taken out: "+0" is a right answer, "-1" and "-2" are different wrong ones, null is no ballot. */
export type Mark = string | null;

/** What a Council decided. `agree` is 0 when it gave no answer. */
export type Decision = { agree: number; blind: boolean; right: boolean };

/** Rows that went the same way, which is all that scoring needs to know of them. */
export interface Pattern {
  /** Each seat's blind vote. */
  marks: Mark[];
  council: Decision;
  /** Whether a roster may be chosen on these rows. The others are held out to test it. */
  choosing: boolean;
  rows: number;
}

/** More rows would choose no better, and every roster is tried on each. */
const MAX_CHOOSING_ROWS = 2000;

export const isRightMark = (mark: Mark | undefined): boolean => mark?.startsWith("+") ?? false;

export const isWrongMark = (mark: Mark | undefined): boolean => mark?.startsWith("-") ?? false;

const decisionOf = ({ answer, agreement }: Outcome, isRight: IsRight): Decision => ({
  agree: agreement.for,
  blind: agreement.blind || answer === null,
  right: answer !== null && isRight(answer),
});

/** The blind vote of seats with these marks, by the Council's own rules. */
export function voteOn(marks: Mark[]): Decision {
  const ballots = marks.flatMap((choice) =>
    choice === null ? [] : { member_id: "", choice, rationale: "", quotes: [] },
  );
  return decisionOf(outcomeOf({ kind: "choice", rounds: [ballots], seats: marks.length, blind: true }), isRightMark);
}

export const countRows = (patterns: Pattern[], test: (pattern: Pattern) => boolean | number): number =>
  patterns.reduce((sum, pattern) => sum + pattern.rows * Number(test(pattern)), 0);

/** Collects scored rows as patterns, so that memory does not grow with their text. */
export class MarkSheet {
  readonly seats: string[];
  readonly #choosingShare: number;
  readonly #patterns = new Map<string, Pattern>();

  constructor(seats: string[], expectedRows: number) {
    this.seats = seats;
    this.#choosingShare = Math.min(0.5, MAX_CHOOSING_ROWS / expectedRows);
  }

  get patterns(): Pattern[] {
    return [...this.#patterns.values()];
  }

  /** `ballots` are the blind ones, with equal answers grouped. Without an `outcome`, they decide. */
  add(question: Question, ballots: CastBallot[], isRight: IsRight, outcome?: Outcome): void {
    const choices = this.seats.map((seat) => ballots.find((cast) => cast.member_id === seat && !cast.stand_in)?.choice);
    const marks = choices.map((choice) =>
      isAnswer(choice)
        ? `${isRight(choice) ? "+" : "-"}${choices.indexOf(choice)}`
        : choice === ABSTAIN
          ? ABSTAIN
          : null,
    );
    const council = outcome ? decisionOf(outcome, isRight) : voteOn(marks);
    // By the question's hash, so that the split ignores the rows' order and a repeated question stays on one side.
    const choosing = Number.parseInt(ref("part", question).slice(-8), 16) / 2 ** 32 < this.#choosingShare;
    const key = JSON.stringify([marks, council, choosing]);
    const pattern = this.#patterns.get(key) ?? { marks, council, choosing, rows: 0 };
    pattern.rows += 1;
    this.#patterns.set(key, pattern);
  }
}
