import { oneLine } from "../core/text.ts";
import { terms } from "../evidence/terms.ts";
import type { Excerpt } from "../models/task.ts";

export type Sentence = { text: string; terms: string[] };

// A blank line, a list item or a table row starts anew; so does a capital after a full stop that is no initial.
const BOUNDARY =
  /\n\s*\n|\n(?=[ \t]*(?:[-*|]|\d+\.)\s)|(?<=[.!?]["')]?)(?<!\b(?:[A-Z]|Mr|Mrs|Dr|St|No|vs)\.)\s+(?=["'(]?[\p{Lu}\d])/u;

const known = new WeakMap<Excerpt[], Sentence[]>();

/** The sentences of the evidence, without headings. The seats of one Council share the work. */
export function sentencesOf(evidence: Excerpt[]): Sentence[] {
  const sentences =
    known.get(evidence) ??
    evidence
      .flatMap(({ text }) => text.replace(/^#{1,6} .*$/gm, "").split(BOUNDARY))
      .map((text) => ({ text: oneLine(text).replace(/^[-*] /, ""), terms: terms(text) }))
      .filter((sentence) => sentence.terms.length > 0);
  known.set(evidence, sentences);
  return sentences;
}
