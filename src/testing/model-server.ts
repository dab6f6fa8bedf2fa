import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";

/** A loopback server that is closed after the test. Gives its origin. */
export async function startServer(handler) {
  const server = createServer(handler);
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  return `http://127.0.0.1:${server.address().port}`;
}

export const sse = (...events) => events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join("");

/**
 * A scripted Chat Completions server. `reply(call)` gives text, an object to send as JSON text, or a function that
 * writes the response itself. A call is `{model, messages, prompt, last, schema, turn, body, headers}`.
 */
export async function startModel(reply, { window = undefined } = {}) {
  const calls = [];
  const endpoint = await startServer(async (request, response) => {
    if (request.method === "GET") {
      return response.end(JSON.stringify({ data: [], default_generation_settings: { n_ctx: window } }));
    }
    const body = JSON.parse(await text(request));
    const { model, messages } = body;
    const call = {
      model,
      messages,
      body,
      headers: request.headers,
      prompt: messages.map(({ content }) => content).join("\n"),
      last: messages.at(-1).content,
      schema: body.response_format?.json_schema.schema,
      turn: messages.filter(({ role }) => role === "assistant").length,
    };
    calls.push(call);
    const said = await reply(call);
    if (typeof said === "function") return said(response);
    const content = typeof said === "string" ? said : JSON.stringify(said);
    const usage = { prompt_tokens: 100, completion_tokens: 10, prompt_tokens_details: { cached_tokens: 40 } };
    const chunks = [{ choices: [{ delta: { content } }] }, { choices: [{ delta: {}, finish_reason: "stop" }], usage }];
    return response.end(`${sse(...chunks)}data: [DONE]\n\n`);
  });
  return {
    calls,
    endpoint,
    /** Seat names, as `-m` takes them. */
    seats: (...models) => models.map((model) => `openai_local:${model}@${endpoint}`),
    members: (...models) => models.map((id) => ({ member_id: id, model_id: id, adapter_id: "openai_local", endpoint })),
  };
}
