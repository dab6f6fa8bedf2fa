import { ABSTAIN, type Excerpt, letterOf, type Task } from "../../models/task.ts";
import { type Search, search } from "../reading/clues.ts";
import { isClear, METHODS, type MethodName, rank } from "../reading/methods.ts";
import { ruleOn } from "./claims.ts";
import { chooseOption } from "./options.ts";
import { workOut } from "./sums.ts";

type Ballot = { rationale: string; quotes: string[]; choice: string; endorse?: string[] };
type Voting = Extract<Task, { type: "ballot" | "endorse" }>;

/** This seat votes only when it is sure, so that three of three means something. */
const CAUTIOUS: MethodName = "context";
const NO_SUBJECT =
  "The question names nothing to look for. Ask about one thing in the evidence; a summary needs a model.";
const CLOSE_CALL = "This is the nearest sentence, but it may not be the answer.";

const abstain = (rationale: string, ...quotes: string[]): Ballot => ({ rationale, quotes, choice: ABSTAIN });

const searches = new WeakMap<Excerpt[], { question: string; found: Search }>();

/** The seats of one Council share the reading, and weigh it each in its own way. */
function searchOnce({ question, evidence }: Voting): Search {
  const last = searches.get(evidence);
  const found = last?.question === question ? last.found : search(question, evidence);
  searches.set(evidence, { question, found });
  return found;
}

function read(method: MethodName, task: Voting): Ballot {
  if (task.evidence.length === 0) return abstain("There is no evidence to read.");
  const found = searchOnce(task);
  if (found.question.stems.length === 0) return abstain(NO_SUBJECT);
  const ranked = rank(method, found);
  const best = ranked[0]?.sentence.text;
  if (best === undefined) return abstain("No sentence of the evidence answers this.");
  const backing = (text: string) => ({ rationale: `Found by ${METHODS[method].how}.`, quotes: [text] });
  const unsure = method === CAUTIOUS && !isClear(found, ranked);

  if (task.type === "endorse") {
    // An unsure seat still breaks a tie between the other two.
    const acceptable = !unsure ? [best] : task.candidates.length > 1 ? ranked.map(({ sentence }) => sentence.text) : [];
    const text = acceptable.find((each) => task.candidates.includes(each));
    if (text === undefined) return abstain(CLOSE_CALL, best);
    const choice = letterOf(task.candidates.indexOf(text));
    return { ...backing(text), endorse: [choice], choice };
  }
  if (task.kind === "open") return unsure ? abstain(CLOSE_CALL, best) : { ...backing(best), choice: best };
  if (task.kind === "choice") {
    const option = chooseOption(task.question, task.options, found, ranked);
    if (option !== undefined) return { ...backing(best), choice: letterOf(option) };
  } else {
    const ruling = ruleOn(
      task.question,
      ranked.map(({ sentence }) => sentence),
    );
    if (ruling) return { rationale: ruling.why, quotes: [ruling.sentence.text], choice: ruling.choice };
  }
  return abstain("The nearest sentence does not settle this.", best);
}

export async function castBallot(method: MethodName, task: Voting): Promise<Ballot> {
  // "What is 24/7?" is no sum when the evidence speaks of 24/7.
  const subject = /\d\S*[-/]\S*\d/.exec(task.question.slice(0, 500))?.[0];
  const isName = subject && task.evidence.some(({ text }) => text.includes(subject));
  const worked = task.type === "ballot" && !isName ? await workOut(task) : undefined;
  if (worked && (worked.choice !== ABSTAIN || task.evidence.length === 0)) return { ...worked, quotes: [] };
  const ballot = read(method, task);
  return worked && ballot.choice === ABSTAIN ? abstain(worked.rationale) : ballot;
}
