// The runtime from outside, through ./nexus rpc, each figure beside its floor.
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { bareNodeMs, fsyncMs, medianMs, report, startRpc, tempDir } from "../measure.js";

const DELAY_MS = 200;
const MOCKS = ["balanced", "skeptical", "rejecting"].map((id) => ({ member_id: id, model_id: id, profile: id }));
const prose = (lines) =>
  Array.from(
    { length: lines },
    (_, line) => `Step ${line}: the worker reads a batch and updates the count of rows.`,
  ).join("\n");

async function firstAnswer(home, operation, fields) {
  const rpc = startRpc(home);
  await rpc.call(operation, fields);
  await rpc.stop();
}

async function startAndWrite() {
  const home = tempDir();
  await firstAnswer(home, "system.health");
  report("start, system.health, exit", await medianMs(21, () => firstAnswer(home, "system.health")), "ms", {
    base: await bareNodeMs(),
    target: 3,
  });
  const rpc = startRpc(home);
  const create = (index) =>
    rpc.call("world.create", { object_type: "note", payload: { content: `${index} ${prose(12)}` } });
  report("durable write", await medianMs(1000, create), "ms", { base: await fsyncMs(), target: 3 });
  await rpc.stop();
}

async function history() {
  const home = tempDir();
  const rpc = startRpc(home);
  const search = { choice: "REJECT", limit: 20 };
  let held = 0;
  const council = () => rpc.call("council.run", { question: `Ship release ${held++}?`, members: MOCKS });
  const costsAt = async (count) => {
    while (held < count) await council();
    return {
      Council: await medianMs(31, council),
      search: await medianMs(31, () => rpc.call("world.minority.search", search)),
      restart: await medianMs(9, () => firstAnswer(home, "world.minority.search", search)),
    };
  };
  const small = await costsAt(100);
  for (const [name, ms] of Object.entries(await costsAt(10_000))) {
    report(`${name} at 10,000 Councils`, ms, "ms", { base: small[name], of: "at 100", target: 1.5 });
  }
  if (process.platform === "linux") {
    const peak = Number(/VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${rpc.pid}/status`, "utf8"))[1]) / 1024;
    report("peak memory", peak, "MB", { base: 150, of: "limit", target: 1 });
  }
  await rpc.stop();
}

async function slowModels() {
  const prompts = [];
  const server = createServer(async (request, response) => {
    if (request.method === "GET") return response.writeHead(404).end();
    const { model, messages, response_format } = await json(request);
    prompts.push({ model, text: messages.map(({ content }) => content).join("\n") });
    await sleep(DELAY_MS);
    const content = response_format ? '{"rationale":"It holds.","quotes":[],"choice":"ACCEPT"}' : prose(8);
    return response.end(`data: ${JSON.stringify({ choices: [{ delta: { content }, finish_reason: "stop" }] })}\n\n`);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const seats = [..."ABCDE"].map((id) => `openai_local:${id}@http://127.0.0.1:${server.address().port}`);
  const rpc = startRpc(tempDir());
  const judge = (index, procedure) => {
    prompts.length = 0;
    const documents = [{ name: "plan.md", text: prose(40) }];
    return rpc.call("council.ask", {
      question: `Plan ${index} is safe.`,
      kind: "proposition",
      procedure,
      seats,
      documents,
    });
  };

  report("five seats, six phases, 200 ms a call", await medianMs(3, (index) => judge(index, "hats")), "ms", {
    base: 7 * DELAY_MS,
    target: 1.1,
  });
  const sent = new Map();
  let uncached = 0;
  for (const { model, text } of prompts) {
    uncached += text.length - (text.startsWith(sent.get(model)) ? sent.get(model).length : 0);
    sent.set(model, text);
  }
  report("prompt text that no cache can spare", uncached / 1000, "KB", { base: 130, of: "limit", target: 1 });
  await judge(0, "adaptive");
  report("calls a seat when the seats agree", prompts.length / seats.length, "call", { base: 1, target: 1 });
  await rpc.stop();
  server.close();
}

await startAndWrite();
await history();
await slowModels();
