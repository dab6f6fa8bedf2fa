import { countLineBreaks } from "../core/text.ts";
import type { Excerpt } from "../models/task.ts";
import type { Document } from "./document.ts";
import { bm25, terms } from "./terms.ts";

export type Coverage = { shown_chars: number; total_chars: number };

const PASSAGE_CHARS = 1200;
/** What the fence and heading of one excerpt take, beside its name. */
const HEADING_BYTES = 48;

const cost = ({ name, text }: Excerpt): number => Buffer.byteLength(text) + name.length + HEADING_BYTES;
const charsOf = (texts: { text: string }[]): number => texts.reduce((sum, { text }) => sum + text.length, 0);

function passagesOf({ ref, name, text }: Document): Excerpt[] {
  const passages: Excerpt[] = [];
  for (let from = 0, line = 1; from < text.length; ) {
    const piece = text.slice(from, from + PASSAGE_CHARS);
    const length =
      (piece.length === PASSAGE_CHARS && (piece.lastIndexOf("\n") + 1 || piece.lastIndexOf(" ") + 1)) || piece.length;
    passages.push({ ref, name, text: piece.slice(0, length), line });
    line += countLineBreaks(piece, 0, length);
    from += length;
  }
  return passages;
}

/** All of the evidence if it fits in `maxBytes`; else the passages that best match the query, in their own order. */
export function fitEvidence(
  documents: Document[],
  query: string,
  maxBytes: number,
): { excerpts: Excerpt[]; coverage: Coverage } {
  let excerpts = documents.map((document) => ({ ...document, line: 1 }));
  if (excerpts.reduce((sum, excerpt) => sum + cost(excerpt), 0) > maxBytes) {
    const passages = documents.flatMap(passagesOf);
    const scores = bm25(
      terms(query),
      passages.map(({ text }) => terms(text)),
    );
    const ranked = passages
      .map((passage, index) => ({ passage, score: scores[index] ?? 0 }))
      .sort((a, b) => b.score - a.score);
    const chosen = new Set<Excerpt>();
    let room = maxBytes;
    for (const { passage } of ranked) {
      room -= cost(passage);
      if (room < 0) break;
      chosen.add(passage);
    }
    excerpts = passages.filter((passage) => chosen.has(passage));
  }
  return { excerpts, coverage: { shown_chars: charsOf(excerpts), total_chars: charsOf(documents) } };
}
