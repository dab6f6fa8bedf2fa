import * as z from "zod/mini";
import { errorInStream, eventData, parseChunk, readText, type Tokens, type Wire } from "../wire.ts";

const Count = z.nullish(z.number());
const Words = z.nullish(z.string());

const Chunk = z.object({
  error: z.optional(z.unknown()),
  choices: z.nullish(
    z.array(z.object({ delta: z.nullish(z.object({ content: Words, refusal: Words })), finish_reason: Words })),
  ),
  usage: z.nullish(
    z.object({
      prompt_tokens: Count,
      completion_tokens: Count,
      prompt_tokens_details: z.nullish(z.object({ cached_tokens: Count })),
    }),
  ),
});

// vLLM lists a model's window; llama.cpp gives a slot's share of it elsewhere.
const Listing = z.object({ data: z.array(z.object({ id: z.string(), max_model_len: Count })) });
const Properties = z.object({ default_generation_settings: z.object({ n_ctx: z.number() }) });

/** OpenAI's Chat Completions, as llama.cpp, vLLM and their like speak it. */
export const chatCompletions = (model: string, maxOutputTokens?: number): Wire => ({
  async *stream(send, { messages, schema }) {
    const body = await send("/v1/chat/completions", {
      model,
      messages,
      stream: true,
      stream_options: { include_usage: true },
      max_tokens: maxOutputTokens,
      response_format: schema && { type: "json_schema", json_schema: { name: "reply", schema, strict: true } },
    });
    let finish: string | undefined;
    let tokens: Tokens = { input_tokens: null, cached_tokens: null, output_tokens: null };
    for await (const data of eventData(body)) {
      if (data === "[DONE]") continue;
      const { error, choices, usage } = parseChunk(Chunk, data);
      if (error) throw errorInStream();
      const [choice] = choices ?? [];
      if (choice?.delta?.content) yield { type: "text", delta: choice.delta.content };
      finish = choice?.delta?.refusal ? "content_filter" : (finish ?? choice?.finish_reason ?? undefined);
      if (!usage) continue;
      tokens = {
        input_tokens: usage.prompt_tokens ?? null,
        cached_tokens: usage.prompt_tokens_details?.cached_tokens ?? null,
        output_tokens: usage.completion_tokens ?? null,
      };
    }
    if (finish === "error") throw errorInStream();
    if (finish)
      yield {
        type: "end",
        stop: finish === "length" ? "length" : finish === "content_filter" ? "refusal" : "done",
        tokens,
      };
  },

  async window(send) {
    const { data } = parseChunk(Listing, await readText(await send("/v1/models")));
    const listed = data.find(({ id }) => id === model)?.max_model_len;
    return listed ?? parseChunk(Properties, await readText(await send("/props"))).default_generation_settings.n_ctx;
  },
});
