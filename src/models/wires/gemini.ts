import * as z from "zod/mini";
import { errorInStream } from "../status-failure.ts";
import { Count, eventData, parseChunk, type Stop, splitSystem, UNKNOWN_TOKENS, type Wire, Words } from "../wire.ts";

const Part = z.object({ text: Words, thought: z.nullish(z.boolean()) });

const Chunk = z.object({
  error: z.optional(z.unknown()),
  candidates: z.nullish(
    z.array(z.object({ content: z.nullish(z.object({ parts: z.nullish(z.array(Part)) })), finishReason: Words })),
  ),
  promptFeedback: z.nullish(z.object({ blockReason: Words })),
  usageMetadata: z.nullish(
    z.object({
      promptTokenCount: Count,
      cachedContentTokenCount: Count,
      candidatesTokenCount: Count,
      thoughtsTokenCount: Count,
    }),
  ),
});

/** Its many other reasons are all filters of some kind. */
const STOPS: Record<string, Stop> = { STOP: "done", MAX_TOKENS: "length" };

/** Google's generateContent API. */
export const geminiContent = (model: string): Wire =>
  async function* (send, { messages, schema, outputCap }) {
    const { system, turns } = splitSystem(messages);
    const body = await send(`/v1beta/models/${encodeURIComponent(model)}:streamGenerateContent?alt=sse`, {
      systemInstruction: system && { parts: [{ text: system }] },
      contents: turns.map(({ role, content }) => ({
        role: role === "assistant" ? "model" : "user",
        parts: [{ text: content }],
      })),
      store: false,
      generationConfig: {
        maxOutputTokens: outputCap,
        ...(schema && { responseMimeType: "application/json", responseJsonSchema: schema }),
      },
    });
    let finish: string | undefined;
    let tokens = UNKNOWN_TOKENS;
    for await (const data of eventData(body)) {
      const { error, candidates, promptFeedback, usageMetadata: used } = parseChunk(Chunk, data);
      if (error) throw errorInStream(data);
      const [candidate] = candidates ?? [];
      for (const { text, thought } of candidate?.content?.parts ?? []) {
        if (text && !thought) yield { type: "text", delta: text };
      }
      finish ??= promptFeedback?.blockReason ?? candidate?.finishReason ?? undefined;
      if (typeof used?.promptTokenCount !== "number") continue;
      tokens = {
        input_tokens: used.promptTokenCount,
        cached_tokens: used.cachedContentTokenCount ?? 0,
        output_tokens: (used.candidatesTokenCount ?? 0) + (used.thoughtsTokenCount ?? 0),
      };
    }
    if (finish) yield { type: "end", stop: STOPS[finish] ?? "refusal", tokens };
  };
