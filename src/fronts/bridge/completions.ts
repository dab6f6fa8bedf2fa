import { randomUUID } from "node:crypto";
import * as z from "zod/mini";
import type { CallOptions } from "../../core/dispatcher.ts";
import { invalid, NexusError } from "../../core/errors.ts";
import { parseFields, Text } from "../../core/fields.ts";
import { LIMITS } from "../../core/limits.ts";
import type { Verdict } from "../../council/verdict.ts";
import type { Runtime } from "../../runtime/runtime.ts";
import { chatAnswer, withoutFooter } from "./chat-answer.ts";
import { type Endpoint, EVENTS_TYPE, JSON_TYPE, schemaOf } from "./endpoint.ts";
import { frame, streamEvents } from "./events.ts";
import { departure, type Exchange, readBody, reply } from "./exchange.ts";

const Part = z.object({ type: z.literal("text"), text: z.string() });

const Message = z.object({
  role: Text,
  content: z.nullish(z.union([z.string(), z.array(Part)], "must be text, since a Council reads nothing else")),
});

/** Sampling fields and offered tools are ignored. What a client would rely on, and not get, is refused. */
const Request = z.object({
  model: Text.check(z.describe("A saved council, or offline")),
  messages: z.array(Message),
  stream: z.nullish(z.boolean()),
  stream_options: z.nullish(z.object({ include_usage: z.nullish(z.boolean()) })),
  n: z.nullish(z.literal(1)),
  tool_choice: z.nullish(z.enum(["none", "auto"])),
  response_format: z.nullish(z.object({ type: z.literal("text") })),
});

type Message = z.output<typeof Message>;

const textOf = ({ content }: Message): string =>
  Array.isArray(content) ? content.map(({ text }) => text).join("\n") : (content ?? "");

/** The last message is the question. What came before it is evidence, so that every seat sees the same. */
function questionOf(messages: Message[]) {
  const last = messages.at(-1);
  if (last?.role !== "user") throw invalid("The last message must have the role user. It is the question.");
  const earlier = messages.slice(0, -1).map((message) => `${message.role}: ${withoutFooter(textOf(message))}`);
  const documents = earlier.length > 0 ? [{ name: "conversation so far", text: earlier.join("\n\n") }] : [];
  return { question: textOf(last), documents };
}

function usageOf({ usage: { input_tokens, output_tokens } }: Verdict) {
  if (input_tokens === null || output_tokens === null) return undefined;
  return { prompt_tokens: input_tokens, completion_tokens: output_tokens, total_tokens: input_tokens + output_tokens };
}

function particulars({ result, absent, usage, warnings, receipt_ref }: Verdict) {
  const { answer, agreement, minority_reports: dissent, citations } = result;
  return { answer, agreement, dissent, citations, absent, usage, warnings, receipt_ref };
}

async function rostersOf(nexus: Runtime): Promise<Map<string, { council: string } | { seats: string[] }>> {
  const { councils } = await nexus.call("seats.councils", {});
  const saved = councils.map(({ name }) => [name, { council: name }] as const);
  const rosters = new Map<string, { council: string } | { seats: string[] }>(saved);
  return rosters.has("offline") ? rosters : rosters.set("offline", { seats: ["offline"] });
}

async function rosterOf(nexus: Runtime, model: string) {
  const rosters = await rostersOf(nexus);
  const roster = rosters.get(model);
  if (roster) return roster;
  const known = [...rosters.keys()].join(", ");
  throw new NexusError("model_not_found", `There is no saved council "${model}". Use one of: ${known}.`);
}

async function complete(nexus: Runtime, exchange: Exchange): Promise<Response> {
  const body = await readBody(exchange, LIMITS.requestBytes);
  const { model, messages, stream, stream_options } = parseFields(Request, body, { subject: "The request" });
  const input = { ...questionOf(messages), ...(await rosterOf(nexus, model)) };
  const ask = (options: CallOptions) => nexus.call("council.ask", input, options);
  const head = { id: `chatcmpl-${randomUUID()}`, created: Math.floor(Date.now() / 1000), model };

  if (!stream) {
    const verdict = await ask({ signal: departure(exchange) });
    const message = { role: "assistant", content: chatAnswer(verdict), refusal: null };
    const choices = [{ index: 0, message, finish_reason: "stop", logprobs: null }];
    const rest = { usage: usageOf(verdict), nexus: particulars(verdict) };
    return reply(exchange, { ...head, object: "chat.completion", choices, ...rest });
  }

  return streamEvents(exchange, async ({ signal, write }) => {
    const chunk = (fields: object): void => write(frame({ ...head, object: "chat.completion.chunk", ...fields }));
    const say = (delta: object): void => chunk({ choices: [{ index: 0, delta, finish_reason: null }] });
    say({ role: "assistant", content: "" });
    // Ballots are sealed, so until the count there is only progress to stream.
    const verdict = await ask({
      signal,
      onProgress(event) {
        if (event.type === "round") say({ reasoning_content: `Round: ${event.name}\n` });
        if (event.type === "seat") say({ reasoning_content: `${event.member_id}: ${event.state}\n` });
      },
    });
    say({ content: chatAnswer(verdict) });
    chunk({ choices: [{ index: 0, delta: {}, finish_reason: "stop" }], nexus: particulars(verdict) });
    if (stream_options?.include_usage) chunk({ choices: [], usage: usageOf(verdict) });
    write("data: [DONE]\n\n");
  });
}

const modelOf = (id: string) => ({ id, object: "model", created: 0, owned_by: "nexus" });

export const openAiEndpoints = (nexus: Runtime): Endpoint[] => [
  {
    method: "GET",
    path: "/v1/models",
    id: "openai.models",
    summary: "List the saved councils as models.",
    input: {},
    answer: async (exchange) =>
      reply(exchange, { object: "list", data: [...(await rostersOf(nexus)).keys()].map(modelOf) }),
  },
  {
    method: "GET",
    path: "/v1/models/:model",
    id: "openai.model",
    summary: "Give one saved council as a model.",
    input: { properties: { model: { type: "string" } } },
    async answer(exchange) {
      const model = exchange.req.param("model") as string;
      await rosterOf(nexus, model);
      return reply(exchange, modelOf(model));
    },
  },
  {
    method: "POST",
    path: "/v1/chat/completions",
    id: "openai.completions",
    summary: "Put the last message to a saved council. `nexus` has the agreement, the dissent and the receipt.",
    input: schemaOf(Request),
    types: [JSON_TYPE, EVENTS_TYPE],
    answer: (exchange) => complete(nexus, exchange),
  },
];
