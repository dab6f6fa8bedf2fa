import * as z from "zod/mini";
import { asTranscript, Count, readJson, splitSystem, type Wire, Words } from "../wire.ts";

const Chat = z.object({
  output: z.array(z.object({ type: z.string(), content: Words })),
  stats: z.nullish(z.object({ input_tokens: Count, total_output_tokens: Count })),
});

type Plugin = { id: string; allowed_tools: string[] };

/** LM Studio's own chat API. It has no schemas and no stop reasons, so it serves only to reach MCP plugins. */
export const lmStudioChat = (model: string, plugins: Plugin[]): Wire =>
  async function* (send, { messages, outputCap }) {
    const { system, turns } = splitSystem(messages);
    const integrations = plugins.map(({ id, allowed_tools }) => ({
      type: "plugin",
      id,
      allowed_tools: allowed_tools.length > 0 ? allowed_tools : undefined,
    }));
    const request = { model, system_prompt: system, input: asTranscript(turns), integrations };
    const reply = send("/api/v1/chat", { ...request, max_output_tokens: outputCap, store: false });
    const { output, stats } = await readJson(Chat, reply);
    yield { type: "text", delta: output.findLast(({ type }) => type === "message")?.content ?? "" };
    const tokens = {
      input_tokens: stats?.input_tokens ?? null,
      cached_tokens: null,
      output_tokens: stats?.total_output_tokens ?? null,
    };
    yield { type: "end", stop: "done", tokens };
  };
