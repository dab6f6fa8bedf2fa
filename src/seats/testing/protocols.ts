// What each protocol's server sends, written from its documentation. Every reply used 100 tokens in, of which 40 were
// cached, and 10 out. A field is missing where the protocol cannot say that.
import { sse } from "../../testing/model-server.ts";

const halves = (text) => [text.slice(0, text.length / 2), text.slice(text.length / 2)];

const usage = { prompt_tokens: 100, completion_tokens: 10, prompt_tokens_details: { cached_tokens: 40 } };
const deltas = (text) => [
  { choices: [] },
  { choices: [{ delta: { reasoning_content: "HIDDEN" } }] },
  ...halves(text).map((content) => ({ choices: [{ delta: { content } }] })),
];
const completion = (text, finish_reason, { stream }) =>
  stream
    ? `${sse(...deltas(text), { choices: [{ delta: {}, finish_reason }] }, { choices: [], usage })}data: [DONE]\n\n`
    : JSON.stringify({ choices: [{ message: { content: text, reasoning: "HIDDEN" }, finish_reason }], usage });

const chat = {
  cached: 40,
  reply: (text, body) => completion(text, "stop", body),
  capped: (text, body) => completion(text, "length", body),
  refusal: (body) => completion("", "content_filter", body),
  cut: (text) => sse(...deltas(text)),
  error: (text, message) => sse(...deltas(text), { error: { message } }),
  schemaIn: (body) => body.response_format.json_schema.schema,
  capIn: (body) => body.max_tokens ?? body.max_completion_tokens,
};

const outputs = (text) => [
  { type: "response.created", response: { status: "in_progress" } },
  { type: "response.reasoning_summary_text.delta", delta: "HIDDEN" },
  ...halves(text).map((delta) => ({ type: "response.output_text.delta", delta })),
];
const outcome = (status, reason = undefined) => ({
  type: `response.${status}`,
  response: {
    status,
    incomplete_details: reason && { reason },
    usage: { input_tokens: 100, output_tokens: 10, total_tokens: 110, input_tokens_details: { cached_tokens: 40 } },
  },
});

const responses = {
  cached: 40,
  reply: (text) => sse(...outputs(text), outcome("completed")),
  capped: (text) => sse(...outputs(text), outcome("incomplete", "max_output_tokens")),
  refusal: () => sse({ type: "response.refusal.delta", delta: "No." }, outcome("completed")),
  cut: (text) => sse(...outputs(text)),
  error: (text, message) => sse(...outputs(text), { type: "response.failed", response: { error: { message } } }),
  schemaIn: (body) => body.text.format.schema,
  capIn: (body) => body.max_output_tokens,
};

const blocks = (text) => [
  {
    type: "message_start",
    message: { usage: { input_tokens: 10, cache_read_input_tokens: 40, cache_creation_input_tokens: 50 } },
  },
  { type: "ping" },
  { type: "content_block_delta", delta: { type: "thinking_delta", thinking: "HIDDEN" } },
  ...halves(text).map((half) => ({ type: "content_block_delta", delta: { type: "text_delta", text: half } })),
];
const stop = (stop_reason) => [
  { type: "message_delta", delta: { stop_reason }, usage: { input_tokens: null, output_tokens: 10 } },
  { type: "message_stop" },
];

const anthropic = {
  cached: 40,
  reply: (text) => sse(...blocks(text), ...stop("end_turn")),
  capped: (text) => sse(...blocks(text), ...stop("max_tokens")),
  refusal: () => sse(...blocks("I was going to"), ...stop("refusal")),
  cut: (text) => sse(...blocks(text), stop("end_turn")[0]),
  error: (text, message) => sse(...blocks(text), { type: "error", error: { message } }),
  schemaIn: (body) => body.output_config.format.schema,
  capIn: (body) => body.max_tokens,
};

const parts = (text) =>
  [{ text: "HIDDEN", thought: true }, ...halves(text).map((half) => ({ text: half }))].map((part) => ({
    candidates: [{ content: { parts: [part] } }],
  }));
const finish = (finishReason) => ({
  candidates: [{ finishReason }],
  usageMetadata: { promptTokenCount: 100, cachedContentTokenCount: 40, candidatesTokenCount: 4, thoughtsTokenCount: 6 },
});

const gemini = {
  cached: 40,
  reply: (text) => sse(...parts(text), finish("STOP")),
  capped: (text) => sse(...parts(text), finish("MAX_TOKENS")),
  refusal: () => sse({ promptFeedback: { blockReason: "SAFETY" } }),
  cut: (text) => sse(...parts(text)),
  error: (text, message) => sse(...parts(text), { error: { message } }),
  schemaIn: (body) => body.generationConfig.responseJsonSchema,
  capIn: (body) => body.generationConfig.maxOutputTokens,
};

const lines = (text, ...last) =>
  [{ message: { thinking: "HIDDEN" } }, ...halves(text).map((content) => ({ message: { content } })), ...last]
    .map((line) => `${JSON.stringify(line)}\n`)
    .join("");
const done = (done_reason) => ({ done: true, done_reason, prompt_eval_count: 100, eval_count: 10 });

const ollama = {
  cached: null,
  reply: (text) => lines(text, done("stop")),
  capped: (text) => lines(text, done("length")),
  cut: (text) => lines(text),
  error: (text, error) => lines(text, { error }),
  schemaIn: (body) => body.format,
  capIn: (body) => body.options.num_predict,
};

const workspace = {
  cached: null,
  reply: (textResponse) => JSON.stringify({ type: "textResponse", textResponse, error: null, metrics: usage }),
  error: (_, error) => JSON.stringify({ type: "abort", textResponse: null, error }),
};

const LOCAL_CHAT = /^http:\/\/127\.0\.0\.1:\d+\/v1\/chat\/completions$/;

/** Each adapter's protocol, where it must send a prompt, and the header that carries its key. */
export const PROTOCOLS = {
  anthropic: { ...anthropic, url: "https://api.anthropic.com/v1/messages", keyHeader: "x-api-key" },
  gemini: {
    ...gemini,
    url: "https://generativelanguage.googleapis.com/v1beta/models/m:streamGenerateContent?alt=sse",
    keyHeader: "x-goog-api-key",
  },
  groq: { ...chat, url: "https://api.groq.com/openai/v1/chat/completions", keyHeader: "authorization" },
  openai: { ...responses, url: "https://api.openai.com/v1/responses", keyHeader: "authorization" },
  together: { ...chat, url: "https://api.together.ai/v1/chat/completions", keyHeader: "authorization" },
  xai: { ...responses, url: "https://api.x.ai/v1/responses", keyHeader: "authorization" },
  anythingllm_local: { ...workspace, url: /:\d+\/api\/v1\/workspace\/m\/chat$/, keyHeader: "authorization" },
  lmstudio_local: { ...chat, url: LOCAL_CHAT, keyHeader: "authorization" },
  openai_local: { ...chat, url: LOCAL_CHAT, keyHeader: "authorization" },
  ollama: { ...ollama, url: /:\d+\/api\/chat$/ },
};
