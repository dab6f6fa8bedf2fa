import { carriesMeaning } from "../../evidence/terms.ts";
import type { Excerpt } from "../../models/task.ts";
import type { Block } from "./blocks.ts";
import { either, type Held, type Hit, matcherFor, memoised, sum } from "./matcher.ts";
import { type Question, readQuestion } from "./question.ts";
import { type Sentence, sentencesOf } from "./sentences.ts";
import { stemOf, wordsOf } from "./stems.ts";

/** Why a sentence might answer a question. Each is from 0 to 1, and most are shares of the question's words. */
export interface Clues {
  /** In the sentence or its label, with rare words counting for more. */
  rare: number;
  /** The same, with every word equal. */
  plain: number;
  /** Missing from it, but in the sentence before. */
  before: number;
  /** The same, if it opens with a word that points back, such as "she". */
  refers: number;
  /** Missing from it, but in its paragraph or under its headings. */
  around: number;
  /** In the heading or lead-in that it follows. */
  labelled: number;
  /** Within one short stretch. */
  close: number;
  /** The question's small words, such as "by" and "was". */
  grammar: number;
  /** Written just as the question writes them, so that "adaptive" is not "adapter". */
  exact: number;
  /** Whether it holds the kind of thing asked for, such as a date. */
  shape: number;
  /** Beside that thing. */
  near: number;
}

export interface Candidate {
  sentence: Sentence;
  clues: Clues;
  /** The share of the question's words that it and its surroundings hold. */
  covered: number;
}

export interface Search {
  question: Question;
  candidates: Candidate[];
  /** The question's stems that the evidence holds nowhere. */
  unknown: string[];
}

const POINTS_BACK = /^(?:\S+ ){0,4}?(?:he|she|it|they|his|her|its|their|this|these)\b/i;
const STRETCH = 6;
const FADE = 0.85;
/** Only this many sentences, the best by their words alone, are looked at closely. */
const SHORTLIST = 60;
const MAX_WORDS = 100;
const MAX_SHAPES = 12;

function densest(hits: Hit[]): number {
  const from = (start: Hit, index: number): number =>
    new Set(hits.slice(index, index + STRETCH).flatMap(({ stem, at }) => (at < start.at + STRETCH ? [stem] : []))).size;
  return Math.max(0, ...hits.map(from));
}

/** The sentences that could answer a question, in their own order. */
export function search(asked: string, evidence: Excerpt[]): Search {
  const question = readQuestion(asked);
  const { stems, shape } = question;
  const match = matcherFor(stems);
  const heldIn = memoised((text: string) => match(text).held);
  const heldAbove = memoised((headings: string[]) => heldIn(headings.join(" ")));
  const none = heldIn("");
  const inBlock = new Map<Block, Held>();
  const read = evidence.flatMap(sentencesOf).map((sentence, index) => {
    const own = sentence.whole ? none : match(sentence.text).held;
    const held = heldIn(sentence.label) === none ? own : either(own, heldIn(sentence.label));
    if (held !== none) inBlock.set(sentence.block, either(held, inBlock.get(sentence.block) ?? none));
    return { sentence, held, index, above: heldAbove(sentence.block.headings) };
  });
  const touched = read.filter(({ held, above }) => held !== none || above !== none);
  const holders = stems.map((_, stem) => sum(touched.map(({ held }) => held[stem] ?? 0)));
  const rarity = holders.map((count) => Math.log(1 + (read.length + 1) / (Math.max(count, 1) + 0.5)));
  const weigh = (held: Held): number => sum(held.map((strength, stem) => strength * (rarity[stem] ?? 0))) / sum(rarity);
  const askedWords = [...new Set(wordsOf(asked))].slice(0, MAX_WORDS);
  const smallWords = askedWords.filter((word) => !carriesMeaning(word));
  const mainWords = askedWords.filter((word) => stems.includes(stemOf(word)));

  /** Where the kind of thing asked for stands. What the question itself says is not what it asks for. */
  const shapesIn = (text: string): number[] =>
    [...(shape ? text.matchAll(shape) : [])]
      .filter(
        ([part]) =>
          !part
            .toLowerCase()
            .split(" ")
            .some((word) => question.said.has(word) && /^\p{Lu}|^[\d,.:]+$/u.test(part)),
      )
      .slice(0, MAX_SHAPES)
      .map(({ index }) => match(text.slice(0, index)).length);

  function examine({ sentence, held, above, index }: (typeof read)[number]): Candidate {
    const { block, text, label } = sentence;
    const { hits } = match(text);
    const last = read[index - 1];
    const nearby = either(either(held, above), inBlock.get(block) ?? none);
    const rare = weigh(held);
    const before = last?.sentence.block === block ? weigh(either(held, last.held)) - rare : 0;
    const shapes = shapesIn(text);
    const beside = (place: number): Held =>
      stems.map((_, stem) =>
        Math.max(0, ...hits.map((hit) => (hit.stem === stem ? hit.strength * FADE ** Math.abs(hit.at - place) : 0))),
      );
    const words = new Set(wordsOf(`${label} ${text}`));
    const clues = {
      rare,
      plain: sum(held) / stems.length,
      before,
      refers: POINTS_BACK.test(text) ? before : 0,
      around: weigh(nearby) - rare,
      labelled: weigh(heldIn(label)) * (sentence.whole ? 2 : 1),
      close: densest(hits) / stems.length,
      grammar: smallWords.filter((word) => words.has(word)).length / (smallWords.length + stems.length),
      exact: mainWords.filter((word) => words.has(word)).length / (mainWords.length || 1),
      shape: Number(shapes.length > 0 || (!block.prose && shapesIn(label).length > 0)),
      near: Math.max(0, ...shapes.map((place) => weigh(beside(place)))),
    };
    return { sentence, clues, covered: sum(nearby) / stems.length };
  }

  const shortlist = touched
    .map((entry) => ({ entry, score: weigh(entry.held) + weigh(either(entry.held, entry.above)) / 2 }))
    .sort((a, b) => b.score - a.score)
    .slice(0, SHORTLIST)
    .map(({ entry }) => entry)
    .sort((a, b) => a.index - b.index);
  const isUnknown = (_: string, stem: number): boolean => !holders[stem] && !touched.some(({ above }) => above[stem]);
  return { question, candidates: shortlist.map(examine), unknown: stems.filter(isUnknown) };
}
