import { carriesMeaning } from "../../evidence/terms.ts";
import { likeness, mayResemble, stemOf, wordsOf } from "./stems.ts";

/** For each stem of a question, how well a text holds it, from 0 to 1. */
export type Held = number[];
/** `at` counts only the words that carry meaning. */
export type Hit = { stem: number; strength: number; at: number };
export type Matcher = (text: string) => { hits: Hit[]; held: Held; length: number };

export const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

export const either = (a: Held, b: Held): Held => a.map((strength, stem) => Math.max(strength, b[stem] ?? 0));

export function memoised<Key, Value>(work: (key: Key) => Value): (key: Key) => Value {
  const known = new Map<Key, Value>();
  return (key) => {
    const value = known.get(key);
    return value === undefined ? (known.set(key, work(key)).get(key) as Value) : value;
  };
}

/** Finds a question's stems in texts. Each distinct word is judged once. */
export function matcherFor(stems: string[]): Matcher {
  const worthStemming = mayResemble(stems);
  const judge = memoised((word: string) => {
    if (!carriesMeaning(word)) return null;
    if (!worthStemming(word)) return [];
    const own = stemOf(word);
    return stems.map((wanted, stem) => ({ stem, strength: likeness(wanted, own) })).filter(({ strength }) => strength);
  });
  const nothing: Held = stems.map(() => 0);
  return (text) => {
    const hits: Hit[] = [];
    let length = 0;
    for (const word of wordsOf(text)) {
      const found = judge(word);
      if (!found) continue;
      for (const { stem, strength } of found) hits.push({ stem, strength, at: length });
      length += 1;
    }
    const held = hits.length > 0 ? [...nothing] : nothing;
    for (const { stem, strength } of hits) held[stem] = Math.max(held[stem] ?? 0, strength);
    return { hits, held, length };
  };
}
