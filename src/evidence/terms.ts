import { stemmer } from "stemmer";

const STOP_WORDS = new Set(
  `a an the of in on at to for from by with about as into and or but if than then so is are was were be been being am do
  does did has have had will would can could should may might must shall what which who whom whose when where why how that
  this these those it its there their they them he she his her we our us you your i my me s many much`.split(/\s+/),
);

export const isAscii = (text: string): boolean => !/[\u0080-\uffff]/.test(text);

/** The pattern for ASCII is only there for speed. */
export const words = (text: string): string[] =>
  text.toLowerCase().match(isAscii(text) ? /[a-z0-9]+/g : /[\p{L}\p{N}]+/gu) ?? [];

export const carriesMeaning = (word: string): boolean => !STOP_WORDS.has(word);

/** The stems of the words that carry meaning. */
export const terms = (text: string): string[] => words(text).filter(carriesMeaning).map(stemmer);

/** For one term: how often it occurs in each text that holds it, by the text's index. */
export type Postings = Map<number, number>;

/** Okapi BM25 from the postings of each query term, and each text's length in any unit. */
export function scorePostings(query: Iterable<Postings>, lengths: number[]): number[] {
  const meanLength = lengths.reduce((sum, length) => sum + length, 0) / lengths.length || 1;
  const scores = lengths.map(() => 0);
  for (const postings of query) {
    const rarity = Math.log(1 + (lengths.length - postings.size + 0.5) / (postings.size + 0.5));
    for (const [index, count] of postings) {
      const damping = 1.2 * (0.5 + (0.5 * (lengths[index] ?? 0)) / meanLength);
      scores[index] = (scores[index] ?? 0) + (rarity * count * 2.2) / (count + damping);
    }
  }
  return scores;
}

/** A run of a script in which spaces do not mark off words: Thai, Lao, Japanese, Chinese or Korean. */
export const UNSPACED = /[\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]+/g;
