import { randomUUID } from "node:crypto";
import * as z from "zod/mini";
import { errorInStream } from "../status-failure.ts";
import { asTranscript, Count, readJson, type Wire, Words } from "../wire.ts";

const Chat = z.object({
  type: Words,
  error: z.optional(z.unknown()),
  textResponse: Words,
  metrics: z.nullish(z.object({ prompt_tokens: Count, completion_tokens: Count })),
});

/** An AnythingLLM workspace, which picks its own model. */
export const workspaceChat = (workspace: string): Wire =>
  async function* (send, { messages }) {
    // A session replays its history, so each call has a new one. A transcript never starts with `@agent`, which runs tools.
    const request = { message: asTranscript(messages), mode: "chat", sessionId: randomUUID() };
    const reply = send(`/api/v1/workspace/${encodeURIComponent(workspace)}/chat`, request);
    const { type, error, textResponse, metrics } = await readJson(Chat, reply);
    if (error || type === "abort") throw errorInStream(JSON.stringify(error ?? ""));
    yield { type: "text", delta: textResponse ?? "" };
    const tokens = {
      input_tokens: metrics?.prompt_tokens ?? null,
      cached_tokens: null,
      output_tokens: metrics?.completion_tokens ?? null,
    };
    yield { type: "end", stop: "done", tokens };
  };
