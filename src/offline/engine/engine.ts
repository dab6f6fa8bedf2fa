import type { Context } from "../../core/operation.ts";
import { plural } from "../../core/text.ts";
import type { Excerpt } from "../../models/task.ts";
import { compute } from "../../tools/compute/compute.ts";
import { runLoop } from "../../tools/loop/loop.ts";
import type { Call, Step } from "../../tools/loop/step.ts";
import { factsAbout, forget, remember } from "../memory/facts.ts";
import type { Source } from "../memory/memory.ts";
import { recipesService } from "../memory/recipes.ts";
import { type Thread, withLastSubject, withLastValue } from "./follow-ups.ts";
import { type Citation, lookUp } from "./look-up.ts";
import { pathIn, readRequest } from "./requests.ts";

export interface Response {
  intent: string;
  answer: string;
  /** From 0 to 1. At 0.6 and above the turn is fit to train on. */
  quality: number;
  sources?: Citation[];
  steps?: Step[];
  thread?: Thread;
}

/** `message` is scrubbed. */
export type Request = { context: Context; message: string; thread: Thread; evidence: Excerpt[] };
type Handler = (request: Request) => Response | undefined | Promise<Response | undefined>;

const ABILITIES = `I am the offline engine: rules and tools, with no model. Try:
  What is 15% of 80?   5 miles in km   How many days until 1 May?
  read README.md   find markdown files   search for "TODO"   run npm test
  remember that my bike is blue   forget my bike   add a todo: call Sam
  /ingest FILE, then ask about it. /help lists the commands.`;
const SMALL_TALK: [RegExp, string][] = [
  [/^(?:hi|hello|hey|good (?:morning|afternoon|evening))(?: there)?\W*$/i, "Hello. Ask me something, or say help."],
  [/^(?:thanks|thank you|cheers)\W*$/i, "You are welcome."],
  [/^(?:bye|goodbye|good night)\W*$/i, "Goodbye."],
  [/^(?:help|who are you|what are you|what can you do)\W*$/i, ABILITIES],
];
const UNKNOWN = "I do not know. Give me a source with /ingest FILE, or ask a model: nexus chat SEAT.";

export const listed = (sources: Source[]): string => sources.map(({ id, name }) => `#${id} ${name}`).join("\n");

const smallTalk: Handler = ({ message }) => {
  const answer = SMALL_TALK.find(([form]) => form.test(message))?.[1];
  return answer ? { intent: "small_talk", answer, quality: 0.5 } : undefined;
};

const keeping: Handler = ({ context, message }) => {
  const given = /^(?:please )?remember(?: that|:)? (.+[^?])$/is.exec(message)?.[1];
  if (given) {
    const { fact } = remember(context, given);
    const note = fact.includes("<REDACTED:") ? "\nI never keep a secret, so that part was left out." : "";
    return { intent: "remember", answer: `Remembered: ${fact}${note}`, quality: 0.5 };
  }
  const subject = /^(?:please )?forget(?: that| about)? (.{1,2000}?)\.?$/is.exec(message)?.[1];
  if (subject) {
    const { forgotten, matches } = forget(context, subject);
    const several = `That fits ${plural(matches.length, "thing")}. Say which, as in "forget #${matches[0]?.id}":\n${listed(matches)}`;
    const answer = forgotten ? `Forgot: ${forgotten.name}` : matches.length > 0 ? several : "I keep nothing like that.";
    return { intent: "forget", answer, quality: 0 };
  }
  const asked = /^what do you (?:remember|know)(?: about (.+?))?\??$/i.exec(message);
  const facts = asked ? factsAbout(context, asked[1] ?? "") : [];
  return facts.length > 0 ? { intent: "recall", answer: listed(facts), quality: 0.5 } : undefined;
};

const computing: Handler = async ({ message, thread }) => {
  const now = new Date();
  if (/^what(?: time is it|(?:'s| is) the time)(?: now)?\??$/i.test(message)) {
    return { intent: "compute", answer: now.toTimeString().slice(0, 5), quality: 0.5 };
  }
  const followUp = withLastValue(message, thread);
  const computed = (followUp && (await compute(followUp, now))) || (await compute(message, now));
  if (!computed) return undefined;
  if ("problem" in computed)
    return { intent: "compute", answer: computed.problem, quality: 0, thread: { value: undefined } };
  // What is built on a rounded result is itself only near.
  const inexact = followUp && thread.rounded && !computed.answer.startsWith("about");
  const answer = inexact ? `about ${computed.answer}` : computed.answer;
  const value = answer.replace(/^about | \(.*/g, "");
  return {
    intent: "compute",
    answer,
    quality: followUp ? 0.5 : 1,
    thread: { value, rounded: answer.startsWith("about") },
  };
};

/** Makes the calls in order through the one loop, and stops at the first that fails. */
async function perform(context: Context, intent: string, calls: Call[]): Promise<Response> {
  const { toolboxService } = await import("../../tools/shared-toolbox.ts");
  const told = (steps: Step[]): string => steps.map(({ text }) => text || "(nothing)").join("\n\n");
  const { answer, steps } = await runLoop(
    context.use(toolboxService),
    {
      next: (steps) => (steps.every(({ status }) => status === "ok") && calls[steps.length]) || told(steps),
      conclude: (steps, reason) => told(steps) + (steps.length < calls.length ? `\n\nStopped: ${reason}` : ""),
    },
    context.signal,
  );
  const worked = steps.length === calls.length && steps.every(({ status }) => status === "ok");
  const path = pathIn(steps);
  return { intent, answer, steps, quality: Number(worked), thread: path ? { path } : {} };
}

const followingRecipe: Handler = async ({ context, message }) => {
  const recipe = context.use(recipesService).find(message);
  if (!recipe) return undefined;
  const response = await perform(context, "recipe", recipe.steps);
  context.use(recipesService).used(recipe.trigger, response.quality === 1);
  return response;
};

const usingTools: Handler = ({ context, message, thread }) => {
  const calls = readRequest(message, thread.path);
  return calls && perform(context, "tools", calls);
};

const answering: Handler = ({ context, message, thread, evidence }) => {
  const wantsMore = /^(?:(?:tell me )?more|what else|go on|anything else)\W*$/i.test(message) && thread.question;
  const given = wantsMore ? (thread.given ?? []) : [];
  const own = wantsMore || message;
  const leaning = wantsMore ? undefined : withLastSubject(message, thread);
  const alone = lookUp(context, own, { evidence, given });
  const joined = leaning && !alone?.sure && lookUp(context, leaning, { evidence, own });
  const found = joined || alone;
  if (!found) return undefined;
  const { sure } = found;
  return {
    intent: "question",
    answer: sure ? found.answer : `I am not sure. The nearest I have is: ${found.answer}`,
    sources: found.sources,
    quality: sure && !leaning && !wantsMore ? 0.8 : 0.4,
    thread: { question: (joined && leaning) || own, given: [...given, ...found.sources.map(({ quote }) => quote)] },
  };
};

/** The most specific first. Each takes a message only if it understands all of it. */
const HANDLERS = [smallTalk, keeping, computing, followingRecipe, usingTools, answering];

export async function respond(request: Request): Promise<Response> {
  for (const handle of HANDLERS) {
    const response = await handle(request);
    if (response) return response;
  }
  return { intent: "unknown", answer: UNKNOWN, quality: 0 };
}
