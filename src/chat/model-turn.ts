import type { Context } from "../core/operation.ts";
import { shorten } from "../core/text.ts";
import { paragraphs } from "../council/prompts.ts";
import { shareEvidence } from "../council/window.ts";
import type { Document } from "../evidence/document.ts";
import { fenceEvidence } from "../evidence/fence.ts";
import type { Member } from "../models/member.ts";
import type { Message } from "../models/seat.ts";
import { addUsage, NO_USAGE, type Usage } from "../models/usage.ts";
import type { Response } from "../offline/engine/engine.ts";
import { passagesOn } from "../offline/engine/look-up.ts";
import { recipesService } from "../offline/memory/recipes.ts";
import { redact } from "../scrubber/scrub.ts";
import { DEFAULT_BUDGET, fitBudget } from "../tools/loop/budget.ts";
import { type Driver, runLoop } from "../tools/loop/loop.ts";
import type { Step } from "../tools/loop/step.ts";
import type { Turn } from "./sessions.ts";
import { openTalk } from "./talk.ts";
import { isProse, REMINDER, readCall, stepMessages, toolInstructions } from "./tool-talk.ts";

type Request = { member: Member; message: string; turns: Turn[]; documents: Document[]; tools: boolean };

/** One turn with a model, which may use the tools on its way to an answer. */
export async function modelTurn(context: Context, request: Request): Promise<Response & { usage: Usage }> {
  const { member, message, turns, documents } = request;
  const { seat, instructions, say } = await openTalk(context, member, "analytical");
  const toolbox = request.tools ? context.use((await import("../tools/shared-toolbox.ts")).toolboxService) : undefined;
  const tools = (await toolbox?.list()) ?? [];
  const budget = (await seat.window(context.signal)) ?? DEFAULT_BUDGET;
  const { excerpts: evidence } = await shareEvidence(context, [seat], documents, message, 8);
  // What the user gave NEXUS to keep was not given to a cloud provider.
  const kept = seat.remote ? [] : passagesOn(context, message);
  const system: Message = {
    role: "system",
    content: paragraphs(instructions, toolbox && toolInstructions(tools), ...fenceEvidence(evidence)),
  };
  // Scrubbed again, since a version with fewer rules may have stored them.
  const history = turns.flatMap(({ input, output }): Message[] => [
    { role: "user", content: redact(input) },
    { role: "assistant", content: redact(output) },
  ]);
  let usage = NO_USAGE;

  function promptFor(steps: Step[], notice?: string) {
    const asked: Message = { role: "user", content: paragraphs(...fenceEvidence(kept), message) };
    const now = [asked, ...steps.flatMap(stepMessages)].map((each, index, all) =>
      index === all.length - 1 ? { ...each, content: paragraphs(each.content, notice) } : each,
    );
    const { earlier, full } = fitBudget(history, [system, ...now], budget);
    return { messages: [system, ...earlier, ...now], full };
  }

  async function ask(messages: Message[]): Promise<string> {
    const reply = await say(messages, { type: "chat", message, evidence }, toolbox && isProse);
    usage = addUsage(usage, reply.usage);
    return reply.text;
  }

  if (!toolbox) return { intent: "model", answer: await ask(promptFor([]).messages), quality: 0.6, usage };

  let cutShort = false;
  const driver: Driver = {
    slow: true,
    async next(steps, warning) {
      const { messages, full } = promptFor(steps, steps.length === 0 ? REMINDER : warning);
      if (full) return driver.conclude(steps, "The context is nearly full.");
      const text = await ask(messages);
      const call = readCall(text, tools);
      if (call) context.report?.({ type: "round", name: shorten(`${call.tool} ${JSON.stringify(call.args)}`, 200) });
      return call ?? text;
    },
    async conclude(steps, reason) {
      cutShort = true;
      context.warn(`No more tools were allowed. ${reason}`);
      const text = await ask(promptFor(steps, `${reason} Use no more tools. Answer now, in plain words.`).messages);
      return readCall(text, tools)
        ? `The model gave no answer. Its last result was:\n${steps.at(-1)?.text ?? ""}`
        : text;
    },
  };
  const { answer, steps } = await runLoop(toolbox, driver, context.signal);
  const worked = !cutShort && steps.every(({ status }) => status === "ok");
  // A request that leans on earlier turns would mean something else on its own.
  if (worked && (turns.length === 0 || !/\b(?:it|that|this|them|those|again|same|yes|ok)\b/i.test(message))) {
    context.use(recipesService).learn(message, steps);
  }
  return { intent: "model", answer, steps, quality: worked ? 0.6 : 0.3, usage };
}
