import { expect, test } from "vitest";
import { PROTOCOLS } from "./testing/protocols.ts";
import { ask, BALLOT, onPrompts, rig, SCHEMA, startScript } from "./testing/rig.ts";

const ofBytes = (bytes) => ({ messages: [{ role: "user", content: "x".repeat(bytes) }] });

async function ollama({ longest = 131_072, loaded = [], shown = () => ({}) } = {}) {
  const made = rig(
    await startScript(({ path }) => {
      const model_info = { "general.architecture": "llama", "llama.context_length": longest };
      if (path === "/api/ps") return { models: loaded };
      return path === "/api/show" ? (shown() ? { model_info, ...shown() } : [500]) : PROTOCOLS.ollama.reply(BALLOT);
    }),
  );
  return { ...made, sizes: () => made.prompts().map(({ body }) => body.options.num_ctx) };
}

test("Ollama's context grows to hold a prompt and never shrinks, whichever seat asks", async () => {
  const { seat, sizes, prompts } = await ollama();
  for (const bytes of [10, 32_000, 10, 95_000, 10]) await ask(seat("ollama"), ofBytes(bytes));
  expect(sizes()).toEqual([8192, 16_384, 16_384, 32_768, 32_768]);
  expect(prompts()[0].body).toMatchObject({ truncate: false, shift: false });
});

test("a size that Ollama has already loaded is kept if it will do", async () => {
  const { seat, sizes } = await ollama({ loaded: [{ name: "m:latest", context_length: 20_000 }] });
  for (const bytes of [10, 60_000]) await ask(seat("ollama"), ofBytes(bytes));
  expect(sizes()).toEqual([20_000, 32_768]);
});

test("the context is never more than the model has, and a prompt that cannot fit is not sent", async () => {
  const { seat, sizes } = await ollama({ longest: 2048 });
  const sitting = await seat("ollama", { context_tokens: 100_000 });
  await ask(sitting);
  await expect(ask(sitting, ofBytes(32_000))).rejects.toMatchObject({ reason: "overflow" });
  expect([await sitting.window(), sizes()]).toEqual([2048, [2048]]);
});

test("a model that Ollama forwards is remote, of unknown price, and gets no schema", async () => {
  const { seat, prompts, nexus } = await ollama({ shown: () => ({ remote_host: "https://cloud.invalid" }) });
  const sitting = await seat("ollama");
  expect((await ask(sitting, { schema: SCHEMA })).usage.cost_usd).toBeNull();
  expect([sitting.remote, prompts()[0].body.format]).toEqual([true, undefined]);
  const { roster } = await nexus.call("council.ask", { question: "Q", options: ["a", "b"], seats: ["ollama:m"] });
  expect(roster.map(({ remote }) => remote)).toEqual([true, true, true]);
});

test("a model seated as local gets no prompt once it turns out to be forwarded", async () => {
  let facts;
  const { seat, prompts } = await ollama({ shown: () => facts });
  const sitting = await seat("ollama");
  facts = { remote_host: "https://cloud.invalid" };
  await expect(ask(sitting)).rejects.toMatchObject({ reason: "now_remote" });
  expect(prompts()).toEqual([]);
});

test("a forwarded model that Ollama fails to show is still known from its list", async () => {
  const models = [{ name: "m:latest", remote_host: "https://cloud.invalid" }];
  const { seat } = rig(await startScript(({ path }) => (path === "/api/tags" ? { models } : [502])));
  expect((await seat("ollama")).remote).toBe(true);
});

test("LM Studio's window is that of the loaded instance, and a prompt that it would cut is refused", async () => {
  const models = [{ key: "m", type: "llm", loaded_instances: [{ config: { context_length: 4096 } }] }];
  const { seat, prompts } = rig(await startScript(() => ({ models })));
  const sitting = await seat("lmstudio_local");
  await expect(ask(sitting, ofBytes(32_000))).rejects.toMatchObject({ reason: "overflow" });
  expect([await sitting.window(), prompts()]).toEqual([4096, []]);
});

test("LM Studio's plugins serve prose alone, store nothing, and make the seat remote", async () => {
  const output = [{ type: "tool_call" }, { type: "message", content: "Looked it up." }];
  const answer = ({ body }) => (body.input ? { output } : PROTOCOLS.lmstudio_local.reply(BALLOT, body));
  const { seat, prompts } = rig(await startScript(onPrompts(answer)));
  const sitting = await seat("lmstudio_local", { mcp_plugins: ["mcp/notes"] });
  expect([sitting.remote, (await ask(sitting)).text]).toEqual([true, "Looked it up."]);
  await ask(sitting, { schema: SCHEMA });
  expect(prompts()[0].body).toMatchObject({ store: false, integrations: [{ type: "plugin", id: "mcp/notes" }] });
  expect(prompts()[1].body.integrations).toBeUndefined();
});

test("AnythingLLM gets a new session for each call, and never a message that starts its agent", async () => {
  const { seat, prompts } = rig(await startScript(() => PROTOCOLS.anythingllm_local.reply("Fine.")));
  for (const _ of [1, 2]) await ask(seat("anythingllm_local"), { messages: [{ role: "user", content: "@agent go" }] });
  const [first, second] = prompts().map(({ body }) => body);
  expect(first).toMatchObject({ mode: "chat", message: "[user]\n@agent go" });
  expect(first.sessionId).not.toBe(second.sessionId);
});
