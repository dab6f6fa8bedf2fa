import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { egressService } from "../models/egress.ts";
import { watchForLoop } from "../models/runaway.ts";
import { readText } from "../models/wire.ts";
import { sse, startModel } from "../testing/model-server.ts";
import { filesHolding, runCli, spawnCli, tempDir, testRuntime } from "../testing/nexus.ts";
import { PROTOCOLS } from "./testing/protocols.ts";
import { ask, onPrompts, rig, SCHEMA, startScript } from "./testing/rig.ts";

const VOTE = { rationale: "It holds.", quotes: [], choice: "ACCEPT" };
const chat = PROTOCOLS.openai_local;
const scripted = async (answer) => rig(await startScript(onPrompts(answer)));
const asFlags = (seats) => seats.flatMap((seat) => ["-m", seat]);

test.each([
  ["Retry-After", { "retry-after": "0.15" }, ""],
  ["retry-after-ms", { "retry-after-ms": "150", "retry-after": "600" }, ""],
  ["Gemini's retryDelay", {}, '{"error":{"details":[{"retryDelay": "0.15s"}]}}'],
])("a 429 is sent again after the delay in %s, which is not part of the deadline", async (_, headers, said) => {
  const times = [];
  const { seat } = await scripted(({ body }) =>
    times.push(performance.now()) === 1 ? [429, said, headers] : chat.reply("Now.", body),
  );
  expect((await ask(seat("openai_local"))).text).toBe("Now.");
  expect(times[1] - times[0]).toBeGreaterThan(140);
});

test.each([{ "retry-after": "86400" }, { "x-should-retry": "false" }])(
  "a 429 with %o fails at once",
  async (headers) => {
    const { seat, prompts } = await scripted(() => [429, "", headers]);
    await expect(ask(seat("openai_local"))).rejects.toMatchObject({ reason: "rate_limited" });
    expect(prompts()).toHaveLength(1);
  },
);

test("32 seats all vote on a server that gives 429 whenever two calls overlap", async () => {
  let busy = false;
  const model = await startModel(async () => {
    if (busy) return (response) => response.writeHead(429, { "retry-after": "0" }).end();
    busy = true;
    await sleep(10);
    busy = false;
    return VOTE;
  });
  const members = model.members(...Array.from({ length: 32 }, (_, index) => `m${index}`));
  const { result, absent } = await testRuntime().call("council.run", { question: "Q", members, procedure: "vote" });
  expect([absent, result.agreement.for]).toEqual([[], 32]);
  expect(model.calls.length).toBeLessThan(3 * 32);
});

test("a call that a local server queues behind our own keeps its whole deadline", async () => {
  let queue = Promise.resolve();
  const { seat } = await scripted(({ body }) => {
    queue = queue.then(() => sleep(100));
    return queue.then(() => chat.reply("Done.", body));
  });
  const sitting = await seat("openai_local", { timeout_seconds: 0.7 });
  expect(await Promise.all(Array.from({ length: 9 }, () => ask(sitting)))).toHaveLength(9);
});

test.each([
  ["a trickle that never ends", (response) => setInterval(() => response.write(":\n"), 10)],
  ["silence", () => undefined],
])("the deadline ends %s", async (_, behave) => {
  const { seat } = await scripted((_call, response) => {
    const timer = behave(response);
    response.on("close", () => clearInterval(timer));
  });
  await expect(ask(seat("openai_local", { timeout_seconds: 0.1 }))).rejects.toMatchObject({ reason: "timeout" });
});

test("a local model that loops is cut off: its prose is kept, its ballot is not, and the server is let go", async () => {
  let closed = 0;
  const { seat } = await scripted((_, response) => {
    const words = Array(20).fill({ choices: [{ delta: { content: "And so it goes on. " } }] });
    const timer = setInterval(() => response.write(sse(...words)), 1);
    response.on("close", () => clearInterval(timer) ?? closed++);
  });
  expect((await ask(seat("openai_local"))).text.length).toBeLessThan(500);
  await expect(ask(seat("openai_local"), { schema: SCHEMA })).rejects.toMatchObject({ reason: "runaway" });
  await vi.waitFor(() => expect(closed).toBe(2), 5000);
});

test("any short text that repeats for ever is a loop, and numbered rows are not", () => {
  fc.assert(
    fc.property(fc.string(), fc.string({ minLength: 1, maxLength: 60, size: "max" }), (start, unit) => {
      expect(watchForLoop()(start + unit.repeat(2000))).toBeDefined();
      const rows = Array.from({ length: 600 }, (_, row) => `${row}:${unit}`);
      expect(watchForLoop()(start + rows.join("\n"))).toBeUndefined();
    }),
  );
});

test("calls share a connection, and an abort just after a reply harms nothing", async () => {
  const ports = new Set();
  const { seat } = await scripted(
    ({ body }, response) => ports.add(response.socket.remotePort) && chat.reply("Hi.", body),
  );
  const sitting = await seat("openai_local");
  for (let call = 0; call < 10; call += 1) {
    const interrupt = new AbortController();
    expect((await ask(sitting, { signal: interrupt.signal })).text).toBe("Hi.");
    if (call >= 5) interrupt.abort();
    await sleep(2);
    if (call === 4) expect(ports.size).toBeLessThan(3);
  }
});

test("with a list of origins nothing else is reached, not even loopback; and a body can be capped", async () => {
  const visits = [];
  const origin = await startScript((call) => visits.push(call) && "x".repeat(100));
  const send = egressService.open();
  const request = { url: origin, signal: new AbortController().signal };
  await expect(send({ ...request, origins: [] })).rejects.toMatchObject({ reason: "refused_origin" });
  await expect(send({ ...request, url: origin.replace("//", "//a:b@") })).rejects.toMatchObject({
    reason: "refused_origin",
  });
  expect(visits).toEqual([]);
  const { body } = await send({ ...request, origins: [origin], maxBytes: 99 });
  await expect(readText(body)).rejects.toMatchObject({ reason: "reply_too_large" });
});

test.each(["SIGKILL", "SIGINT"])(
  "five seats in hats, ended by %s in the ballot, repeat no finished call",
  async (signal) => {
    let stalling = true;
    let hungUp = 0;
    const model = await startModel(({ model: name, schema, turn }) => {
      if (!schema) return `Thought ${turn} of ${name}.`;
      return stalling && name > "c" ? (response) => response.on("close", () => hungUp++) : VOTE;
    });
    const home = tempDir();
    const args = ["judge", "The bridge holds", "--procedure", "hats", "--json", ...asFlags(model.seats(..."abcde"))];
    const { child, closed } = spawnCli(args, { home });
    child.stdin.end();
    await vi.waitFor(() => expect(model.calls).toHaveLength(35), 30_000);
    const journalled = () => expect(filesHolding(join(home, "stenographer"), VOTE.rationale)).not.toEqual([]);
    await vi.waitFor(journalled, 30_000);
    await sleep(200);
    child.kill(signal);
    expect((await closed)[0]).toBe(signal === "SIGINT" ? 130 : null);
    await vi.waitFor(() => expect(hungUp).toBe(2), 5000);

    stalling = false;
    const { code, stdout } = await runCli(args, { home });
    expect(
      model.calls
        .slice(35)
        .map(({ model: name, turn }) => `${name}${turn}`)
        .sort(),
    ).toEqual(["d6", "e6"]);
    expect([code, JSON.parse(stdout).result.agreement.for, JSON.parse(stdout).usage.calls]).toEqual([0, 5, 2]);
  },
);
