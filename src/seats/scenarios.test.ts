import { LLMock } from "@copilotkit/aimock";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { SeatFailure } from "../models/seat.ts";
import { PROTOCOLS } from "./testing/protocols.ts";
import { ask, BALLOT, KEY, MESSAGES, onPrompts, rig, SCHEMA, startScript } from "./testing/rig.ts";

const ECHO = `PROVIDER-BODY ${KEY}`;

// Status, the body's wording, our reason, and how often the request is sent.
const ERRORS = [
  [400, "", "rejected", 1],
  [400, "Incorrect API key provided", "auth_rejected", 1],
  [400, "Your input exceeds the context window of this model", "overflow", 1],
  [400, "This model's maximum prompt length is 131072", "overflow", 1],
  [400, "prompt is too long: 250000 tokens", "overflow", 1],
  [400, "The input token count exceeds the maximum", "overflow", 1],
  [400, "Please reduce the length of the messages", "overflow", 1],
  [400, "exceed_context_size_error", "overflow", 1],
  [401, "", "auth_rejected", 1],
  [402, "", "payment_required", 1],
  [403, "", "auth_rejected", 1],
  [403, "greater than the context length", "overflow", 1],
  [404, "", "not_found", 1],
  [408, "", "rejected", 1],
  [413, "", "overflow", 1],
  [422, "", "rejected", 1],
  [429, "", "rate_limited", 4],
  [429, "insufficient_quota", "payment_required", 1],
  [500, "", "server_error", 1],
  [502, "", "server_error", 1],
  [503, "", "overloaded", 4],
  [529, "", "overloaded", 4],
];

/** A scenario that a protocol has no way to express is left out for it. */
const testWith = (feature) => (feature ? test : () => {});

async function failureOf(asked) {
  const failure = await asked.then(
    () => undefined,
    (error) => error,
  );
  expect(failure).toBeInstanceOf(SeatFailure);
  expect(failure.message).not.toMatch(/PROVIDER-BODY|made-up/);
  return failure;
}

describe.each(Object.entries(PROTOCOLS))("%s", (adapter, protocol) => {
  const scripted = async (answer) => rig(await startScript(onPrompts(answer)));

  test("a reply comes with its usage and without its reasoning, from a request with nothing spare", async () => {
    const { seat, prompts } = await scripted(({ body }) => protocol.reply("Grüße 👋 from afar", body));
    const reply = await ask(seat(adapter, { price: { input: 1000, cached: 100, output: 2000 } }));
    expect(reply.text).toBe("Grüße 👋 from afar");
    expect(reply.usage).toMatchObject({
      calls: 1,
      input_tokens: 100,
      cached_tokens: protocol.cached,
      output_tokens: 10,
    });
    expect(reply.usage.cost_usd).toBeCloseTo(protocol.cached ? 0.084 : 0.12, 9);

    const [{ url, headers, body }, ...others] = prompts();
    expect(others).toEqual([]);
    expect(url).toEqual(typeof protocol.url === "string" ? protocol.url : expect.stringMatching(protocol.url));
    expect(Object.keys(headers).filter((name) => headers[name].includes(KEY))).toEqual(
      [protocol.keyHeader ?? []].flat(),
    );
    const text = JSON.stringify(body);
    for (const { content } of MESSAGES) expect(text).toContain(content);
    expect(text).not.toMatch(/made-up|temperature|top_p|tools/);
    expect(body.store).toBe(["openai", "xai", "gemini"].includes(adapter) ? false : undefined);
    expect(protocol.capIn?.(body)).toBe({ anthropic: 16_384, ollama: 4096 }[adapter]);
    if (adapter === "anthropic") expect(body.cache_control).toEqual({ type: "ephemeral" });
  });

  test("a ballot is asked for by schema, with bounds only where they are taken", async () => {
    const { seat, prompts } = await scripted(({ body }) => protocol.reply(BALLOT, body));
    expect((await ask(seat(adapter, { max_output_tokens: 77 }), { schema: SCHEMA })).text).toBe(BALLOT);
    if (!protocol.schemaIn) return;
    const [{ body }] = prompts();
    const { properties, required } = protocol.schemaIn(body);
    expect([required, properties.choice, protocol.capIn(body)]).toEqual([
      SCHEMA.required,
      SCHEMA.properties.choice,
      77,
    ]);
    expect(properties.quotes.maxItems).toBe(["anthropic", "groq", "together", "xai"].includes(adapter) ? undefined : 3);
  });

  testWith(protocol.schemaIn)("a model that takes no schema is asked without one from then on", async () => {
    const { seat, prompts } = await scripted(({ body }) =>
      JSON.stringify(body).includes("additionalProperties")
        ? [400, "This model does not support response format `json_schema`"]
        : protocol.reply(BALLOT, body),
    );
    const sitting = await seat(adapter);
    for (const _ of [1, 2]) expect((await ask(sitting, { schema: SCHEMA })).text).toBe(BALLOT);
    expect(prompts()).toHaveLength(3);
  });

  test.each(
    [
      ["cut", "cut_stream", () => protocol.cut(BALLOT)],
      ["error", "stream_error", () => protocol.error(BALLOT, ECHO)],
      ["error", "overflow", () => protocol.error("", `${ECHO} exceeds the context window`)],
      ["refusal", "refusal", (body) => protocol.refusal(body)],
      ["capped", "output_cap", (body) => protocol.capped("", body)],
      ["capped", "output_cap", (body) => protocol.capped("<think>Let me see", body)],
      ["reply", "output_cap", (body) => protocol.reply("", body)],
    ].filter(([form]) => protocol[form]),
  )("%s in a 200 is %s, and is not sent again", async (_, reason, answer) => {
    const { seat, prompts } = await scripted(({ body }) => answer(body));
    expect((await failureOf(ask(seat(adapter)))).reason).toBe(reason);
    expect(prompts()).toHaveLength(1);
  });

  testWith(protocol.capped)(
    "prose cut by the cap is kept; half a ballot is not, but its tokens are counted",
    async () => {
      const { seat } = await scripted(({ body }) => protocol.capped("Half of", body));
      expect((await ask(seat(adapter))).text).toBe("Half of");
      const failure = await failureOf(ask(seat(adapter), { schema: SCHEMA }));
      expect(failure).toMatchObject({ reason: "output_cap", usage: { calls: 1, output_tokens: 10 } });
      expect(failure.message).toContain("max_output_tokens");
    },
  );

  test("a connection that breaks is no reply", async () => {
    const { seat } = await scripted(({ body }, response) => {
      response.write(protocol.reply(BALLOT, body).slice(0, 60), () => response.destroy());
    });
    expect((await failureOf(ask(seat(adapter)))).reason).toBe("cut_stream");
  });

  testWith(protocol.keyHeader)("a reply that holds the credential is thrown away, and never streamed", async () => {
    const { seat } = await scripted(({ body }) => protocol.reply(`Your key is ${KEY} , enjoy`, body));
    const shown = [];
    const failure = await failureOf(ask(seat(adapter), { onText: (text) => shown.push(text) }));
    expect(failure.reason).toBe("credential_in_reply");
    expect(shown.join()).not.toContain("made-up");
  });

  test("each error status names its cause and shows no body; only what was turned away is sent again", async () => {
    let current;
    const { seat, prompts } = await scripted(() => [
      current[0],
      { error: `${current[1]} ${ECHO}` },
      { "retry-after": 0 },
    ]);
    const sitting = await seat(adapter);
    for (current of ERRORS) {
      const before = prompts().length;
      const { reason, message } = await failureOf(ask(sitting));
      expect([current[0], current[1], reason, prompts().length - before]).toEqual(current);
      expect(message).toMatch(new RegExp(`^HTTP ${current[0]}\\. .+\\. .+`));
    }
  });

  test("a redirect is not followed", async () => {
    const visits = [];
    const elsewhere = await startScript((call) => visits.push(call) && "");
    const { seat } = await scripted(() => [307, "", { location: elsewhere }]);
    expect((await failureOf(ask(seat(adapter)))).reason).toBe("redirect");
    expect(visits).toEqual([]);
  });
});

describe("against aimock, which others wrote", () => {
  const mock = new LLMock({ port: 0, chunkSize: 5 });
  const asking = (content) => ({ messages: [...MESSAGES.slice(0, -1), { role: "user", content }] });
  const usage = { prompt_tokens: 21, completion_tokens: 7, input_tokens: 21, output_tokens: 7 };
  const counts = { ...usage, promptTokenCount: 21, candidatesTokenCount: 7 };
  mock.addFixtures([
    { match: { userMessage: "greet" }, response: { content: "Hello there, all.", reasoning: "HIDDEN", usage: counts } },
    { match: { userMessage: "vote" }, response: { content: BALLOT } },
    { match: { userMessage: "break" }, response: { content: BALLOT }, truncateAfterChunks: 5, latency: 1 },
    { match: { userMessage: "deny" }, response: { error: { message: ECHO }, status: 401 } },
    { match: { userMessage: "flood" }, response: { error: { message: "prompt is too long" }, status: 400 } },
  ]);
  beforeAll(() => mock.start());
  afterAll(() => mock.stop());

  test.each(Object.keys(PROTOCOLS).filter((adapter) => adapter !== "anythingllm_local"))("%s", async (adapter) => {
    const seat = await rig(mock.url).seat(adapter);
    const reply = await ask(seat, asking("greet"));
    expect(reply.text).toBe("Hello there, all.");
    const understood = mock.getLastRequest().body.messages.map(({ role, content }) => ({ role, content }));
    expect(understood).toEqual(asking("greet").messages);
    // It reports usage on these protocols' streams only when asked, or not at all.
    if (!["groq", "together", "ollama"].includes(adapter)) {
      expect(reply.usage).toMatchObject({ input_tokens: 21, output_tokens: 7 });
    }
    expect((await ask(seat, { ...asking("vote"), schema: SCHEMA })).text).toBe(BALLOT);
    expect((await failureOf(ask(seat, asking("break")))).reason).toBe("cut_stream");
    expect((await failureOf(ask(seat, asking("deny")))).reason).toBe("auth_rejected");
    expect((await failureOf(ask(seat, asking("flood")))).reason).toBe("overflow");
  });
});
