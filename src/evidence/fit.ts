import { countLineBreaks } from "../core/text.ts";
import type { Excerpt } from "../models/task.ts";
import { type Document, EARLIER_COUNCIL } from "./document.ts";
import { type Passage, passagesOf, scorePassages } from "./passages.ts";

export type Coverage = { shown_chars: number; total_chars: number };

const PASSAGE_CHARS = 1000;
const MIN_PASSAGE_CHARS = 200;
/** What the fence and heading of one excerpt take, beside its name. */
const HEADING_BYTES = 48;
/** A passage beside a good one often completes it. */
const NEIGHBOUR_SHARE = 0.2;
/** A follow-up such as "Why?" is about what the earlier question was about. */
const EARLIER_SHARE = 0.3;

const cost = (name: string, text: string): number => Buffer.byteLength(name) + Buffer.byteLength(text) + HEADING_BYTES;
const charsOf = (texts: { text: string }[]): number => texts.reduce((sum, { text }) => sum + text.length, 0);

const fitsWhole = (documents: Document[], maxBytes: number): boolean =>
  charsOf(documents) <= maxBytes && documents.reduce((sum, { name, text }) => sum + cost(name, text), 0) <= maxBytes;

/** Best first. Where nothing matches, the start of every document comes before the middle of any. */
function ranked(passages: Passage[], query: string, earlier = ""): Passage[] {
  const own = scorePassages(passages, query);
  const inherited = scorePassages(passages, earlier.slice(0, earlier.indexOf("\n")));
  const scored = passages.map((passage, index) => {
    const beside = (other: number): number => (passages[other]?.document === passage.document ? (own[other] ?? 0) : 0);
    const score =
      beside(index) +
      NEIGHBOUR_SHARE * Math.max(beside(index - 1), beside(index + 1)) +
      EARLIER_SHARE * (inherited[index] ?? 0);
    return { passage, score: passage.document.name === EARLIER_COUNCIL ? Number.MAX_VALUE : score };
  });
  return scored.sort((a, b) => b.score - a.score || a.passage.from - b.passage.from).map(({ passage }) => passage);
}

/** As many as fit, and the same text only once. */
function choose(best: Passage[], maxBytes: number): Set<Passage> {
  const chosen = new Map<string, Passage>();
  let room = maxBytes;
  for (const passage of best) {
    const text = passage.document.text.slice(passage.from, passage.to);
    if (chosen.has(text)) continue;
    room -= cost(passage.document.name, text);
    if (room < 0) break;
    chosen.set(text, passage);
  }
  return new Set(chosen.values());
}

/** Passages that touch become one excerpt. */
function excerptsOf(passages: Passage[]): Excerpt[] {
  const excerpts: Excerpt[] = [];
  let line = 1;
  for (const [index, { document, from, to }] of passages.entries()) {
    const before = passages[index - 1]?.document === document ? passages[index - 1] : undefined;
    const text = document.text.slice(from, to);
    line = (before ? line : 1) + countLineBreaks(document.text.slice(before?.from ?? 0, from));
    const open = before?.to === from && excerpts.at(-1);
    if (open) open.text += text;
    else excerpts.push({ ref: document.ref, name: document.name, text, line });
  }
  return excerpts;
}

function bestExcerpts(documents: Document[], query: string, maxBytes: number): Excerpt[] {
  const passageChars = Math.max(MIN_PASSAGE_CHARS, Math.min(PASSAGE_CHARS, Math.floor(maxBytes / 8)));
  const passages = documents.flatMap((document) => passagesOf(document, passageChars));
  const earlier = documents.find(({ name }) => name === EARLIER_COUNCIL)?.text;
  const chosen = choose(ranked(passages, query, earlier), maxBytes);
  return excerptsOf(passages.filter((passage) => chosen.has(passage)));
}

/** All of the evidence if it fits in `maxBytes`; else the passages that best match the query, in their own order. */
export function fitEvidence(
  documents: Document[],
  query: string,
  maxBytes: number,
): { excerpts: Excerpt[]; coverage: Coverage } {
  const excerpts = fitsWhole(documents, maxBytes)
    ? documents.map((document) => ({ ...document, line: 1 }))
    : bestExcerpts(documents, query, maxBytes);
  return { excerpts, coverage: { shown_chars: charsOf(excerpts), total_chars: charsOf(documents) } };
}
