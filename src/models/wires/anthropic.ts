import * as z from "zod/mini";
import { errorInStream } from "../status-failure.ts";
import { Count, eventData, parseChunk, type Stop, splitSystem, type Wire, Words } from "../wire.ts";

const Used = z.object({
  input_tokens: Count,
  output_tokens: Count,
  cache_read_input_tokens: Count,
  cache_creation_input_tokens: Count,
});

const Event = z.object({
  type: z.string(),
  message: z.nullish(z.object({ usage: z.nullish(Used) })),
  delta: z.nullish(z.object({ type: Words, text: Words, stop_reason: Words })),
  usage: z.nullish(Used),
});

const STOPS: Record<string, Stop> = { end_turn: "done", stop_sequence: "done", refusal: "refusal" };

/** Anthropic's Messages API, the only one that requires an output cap. */
export const anthropicMessages = (model: string, defaultCap: number): Wire =>
  async function* (send, { messages, schema, outputCap = defaultCap }) {
    const { system, turns } = splitSystem(messages);
    const body = await send("/v1/messages", {
      model,
      system,
      messages: turns,
      stream: true,
      max_tokens: outputCap,
      cache_control: { type: "ephemeral" },
      output_config: schema && { format: { type: "json_schema", schema } },
    });
    const used: z.output<typeof Used> = {};
    let stop: string | undefined;
    for await (const data of eventData(body)) {
      const { type, message, delta, usage } = parseChunk(Event, data);
      if (type === "error" || delta?.stop_reason === "schema_enforcement_failed") throw errorInStream(data);
      if (delta?.type === "text_delta" && delta.text) yield { type: "text", delta: delta.text };
      stop ??= delta?.stop_reason ?? undefined;
      // Counts are running totals, and a later event leaves out those that have not changed.
      const counts = Object.entries(usage ?? message?.usage ?? {}).filter(([, count]) => count !== null);
      Object.assign(used, Object.fromEntries(counts));
      if (type !== "message_stop" || !stop) continue;
      const cached_tokens = used.cache_read_input_tokens ?? 0;
      const cache_write_tokens = used.cache_creation_input_tokens ?? 0;
      const input_tokens =
        typeof used.input_tokens === "number" ? used.input_tokens + cached_tokens + cache_write_tokens : null;
      const tokens = { input_tokens, cached_tokens, cache_write_tokens, output_tokens: used.output_tokens ?? null };
      yield { type: "end", stop: STOPS[stop] ?? "length", tokens };
    }
  };
