import * as z from "zod/mini";
import { LIMITS } from "../../core/limits.ts";
import { splitLines } from "../../core/lines.ts";
import { errorInStream } from "../status-failure.ts";
import { Count, parseChunk, type Wire, Words } from "../wire.ts";

const Line = z.object({
  error: z.optional(z.unknown()),
  message: z.optional(z.object({ content: Words })),
  done: z.optional(z.boolean()),
  done_reason: Words,
  prompt_eval_count: Count,
  eval_count: Count,
});

/** Ollama's own chat API, the only one of its two that can be told not to cut a prompt in silence. */
export const ollamaChat = (model: string, num_ctx: number | undefined): Wire =>
  async function* (send, { messages, schema, outputCap }) {
    const options = { num_ctx, num_predict: outputCap };
    const body = await send("/api/chat", { model, messages, format: schema, options, truncate: false, shift: false });
    for await (const line of splitLines(body, LIMITS.replyBytes)) {
      if (line?.length === 0) continue;
      const chunk = parseChunk(Line, String(line));
      if (chunk.error) throw errorInStream(String(line));
      if (chunk.message?.content) yield { type: "text", delta: chunk.message.content };
      if (!chunk.done) continue;
      const tokens = {
        input_tokens: chunk.prompt_eval_count ?? null,
        cached_tokens: null,
        output_tokens: chunk.eval_count ?? null,
      };
      yield { type: "end", stop: chunk.done_reason === "length" ? "length" : "done", tokens };
    }
  };
