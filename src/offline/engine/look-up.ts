import type { Host } from "../../core/host.ts";
import type { Excerpt } from "../../models/task.ts";
import { memoryService } from "../memory/memory.ts";
import { search } from "../reading/clues.ts";
import { isClear, rank } from "../reading/methods.ts";
import { readQuestion } from "../reading/question.ts";
import type { Sentence } from "../reading/sentences.ts";
import { meaningfulStems } from "../reading/stems.ts";

export type Citation = { name: string; line: number; quote: string };
export type Finding = { answer: string; sure: boolean; sources: Citation[] };

const BEST_SENTENCES = 3;

const isFact = ({ excerpt }: Sentence): boolean => excerpt.ref.startsWith("fact:");
const cite = ({ excerpt, line, text }: Sentence): Citation => ({ name: excerpt.name, line, quote: text });

const recalled = (host: Host, question: string): Excerpt[] => [
  ...host.use(memoryService).recall("fact", question),
  ...host.use(memoryService).recall("document", question),
];

/** The kept passages that bear on a question. */
export function passagesOn(host: Host, question: string): Excerpt[] {
  const best = rank("context", search(question, recalled(host, question))).slice(0, BEST_SENTENCES);
  return [...new Set(best.map(({ sentence }) => sentence.excerpt))];
}

interface Limits {
  /** Read beside memory. */
  evidence?: Excerpt[];
  /** Sentences that must not be the answer. */
  given?: string[];
  /** A follow-up as it was asked. The subject that was added to it must not find an answer by itself. */
  own?: string;
}

/** The sentence that answers a question. */
export function lookUp(
  host: Host,
  question: string,
  { evidence = [], given = [], own }: Limits = {},
): Finding | undefined {
  const found = search(question, [...evidence, ...recalled(host, question)]);
  const { stems, shape } = readQuestion(own ?? "");
  const candidates = found.candidates.filter(
    ({ sentence: { text }, clues }) =>
      !given.includes(text) && (!shape || clues.shape) && stems.every((stem) => meaningfulStems(text).includes(stem)),
  );
  const ranked = rank("context", { ...found, candidates });
  const [best] = ranked;
  if (!best) return undefined;
  if (isFact(best.sentence) && best.covered === 1) {
    // A newer fact may correct an older one, so all that fit are given, newest first.
    const facts = candidates.filter(({ sentence, covered }) => isFact(sentence) && covered === 1).slice(0, 5);
    const sources = facts.map(({ sentence }) => cite(sentence));
    return { answer: sources.map(({ quote }) => quote).join("\nEarlier: "), sure: true, sources };
  }
  return { answer: best.sentence.text, sure: isClear(found, ranked), sources: [cite(best.sentence)] };
}
