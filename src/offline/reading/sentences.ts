import { countLineBreaks, oneLine } from "../../core/text.ts";
import type { Excerpt } from "../../models/task.ts";
import { type Block, blocksOf, MAX_LABEL, withoutMarker } from "./blocks.ts";

/** What can be given as an answer. Its text is the evidence's own, white space aside. */
export interface Sentence {
  text: string;
  excerpt: Excerpt;
  line: number;
  block: Block;
  /** Words that speak for it although they stand before it: a lead-in, a question, or the heading just above. */
  label: string;
  /** A whole list, which is found by its label alone. */
  whole?: true;
}

const ABBREVIATION =
  "\\p{Lu}|Mrs?|Ms|Dr|St|No|vs?|Prof|Rev|Gen|Jr|Sr|Mt|Fig|ca?|e\\.g|i\\.e|al|approx|Jan|Feb|Aug|Sept?|Oct|Nov|Dec";
const BOUNDARY = new RegExp(
  String.raw`(?:[!?]|(?<!(?:^|[^\p{L}\p{N}'’°/])(?:${ABBREVIATION}))\.)["')”’*]{0,2}(?:\[[\w ]{1,20}\]){0,4}\s+(?=["'(“‘*\x60\[]{0,2}[\p{Lu}\d])|[。！？]`,
  "gu",
);
/** Longer text is cut at a space, so that an answer can be read and its quote checked. */
const MAX_CHARS = 1500;
const MAX_LIST_CHARS = 700;

function piecesOf(text: string, prose: boolean): string[] {
  const ends = prose ? Array.from(text.matchAll(BOUNDARY), (match) => match.index + match[0].length) : [];
  const pieces: string[] = [];
  let from = 0;
  for (const end of [...ends, text.length]) {
    while (from < end) {
      const piece = text.slice(from, Math.min(end, from + MAX_CHARS));
      const length =
        (from + MAX_CHARS < end && Math.max(piece.lastIndexOf(" "), piece.lastIndexOf(",")) + 1) || piece.length;
      pieces.push(piece.slice(0, length));
      from += length;
    }
  }
  return pieces;
}

/** The items from `start` on as one answer, if they are a short list or the rest of a short section. */
function listAt(blocks: Block[], start: number): string | undefined {
  const first = blocks[start];
  let text = "";
  for (let at = start; blocks[at]?.item && blocks[at]?.headings === first?.headings; at += 1) {
    text += ` ${blocks[at]?.text}`;
    if (text.length > MAX_LIST_CHARS) return undefined;
  }
  return blocks[start + 1]?.item && text.length > (first?.text.length ?? 0) + 1 ? oneLine(text) : undefined;
}

export function sentencesOf(excerpt: Excerpt): Sentence[] {
  const blocks = blocksOf(excerpt);
  const sentences: Sentence[] = [];
  let asked = "";
  for (const [index, block] of blocks.entries()) {
    const previous = blocks[index - 1];
    const opens = !block.source && previous?.headings !== block.headings;
    let line = excerpt.line + block.line;
    let label = block.lead || (opens && block.headings.at(-1)) || "";
    const list = block.item && (opens || !previous?.item) && label && listAt(blocks, index);
    if (list) sentences.push({ text: list, excerpt, line, block, label, whole: true });
    if (list && !block.lead) label = "";
    for (const piece of piecesOf(block.item ? withoutMarker(block.text) : block.text, block.prose)) {
      const text = oneLine(piece);
      // A question in the evidence answers nothing, but it tells what the next sentence is about.
      const isQuestion = block.prose && /\?\**$/.test(text);
      const isLead = blocks[index + 1]?.lead.endsWith(piece.slice(-MAX_LABEL));
      if (text && !isQuestion && !isLead) sentences.push({ text, excerpt, line, block, label: asked || label });
      asked = isQuestion ? text : "";
      label = block.lead;
      line += countLineBreaks(piece);
    }
  }
  return sentences;
}
