import { bm25, terms, words } from "../evidence/terms.ts";
import type { Sentence } from "./sentences.ts";

type Method = { how: string; score(question: string, sentences: Sentence[]): number[] };

const trigrams = (text: string): string[] =>
  words(text).flatMap((word) => Array.from(word, (_, at) => ` ${word} `.slice(at, at + 3)));

/** The most of the question's terms that fall within a short stretch, with extra for pairs that stay in order. */
function closeness(query: string[], sentence: string[]): number {
  const wanted = new Set(query);
  const pairs = new Set(query.map((term, at) => `${term} ${query[at + 1]}`));
  const inOrder = sentence.filter((term, at) => pairs.has(`${term} ${sentence[at + 1]}`)).length;
  const within = (at: number): number =>
    new Set(sentence.slice(at, at + 2 * wanted.size).filter((term) => wanted.has(term))).size;
  const most = sentence.reduce((best, term, at) => (wanted.has(term) ? Math.max(best, within(at)) : best), 0);
  return most && most + inOrder / 2 + 1 / (1 + sentence.length);
}

/** Three ways to find the sentence that answers a question. They err differently, which is why a vote helps. */
export const METHODS = {
  keywords: {
    how: "weighing the question's rare words",
    score: (question, sentences) =>
      bm25(
        terms(question),
        sentences.map((sentence) => sentence.terms),
      ),
  },
  phrases: {
    how: "finding the question's words close together and in order",
    score(question, sentences) {
      const query = terms(question);
      return sentences.map((sentence) => closeness(query, sentence.terms));
    },
  },
  spelling: {
    how: "matching parts of words",
    score: (question, sentences) =>
      bm25(
        trigrams(terms(question).join(" ")),
        sentences.map(({ text }) => trigrams(text)),
      ),
  },
} satisfies Record<string, Method>;

export type MethodName = keyof typeof METHODS;
