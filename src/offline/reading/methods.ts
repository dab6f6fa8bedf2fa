import type { METHOD_NAMES } from "../method-names.ts";
import type { Candidate, Clues, Search } from "./clues.ts";
import { sum } from "./matcher.ts";
import { stemOf } from "./stems.ts";

export type MethodName = (typeof METHOD_NAMES)[number];
export type Ranked = Candidate & { score: number };

/** Three ways to weigh the clues. They err differently, which is why a vote helps. */
export const METHODS: Record<MethodName, { how: string; weights: Partial<Clues> }> = {
  keywords: {
    how: "weighing the question's rare words",
    weights: { rare: 12, around: 3, before: 2, labelled: 1, shape: 2.5, grammar: 2, exact: 1 },
  },
  phrases: {
    how: "finding the question's words close together",
    weights: {
      rare: 7,
      plain: 4,
      close: 1.5,
      around: 3,
      refers: 5,
      labelled: 1,
      shape: 1.5,
      near: 5,
      grammar: 3,
      exact: 1,
    },
  },
  context: {
    how: "reading each sentence with those around it",
    weights: {
      rare: 8,
      plain: 4,
      before: 3,
      refers: 3,
      around: 3,
      labelled: 1,
      shape: 1.7,
      near: 4.5,
      grammar: 3,
      exact: 1,
    },
  },
};

/** The least share of a question that an answer and its surroundings must hold. */
const ENOUGH = 0.3;
const SHORT_QUESTION = 3;
/** A date or a figure can say these without the word. */
const LIGHT = new Set(
  "start begin end finish last get go come use need require number people amount total".split(" ").map(stemOf),
);
const CLEAR_LEAD = 1.5;
const WELL_COVERED = 0.6;

function couldAnswer({ question, unknown }: Search, { clues, covered }: Candidate): boolean {
  if (covered < ENOUGH || (question.need === "required" && !clues.shape)) return false;
  const known = question.stems.length - unknown.length;
  if (unknown.length > known) return false;
  // In a short question each word counts: one that the evidence never uses is likely the very thing asked about.
  if (question.stems.length <= SHORT_QUESTION && unknown.length > 0) {
    return known > 1 || (clues.shape > 0 && unknown.every((stem) => LIGHT.has(stem)));
  }
  return clues.plain > 0 || clues.shape > 0 || covered === 1;
}

/** The sentences in the order in which a method prefers them. None, if its best does not answer the question. */
export function rank(method: MethodName, found: Search): Ranked[] {
  const weights = Object.entries(METHODS[method].weights) as [keyof Clues, number][];
  const ranked = found.candidates
    .map((each) => ({ ...each, score: sum(weights.map(([clue, weight]) => weight * each.clues[clue])) }))
    .sort((a, b) => b.score - a.score);
  return ranked[0] && couldAnswer(found, ranked[0]) ? ranked : [];
}

/** Whether the best sentence holds most of the question, and no other comes near it. */
export function isClear({ question }: Search, [best, ...others]: Ranked[]): boolean {
  if (!best || best.covered < WELL_COVERED || (question.need !== "helpful" && !best.clues.shape)) return false;
  // A title speaks for every sentence under it, so it cannot be what makes one of them sure.
  if (best.clues.plain + best.clues.before <= 0.5) return false;
  const rival = others.find(({ sentence }) => !best.sentence.text.includes(sentence.text));
  return best.score - (rival?.score ?? 0) >= CLEAR_LEAD;
}
