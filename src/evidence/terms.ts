import { stemmer } from "stemmer";

const STOP_WORDS = new Set(
  `a an the of in on at to for from by with about as into and or but if than then so is are was were be been being am do
  does did has have had will would can could should may might must shall what which who whom whose when where why how that
  this these those it its there their they them he she his her we our us you your i my me s many much`.split(/\s+/),
);

export const words = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];

/** The stems of the words that carry meaning. */
export const terms = (text: string): string[] =>
  words(text)
    .filter((word) => !STOP_WORDS.has(word))
    .map(stemmer);

/** Okapi BM25: how well each list of terms matches the query. */
export function bm25(query: string[], texts: string[][]): number[] {
  const meanLength = texts.reduce((sum, text) => sum + text.length, 0) / texts.length || 1;
  const scores = texts.map(() => 0);
  for (const term of new Set(query)) {
    const counts = texts.map((text) => text.reduce((sum, other) => sum + Number(other === term), 0));
    const holders = counts.filter(Boolean).length;
    const rarity = Math.log(1 + (texts.length - holders + 0.5) / (holders + 0.5));
    for (const [index, count] of counts.entries()) {
      const damping = 1.2 * (0.5 + (0.5 * (texts[index]?.length ?? 0)) / meanLength);
      scores[index] = (scores[index] ?? 0) + (rarity * count * 2.2) / (count + damping);
    }
  }
  return scores;
}
