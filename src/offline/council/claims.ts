import { stemmer } from "stemmer";
import type { Sentence } from "../reading/sentences.ts";

export type Ruling = { choice: "ACCEPT" | "REJECT"; sentence: Sentence; why: string };

const NEGATIONS = new Set(["not", "never"]);
const ARTICLES = new Set(["a", "an", "the"]);
/** With one of these, a sentence or its heading no longer simply asserts what its words say. */
const HEDGE =
  /\b(?:if|unless|until|except|whether|suppos\w+|assum\w+|alleg\w+|claim\w*|rumou?r\w*|myths?|misconceptions?|false(?:ly)?|untrue|wrong(?:ly)?|incorrect(?:ly)?|mistaken(?:ly)?|hypothes\w+|suspect\w*|believ\w+|thought|theor(?:y|ies)|according|reportedly|perhaps|maybe|possibl[ey]|rejected|ruled out|disproved?|denie[sd]|formerly|previously|initially|originally|at first|no longer|outdated|obsolete|deprecated|propos\w+|drafts?|fiction\w*|examples?|correction|retract\w*)\b/i;
/** Two sentences with one of these can differ, by a "not" or a number, and both be true. */
const VAGUE =
  /\b(?:some|many|most|few|several|about|around|roughly|nearly|approximately|over|under|least|than|up to|may|might|can|could|sometimes|often|usually|always|or|one)\b/i;
const OPENER =
  /^(?:on|in|at) (?:(?:\d\S*|january|february|march|april|may|june|july|august|september|october|november|december|\w+day) )+(?:, )?/;
const CLAUSE_ENDS = /^(?:$|, (?:and|so|which|when|because)\b|;)/;
const DETAIL_FOLLOWS = /^(?:, )?(?:and|on|in|at|for|from|by|during|since|because|when|which)\b/;

/** Words and numbers, whole, with the commas between clauses. */
const tokensOf = (text: string): string[] =>
  text
    .toLowerCase()
    .replaceAll("’", "'")
    .replace(/\bwon't/g, "will not")
    .replace(/\bcan(?:'t|not)/g, "can not")
    .replace(/n't\b/g, " not")
    .replace(/(?<=\d),(?=\d{3})/g, "")
    .replace(/[*`]|[.!\s]+$/g, "")
    .match(/\d+(?:[.:]\d+)*|\p{L}+|\S/gu)
    ?.filter((token) => !ARTICLES.has(token)) ?? [];

/** A clause without its "not", so that "did not help" reads as "helped" does. */
const affirmed = (tokens: string[]): string[] =>
  tokens.flatMap((token, at) => {
    const isHelper = /^(?:do|does|did)$/.test(token) && tokens[at + 1] === "not";
    if (isHelper || NEGATIONS.has(token)) return [];
    const helper = tokens[at - 1] === "not" && tokens[at - 2];
    if (helper === "did") return [`${stemmer(token)}+past`];
    return [/^\p{L}{2,}ed$/u.test(token) ? `${stemmer(token)}+past` : stemmer(token)];
  });

const negations = (tokens: string[]): number => tokens.filter((token) => NEGATIONS.has(token)).length;

/** What one reading of a sentence says of a claim. The claim must be how the sentence starts. */
function compare(claim: string[], said: string[], vague: boolean): Omit<Ruling, "sentence"> | undefined {
  for (let end = Math.max(1, claim.length - 2); end <= Math.min(said.length, claim.length + 2); end += 1) {
    const [start, rest] = [said.slice(0, end), said.slice(end).join(" ")];
    const ends = CLAUSE_ENDS.test(rest);
    const differing =
      end === claim.length ? start.flatMap((token, at) => (token === claim[at] ? [] : [at])) : undefined;
    // "Was not paid on Friday" does not mean "was not paid", so only a plain statement may leave a detail out.
    const isPlain = !/\b(?:not?|never|nobody|none|nothing|only|all|every\w*|first|last|best|most|\w{3,}est)\b/.test(
      start.join(" "),
    );
    if (differing?.length === 0 && (ends || (isPlain && DETAIL_FOLLOWS.test(rest)))) {
      return { choice: "ACCEPT", why: "The evidence states this." };
    }
    if (vague || !(ends || /^, from\b/.test(rest))) continue;
    if (negations(start) + negations(claim) === 1 && affirmed(start).join() === affirmed(claim).join()) {
      return { choice: "REJECT", why: "The evidence states the opposite." };
    }
    const [at = -1] = differing?.length === 1 ? differing : [];
    const isCount =
      /^\d/.test(claim[at] ?? "") && /^\d/.test(start[at] ?? "") && Number(claim[at]) !== Number(start[at]);
    // A number that only names something, as in "server 2" or "in 2020", leaves the other one open.
    if (isCount && isPlain && /^(?:is|was|are|were|has|had|for|costs?|took|lasted|[$€£])$/.test(claim[at - 1] ?? "")) {
      return { choice: "REJECT", why: `The evidence gives ${start[at]}, not ${claim[at]}.` };
    }
  }
  return undefined;
}

/**
 * Matching words cannot weigh a claim. They can only see that the evidence plainly states it, its opposite, or another
 * figure.
 */
export function ruleOn(claim: string, sentences: Sentence[]): Ruling | undefined {
  const wanted = tokensOf(claim);
  const rulings = sentences.flatMap((sentence) => {
    const { text } = sentence;
    const said = tokensOf(text);
    const undated = tokensOf(said.join(" ").replace(OPENER, ""));
    const vague = VAGUE.test(claim) || VAGUE.test(text);
    // What was so on one day shows that it happened. It does not show that something else never did.
    const ruling =
      compare(wanted, said, vague) ?? (negations(wanted) === 0 ? compare(wanted, undated, true) : undefined);
    return ruling ? [{ ...ruling, sentence }] : [];
  });
  const [first] = rulings;
  return rulings.every(({ choice, sentence }) => choice === first?.choice && !isDoubted(sentence)) ? first : undefined;
}

/** Whether the sentence, what introduces it, or what follows it in its paragraph is hedged. */
export function isDoubted({ text, label, block }: Sentence): boolean {
  const at = Math.max(0, block.text.indexOf(text.slice(0, 20)));
  return HEDGE.test(
    [...block.headings, label, block.text.slice(Math.max(0, at - 150), at + text.length + 150), text].join(" "),
  );
}
