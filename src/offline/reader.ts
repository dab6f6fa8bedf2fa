import { terms, words } from "../evidence/terms.ts";
import { ABSTAIN, type Excerpt, letterOf, type Task } from "../models/task.ts";
import { METHODS, type MethodName } from "./methods.ts";
import { type Sentence, sentencesOf } from "./sentences.ts";

type Ballot = { rationale: string; quotes: string[]; choice: string; endorse?: string[] };

/** A sentence answers only if it holds more than this share of the question's terms. */
const ENOUGH = 0.5;
/** A peer's sentence is endorsed when it scores this near to the seat's own best. */
const NEAR_BEST = 0.9;
const NEGATION = /\b(?:not|no|never|none|cannot|without)\b|n['’]t\b/i;

const abstain = (rationale: string): Ballot => ({ rationale, quotes: [], choice: ABSTAIN });
const NO_ANSWER = abstain("No sentence of the evidence answers this.");

const share = (wanted: string[], { terms }: Sentence): number =>
  wanted.filter((term) => terms.includes(term)).length / (wanted.length || 1);

/** The sentences that could answer, best first. */
export function findAnswers(method: MethodName, question: string, evidence: Excerpt[]): Sentence[] {
  const sentences = sentencesOf(evidence);
  const scores = METHODS[method].score(question, sentences);
  const best = scores.reduce((a, b) => Math.max(a, b), 0);
  const wanted = [...new Set(terms(question))];
  return sentences
    .map((sentence, index) => ({ sentence, score: scores[index] ?? 0 }))
    .filter(({ sentence, score }) => score >= best * NEAR_BEST && share(wanted, sentence) >= ENOUGH)
    .sort((a, b) => b.score - a.score)
    .map(({ sentence }) => sentence);
}

/** Matching words cannot weigh a claim. They can only see that the evidence states it, or states it with a "not". */
function ruleOn(claim: string, sentence: Sentence): string {
  const bare = (text: string): string => terms(text.replace(new RegExp(NEGATION, "gi"), " ")).join(" ");
  if (!` ${bare(sentence.text)} `.includes(` ${bare(claim)} `)) return ABSTAIN;
  if (NEGATION.test(claim) === NEGATION.test(sentence.text)) return "ACCEPT";
  return bare(sentence.text) === bare(claim) ? "REJECT" : ABSTAIN;
}

function optionIn(options: string[], { text }: Sentence): string {
  const said = ` ${words(text).join(" ")} `;
  const named = options.filter((option) => said.includes(` ${words(option).join(" ")} `));
  return named.length === 1 && !NEGATION.test(text) ? letterOf(options.indexOf(named[0] as string)) : ABSTAIN;
}

export function castBallot(method: MethodName, task: Extract<Task, { type: "ballot" | "endorse" }>): Ballot {
  if (task.evidence.length === 0) return abstain("There is no evidence to read.");
  const answers = findAnswers(method, task.question, task.evidence);
  const [best] = answers;
  if (!best) return NO_ANSWER;
  const found = { rationale: `Found by ${METHODS[method].how}.`, quotes: [best.text] };
  if (task.type === "endorse") {
    const held = answers.map(({ text }) => task.candidates.indexOf(text)).filter((index) => index !== -1);
    return held.length === 0
      ? NO_ANSWER
      : { ...found, endorse: held.map(letterOf), choice: letterOf(held[0] as number) };
  }
  if (task.kind === "open") return { ...found, choice: best.text };
  const choice = task.kind === "choice" ? optionIn(task.options, best) : ruleOn(task.question, best);
  return choice === ABSTAIN
    ? { ...found, ...abstain("The nearest sentence does not settle this."), quotes: found.quotes }
    : { ...found, choice };
}
