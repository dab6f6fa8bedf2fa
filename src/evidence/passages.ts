import { stemmer } from "stemmer";
import type { Document } from "./document.ts";
import { type Postings, scorePostings, terms, UNSPACED } from "./terms.ts";

/** A stretch of a document. It holds no text, so that a large corpus is not copied. */
export type Passage = { document: Document; from: number; to: number };

/** Where a passage may end, best first, so that a sentence is seldom split. */
const BREAKS = ["\n\n", "\r\n\r\n", ".\n", ".\r\n", ". ", "。", "\n", " "];
/** The search slows with each term, and the longest words of a long question are its rarest. */
const MAX_TERMS = 128;
const WORD = /[^\P{L}\u0e00-\u0eff\u3040-\u9fff\uac00-\ud7af]{1,64}\p{N}{0,64}|\p{N}{1,64}/uy;
const HUMP = /(?<=\p{Ll})(?=\p{Lu})/gu;
const INSIDE_WORD = /(?<=\p{Ll})\p{Ll}|(?<=\p{Lu})[\p{Lu}\p{Ll}]|(?<=\p{N})\p{N}/uy;

function lengthOfPassage(piece: string): number {
  const half = piece.length >> 1;
  const tail = piece.slice(half);
  const mark = BREAKS.find((each) => tail.includes(each));
  if (mark) return half + tail.lastIndexOf(mark) + mark.length;
  return /[\ud800-\udbff]$/.test(tail) ? piece.length - 1 : piece.length;
}

/** Passages of at most `maxChars` that together are the whole document. */
export function passagesOf(document: Document, maxChars: number): Passage[] {
  const { text } = document;
  const passages: Passage[] = [];
  for (let from = 0; from < text.length; ) {
    const to = from + maxChars >= text.length ? text.length : from + lengthOfPassage(text.slice(from, from + maxChars));
    passages.push({ document, from, to });
    from = to;
  }
  return passages;
}

/** Stems, with those of the parts of a name such as `checkQuote`; and pairs of letters where a script has no spaces. */
function queryTerms(query: string): string[] {
  const spaced = query.replace(UNSPACED, " ");
  const pairs = (query.match(UNSPACED) ?? []).flatMap((run) =>
    Array.from({ length: Math.max(1, run.length - 1) }, (_, at) => run.slice(at, at + 2)),
  );
  const parts = spaced.replace(HUMP, " ").replace(/(?<=\p{N})(?=\p{L})/gu, " ");
  const all = new Set([...terms(spaced), ...terms(parts), ...pairs]);
  return [...all].sort((a, b) => b.length - a.length).slice(0, MAX_TERMS);
}

/** What every word with this stem starts with: "hoping" has the stem "hope", and "happy" has "happi". */
const cueOf = (term: string): string => term.replace(/(?<=..)[eil]$/, "").slice(0, 32);

/**
 * How well each passage matches the query. Splitting megabytes into words is slow, so one pattern finds the few places
 * where a query term may start, and only the words there are stemmed.
 */
export function scorePassages(passages: Passage[], query: string): number[] {
  const byTerm = new Map<string, Postings>(queryTerms(query).map((term) => [term, new Map()]));
  if (byTerm.size === 0) return passages.map(() => 0);
  const cues = new RegExp([...byTerm.keys()].map(cueOf).join("|"), "gi");
  const byWord = new Map<string, Postings[]>();

  function postingsOf(word: string): Postings[] {
    let found = byWord.get(word);
    if (!found) {
      const stems = new Set([word, word.split(HUMP)[0] ?? word].map((each) => stemmer(each.toLowerCase())));
      found = [...stems].flatMap((stem) => byTerm.get(stem) ?? []);
      byWord.set(word, found);
    }
    return found;
  }

  for (const [index, { document, from, to }] of passages.entries()) {
    const text = document.text.slice(from, to);
    for (let hit = cues.exec(text); hit; hit = cues.exec(text)) {
      cues.lastIndex = hit.index + 1;
      INSIDE_WORD.lastIndex = hit.index;
      if (INSIDE_WORD.test(text)) continue;
      WORD.lastIndex = hit.index;
      for (const postings of postingsOf(WORD.exec(text)?.[0] ?? hit[0])) {
        postings.set(index, (postings.get(index) ?? 0) + 1);
      }
    }
  }
  return scorePostings(
    byTerm.values(),
    passages.map(({ from, to }) => to - from),
  );
}
