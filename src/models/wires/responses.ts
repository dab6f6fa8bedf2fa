import * as z from "zod/mini";
import { ref } from "../../core/ref.ts";
import { errorInStream } from "../status-failure.ts";
import { Count, eventData, parseChunk, type Stop, type Wire, Words } from "../wire.ts";

const Outcome = z.object({
  status: Words,
  incomplete_details: z.nullish(z.object({ reason: Words })),
  usage: z.nullish(
    z.object({
      input_tokens: Count,
      output_tokens: Count,
      total_tokens: Count,
      input_tokens_details: z.nullish(z.object({ cached_tokens: Count, cache_write_tokens: Count })),
    }),
  ),
});

const Event = z.object({
  type: z._default(z.string(), "error"),
  delta: z.optional(z.unknown()),
  response: z.nullish(Outcome),
});

const ENDINGS = ["response.completed", "response.incomplete", "response.done"];

function stopOf({ status, incomplete_details }: z.output<typeof Outcome>): Stop {
  if (incomplete_details?.reason === "content_filter") return "refusal";
  return status === "incomplete" || incomplete_details?.reason ? "length" : "done";
}

/** OpenAI's Responses API, which xAI speaks too. */
export const responses = (model: string): Wire =>
  async function* (send, { messages, schema, outputCap }) {
    const body = await send("/v1/responses", {
      model,
      input: messages,
      stream: true,
      store: false,
      max_output_tokens: outputCap,
      // Every later turn opens the same way, and so reaches the same cache.
      prompt_cache_key: ref("prompt", messages.slice(0, 2)).slice(-32),
      text: schema && { format: { type: "json_schema", name: "reply", schema, strict: true } },
    });
    let refused = false;
    for await (const data of eventData(body)) {
      if (data === "[DONE]") return;
      const { type, delta, response } = parseChunk(Event, data);
      if (type === "error" || type === "response.failed" || response?.status === "failed") throw errorInStream(data);
      if (type === "response.output_text.delta" && typeof delta === "string") yield { type: "text", delta };
      refused ||= type.startsWith("response.refusal.");
      if (!response || !ENDINGS.includes(type)) continue;
      const { input_tokens = null, output_tokens = null, total_tokens, input_tokens_details } = response.usage ?? {};
      // xAI may count reasoning in the total alone.
      const rest = total_tokens && input_tokens ? total_tokens - input_tokens : 0;
      const tokens = {
        input_tokens,
        cached_tokens: input_tokens_details?.cached_tokens ?? null,
        cache_write_tokens: input_tokens_details?.cache_write_tokens ?? 0,
        output_tokens: output_tokens === null ? null : Math.max(output_tokens, rest),
      };
      yield { type: "end", stop: refused ? "refusal" : stopOf(response), tokens };
    }
  };
