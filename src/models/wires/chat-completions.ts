import * as z from "zod/mini";
import { errorInStream } from "../status-failure.ts";
import { Count, eventData, parseChunk, readText, type Stop, UNKNOWN_TOKENS, type Wire, Words } from "../wire.ts";

const Said = z.nullish(z.object({ content: Words, refusal: Words }));

const Used = z.nullish(
  z.object({
    prompt_tokens: Count,
    completion_tokens: Count,
    prompt_tokens_details: z.nullish(z.object({ cached_tokens: Count })),
  }),
);

const Chunk = z.object({
  error: z.optional(z.unknown()),
  choices: z.nullish(z.array(z.object({ delta: Said, message: Said, finish_reason: Words }))),
  usage: Used,
  x_groq: z.nullish(z.object({ usage: Used, error: z.optional(z.unknown()) })),
});

/** How one server departs from the protocol. */
export interface Dialect {
  /** What goes before `/v1`. */
  prefix?: string;
  capField?: "max_tokens" | "max_completion_tokens";
  /** It reports usage without being asked, and has no field for asking. */
  usageUnasked?: boolean;
  /** It enforces a schema only on a reply that is not streamed. */
  schemaUnstreamed?: boolean;
}

const STOPS: Record<string, Stop> = { length: "length", content_filter: "refusal" };

/** OpenAI's Chat Completions, as Groq, Together, LM Studio, llama.cpp, vLLM and their like speak it. */
export const chatCompletions = (model: string, dialect: Dialect = {}): Wire =>
  async function* (send, { messages, schema, outputCap }) {
    const { prefix = "", capField = "max_tokens" } = dialect;
    const stream = !(schema && dialect.schemaUnstreamed);
    const body = await send(`${prefix}/v1/chat/completions`, {
      model,
      messages,
      stream,
      stream_options: dialect.usageUnasked ? undefined : { include_usage: true },
      [capField]: outputCap,
      response_format: schema && { type: "json_schema", json_schema: { name: "reply", schema, strict: true } },
    });
    let finish: string | undefined;
    let tokens = UNKNOWN_TOKENS;
    for await (const data of stream ? eventData(body) : [await readText(body)]) {
      if (data === "[DONE]") break;
      const chunk = parseChunk(Chunk, data);
      const [choice] = chunk.choices ?? [];
      if (chunk.error || chunk.x_groq?.error || choice?.finish_reason === "error") throw errorInStream(data);
      const said = choice?.delta ?? choice?.message;
      if (said?.content) yield { type: "text", delta: said.content };
      finish = said?.refusal ? "content_filter" : finish || choice?.finish_reason || undefined;
      const usage = chunk.usage ?? chunk.x_groq?.usage;
      if (!usage) continue;
      tokens = {
        input_tokens: usage.prompt_tokens ?? null,
        cached_tokens: usage.prompt_tokens_details?.cached_tokens ?? null,
        output_tokens: usage.completion_tokens ?? null,
      };
    }
    if (finish) yield { type: "end", stop: STOPS[finish] ?? "done", tokens };
  };
