import * as z from "zod/mini";
import { LIMITS } from "../../core/limits.ts";
import { splitLines } from "../../core/lines.ts";
import { estimateTokens } from "../usage.ts";
import { errorInStream, parseChunk, readText, type Send, type Wire } from "../wire.ts";

const Line = z.object({
  error: z.optional(z.unknown()),
  message: z.optional(z.object({ content: z.optional(z.string()) })),
  done: z.optional(z.boolean()),
  done_reason: z.optional(z.string()),
  prompt_eval_count: z.optional(z.number()),
  eval_count: z.optional(z.number()),
});

const Shown = z.object({ model_info: z.record(z.string(), z.unknown()) });

const SMALLEST_CONTEXT = 8192;
/** A model's full window can take more memory than the machine has; `context_tokens` asks for more. */
const LARGEST_CONTEXT = 32_768;
const OUTPUT_TOKENS = 4096;

/** Ollama's own chat API, the only one of its two that can be told not to cut a prompt in silence. */
export function ollamaChat(model: string, maxOutputTokens = OUTPUT_TOKENS, contextTokens?: number): Wire {
  async function window(send: Send): Promise<number | undefined> {
    const { model_info } = parseChunk(Shown, await readText(await send("/api/show", { model })));
    const length = model_info[`${model_info["general.architecture"]}.context_length`];
    return typeof length === "number" ? Math.min(length, LARGEST_CONTEXT) : undefined;
  }

  return {
    window,
    async *stream(send, { messages, schema }) {
      const needed = messages.reduce((sum, { content }) => sum + estimateTokens(content), maxOutputTokens);
      // Each new size reloads the model, so sizes go up in big steps.
      const num_ctx = contextTokens ?? Math.max(SMALLEST_CONTEXT, 2 ** Math.ceil(Math.log2(needed)));
      const options = { num_ctx, num_predict: maxOutputTokens };
      const body = await send("/api/chat", { model, messages, format: schema, options, truncate: false, shift: false });
      for await (const line of splitLines(body, LIMITS.replyBytes)) {
        if (line?.length === 0) continue;
        const chunk = parseChunk(Line, String(line));
        if (chunk.error) throw errorInStream();
        if (chunk.message?.content) yield { type: "text", delta: chunk.message.content };
        if (!chunk.done) continue;
        const tokens = {
          input_tokens: chunk.prompt_eval_count ?? null,
          cached_tokens: null,
          output_tokens: chunk.eval_count ?? null,
        };
        yield { type: "end", stop: chunk.done_reason === "length" ? "length" : "done", tokens };
      }
    },
  };
}
