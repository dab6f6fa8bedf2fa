import { once } from "node:events";
import { Ajv2020 } from "ajv/dist/2020.js";
import OpenAI from "openai";
import { expect, onTestFinished, test, vi } from "vitest";
import { openAgent } from "../../agent/store/agents.ts";
import { does, fileItem, inTurn } from "../../agent/testing/crew.ts";
import { openHost } from "../../core/host.ts";
import { resolveRoots } from "../../core/roots.ts";
import { startModel } from "../../testing/model-server.ts";
import { tempDir } from "../../testing/nexus.ts";
import { serveCli, testBridge, twoToOne } from "./testing/bridge.ts";

const until = (check) => vi.waitFor(check, { timeout: 20_000, interval: 25 });

async function hire(send, reply = inTurn(), name = "ada") {
  const [seat] = (await startModel(reply)).seats("worker");
  return send("POST /api/agents", { name, seat, workspace: tempDir() });
}

async function withCouncil(reply = twoToOne) {
  const [bridge, model] = await Promise.all([testBridge(), startModel(reply)]);
  await bridge.nexus.call("seats.save", { name: "trio", seats: model.seats("a", "b", "c") });
  return { ...bridge, model, openai: new OpenAI({ baseURL: `${bridge.origin}/v1`, apiKey: bridge.token }) };
}

test("an agent is created, handed a job and approved, and its trace resumes without a gap", async () => {
  const { send, listen } = await testBridge();
  const made = await hire(send, inTurn(does("write", { path: "a.md", content: "Hello" })));
  expect(made).toMatchObject({ status: 201, body: { agent: { live: true, resident: true } } });
  expect((await hire(send)).status).toBe(409);
  const live = await listen("GET /api/agents/ada/trace/stream");
  await send("POST /api/agents/ada/jobs", { title: "Greet", items: [fileItem("a.md")] });
  await until(async () => expect((await send("GET /api/agents/ada/escalations")).body.escalations).toHaveLength(1));
  await send("POST /api/agents/ada/escalations/1/decide", { decision: "approve" });
  await until(async () => expect((await send("GET /api/agents/ada/jobs")).body.jobs[0].items[0].state).toBe("passed"));
  await send("POST /api/agents/ada/actions/stop");
  await until(async () => expect((await send("GET /api/agents/ada")).body.agent.live).toBe(false));

  const ids = (await send("GET /api/agents/ada/trace?after_id=0&limit=1000")).body.entries.map(({ id }) => String(id));
  const resumed = await listen("GET /api/agents/ada/trace/stream", undefined, { "last-event-id": "5" });
  await until(() => expect(live.map(({ id }) => id)).toEqual(ids));
  await until(() => expect(resumed.map(({ id }) => id)).toEqual(ids.slice(5)));
  expect((await send("GET /api/agents/bo/trace/stream")).status).toBe(404);
  expect((await send("GET /api/agents/ada/trace/stream?after_id=x")).status).toBe(400);
  expect((await send("GET /api/agents/ada/trace?limit=many")).body.error.message).toContain("limit must be");
});

test("a watcher that stalls holds nobody up, and later gets all that it missed", async () => {
  const { send, listen, home } = await testBridge();
  await hire(send);
  await send("POST /api/agents/ada/actions/pause");
  const [stalled, keen] = await Promise.all([1, 2].map(() => listen("GET /api/agents/ada/trace/stream")));
  stalled.response.pause();
  // More than the sockets' buffers hold.
  const host = openHost({ roots: resolveRoots({ home }, {}), env: {} }, []);
  onTestFinished(host.close);
  const agent = await openAgent(host, "ada");
  agent.write(() => {
    for (let count = 0; count < 5000; count += 1) agent.log({ kind: "operator", detail: "x".repeat(3000) });
  });
  const ids = Array.from({ length: agent.trace.lastId() }, (_, index) => String(index + 1));
  await until(() => expect(keen).toHaveLength(ids.length));
  expect(stalled.length).toBeLessThan(1000);
  stalled.response.resume();
  await until(() => expect(stalled.map(({ id }) => id)).toEqual(ids));
});

test("stop and then resume at once leaves an agent running", async () => {
  const { send } = await testBridge();
  await hire(send);
  await send("POST /api/agents/ada/actions/stop");
  expect((await send("POST /api/agents/ada/actions/resume")).body.agent).toMatchObject({ live: true, resident: true });
  expect((await send("POST /api/agents/ada/actions/pause")).body.agent.status).toBe("paused");
  expect((await send("PATCH /api/agents/ada/dials", { dials: { budget: 0.5 } })).body.dials.budget).toBe(0.5);
});

test("after a kill, the agents that were not stopped run again", async () => {
  const home = tempDir();
  const first = await serveCli({ home });
  await Promise.all([hire(first.send), hire(first.send, inTurn(), "bo")]);
  await first.send("POST /api/agents/bo/actions/stop");
  first.child.kill("SIGKILL");
  await first.closed;
  const { send, resumed } = await testBridge({ home });
  expect(resumed).toEqual(["ada"]);
  expect((await send("GET /api/agents")).body.agents.map(({ live }) => live)).toEqual([true, false]);
});

test("a Council reports its progress, and is then in the history with a receipt that verifies", async () => {
  const { send, listen, nexus } = await withCouncil();
  const events = await listen("POST /api/councils", { question: "What is 2 + 2?" });
  await once(events.response, "end");
  expect(events.map(({ data }) => data)).toContainEqual({ type: "seat", member_id: "a", state: "thinking" });
  expect(events.at(-1)).toMatchObject({ event: "result", data: { result: { answer: "4" } } });
  expect((await send("GET /api/councils?dissent=true&limit=5")).body.councils).toHaveLength(1);
  const { grid } = (await send("GET /api/councils/last")).body.view;
  expect(grid.map(({ votes }) => votes.map(({ side }) => side).join())).toEqual([
    "for,for",
    "for,for",
    "against,against",
  ]);
  const file = (await send("GET /api/councils/last/receipt")).body;
  expect((await nexus.call("receipt.verify_file", { file })).status).toBe("verified");
  expect((await send("GET /api/councils/abcdef12")).body.error.message).toContain("abcdef12");
});

test.each([
  ["POST /api/councils", { question: "Why?" }],
  ["POST /v1/chat/completions", { model: "trio", messages: [{ role: "user", content: "Why?" }] }],
  ["POST /v1/chat/completions", { model: "trio", stream: true, messages: [{ role: "user", content: "Why?" }] }],
])("a client that goes away cancels its Council: %s", async (line, body) => {
  let open = 0;
  const { send } = await withCouncil(() => (response) => {
    open += 1;
    response.on("close", () => (open -= 1));
  });
  const leave = new AbortController();
  send(line, body, { signal: leave.signal }).catch(() => {});
  await until(() => expect(open).toBe(3));
  leave.abort();
  await until(() => expect(open).toBe(0));
});

test("turns of one conversation come one at a time", async () => {
  const { send } = await testBridge();
  const { session, answer } = (await send("POST /api/chat", { message: "what is 6 * 7" })).body;
  expect(answer).toContain("42");
  const model = await startModel(() => "Noted.");
  const [seat] = model.seats("m");
  await Promise.all(["one", "two", "three"].map((message) => send("POST /api/chat", { message, session, seat })));
  expect(model.calls.map(({ turn }) => turn)).toEqual([1, 2, 3]);
  await send(`DELETE /api/sessions/${session}`);
  expect((await send(`GET /api/sessions/${session}`)).status).toBe(404);
  expect((await send("GET /api/councils/0123456789/verify")).status).toBe(404);
  expect((await send("GET /api/councils/nonsense")).status).toBe(400);
});

test("the peer registry lists who registers", async () => {
  const { send } = await testBridge();
  const card = { lattice_id: crypto.randomUUID(), name: "bo", essence: "Tests.", mcp_uri: "http://127.0.0.1:1/mcp" };
  expect((await send("POST /v1/heartbeat", { lattice_id: card.lattice_id })).status).toBe(404);
  await send("POST /v1/register", card);
  expect((await send("GET /v1/peers")).body.entries).toMatchObject([card]);
  await send("POST /v1/withdraw", { lattice_id: card.lattice_id });
  expect((await send("GET /v1/peers")).body.entries).toEqual([]);
});

test("the OpenAPI description has each operation's own schema", async () => {
  const { paths } = (await (await testBridge()).send("GET /api/openapi.json")).body;
  const ajv = new Ajv2020({ strict: false, validateFormats: false });
  const bodyOf = ({ requestBody }) => requestBody?.content["application/json"].schema ?? {};
  for (const described of Object.values(paths).flatMap(Object.values)) {
    expect(ajv.validateSchema(bodyOf(described))).toBe(true);
    for (const { schema } of described.parameters) expect(schema.type).toBeDefined();
  }
  const fits = ajv.compile(bodyOf(paths["/api/agents/{name}/escalations/{id}/decide"].post));
  expect([{ decision: "approve" }, { decision: "maybe" }, {}].map((body) => fits(body))).toEqual([true, false, false]);
});

test("OpenAI's client gets a Council's answer, streamed and not", async () => {
  const { openai, model } = await withCouncil();
  expect((await openai.models.list()).data.map(({ id }) => id)).toEqual(["trio", "offline"]);
  const messages = [{ role: "user", content: "What is 2 + 2?" }];
  const whole = await openai.chat.completions.create({ model: "trio", messages, temperature: 0.2 });
  const { content } = whole.choices[0].message;
  expect(content).toMatch(/^4\n\nTwo and two make four\.[\s\S]*2 of 3[\s\S]*Dissent from c: 5 \(I count five/);
  expect(content).toContain(whole.nexus.receipt_ref);
  expect(whole.nexus).toMatchObject({ answer: "4", agreement: { for: 2, of: 3 }, dissent: [{ member_id: "c" }] });
  expect(whole.usage.total_tokens).toBe(660);

  messages.push({ role: "assistant", content }, { role: "user", content: [{ type: "text", text: "Are you sure?" }] });
  const stream = openai.chat.completions.stream({ model: "trio", messages, stream_options: { include_usage: true } });
  const streamed = await stream.finalChatCompletion();
  expect(streamed.choices[0]).toMatchObject({ finish_reason: "stop" });
  expect(streamed.choices[0].message.content).toMatch(/^4\n\nTwo and two/);
  expect(streamed).toMatchObject({ nexus: { answer: "4" }, usage: { total_tokens: 660 } });
  expect(model.calls.at(-1).prompt).toContain("user: What is 2 + 2?");
  expect(model.calls.at(-1).prompt).not.toContain("Dissent from c");
});

test("OpenAI's client is told what failed, and does not ask again", async () => {
  const { openai, model } = await withCouncil(() => (response) => response.writeHead(500).end());
  const ask = (fields) =>
    openai.chat.completions.create({ model: "trio", messages: [{ role: "user", content: "Why?" }], ...fields });
  await expect(ask({ model: "mock:balanced" })).rejects.toMatchObject({ status: 404, code: "model_not_found" });
  await expect(ask({ response_format: { type: "json_object" } })).rejects.toMatchObject({ status: 400 });
  await expect(ask({ messages: [] })).rejects.toThrow("last message");
  await expect(ask({})).rejects.toMatchObject({ status: 503 });
  expect(model.calls.length).toBeLessThanOrEqual(3);
  const read = async () => {
    for await (const _ of await ask({ stream: true }));
  };
  await expect(read()).rejects.toMatchObject({ code: "adapter_unavailable" });
});
