// An agent's cycle with an instant model, early and late in its life. Usage: node bench/suites/agent.js [CYCLES]
import { writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { fsyncMs, report, tempDir } from "../measure.js";

const { openRuntime } = createRequire(import.meta.url)("../../dist/index.cjs");
const CYCLES = Number(process.argv[2] ?? 10_000);
const WINDOW = 100;
setFlagsFromString("--expose-gc");
const collectGarbage = runInNewContext("gc");

// Each item takes four cycles: a read, a listing, a write, and the check that closes it.
const grounds = {
  evidence: "The item is open.",
  memory: "none",
  success: "It shows.",
  cost: "low",
  confidence: "high",
};
const stepsFor = (itemId) => [
  { action: "read", input: { path: `notes-${itemId % 7}.md` } },
  { action: "ls", input: {} },
  { action: "write", input: { path: "summary.md", content: `The summary for item ${itemId}.\n` } },
  { action: "close-job-item", input: { itemId, why: "It is written." } },
];

let turn = 0;
let promptBytes = 0;
const server = createServer(async (request, response) => {
  if (request.method === "GET") return response.end("{}");
  const { messages } = JSON.parse(await text(request));
  const prompt = messages.map(({ content }) => content).join("\n");
  promptBytes = Buffer.byteLength(prompt);
  const step = stepsFor(Number(/next step on item (\d+)/.exec(prompt)[1]))[turn++ % 4];
  const delta = { content: JSON.stringify({ ...grounds, step, notes: "On course." }) };
  return response.end(`data: ${JSON.stringify({ choices: [{ delta, finish_reason: "stop" }] })}\n\ndata: [DONE]\n\n`);
}).listen(0, "127.0.0.1");
await new Promise((resolve) => server.once("listening", resolve));

const workspace = tempDir();
for (let index = 0; index < 7; index += 1)
  writeFileSync(join(workspace, `notes-${index}.md`), "A line of notes.\n".repeat(60));
const nexus = openRuntime({ home: tempDir(), env: {} });
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

async function hire(name, cycles) {
  const seat = `openai_local:instant@http://127.0.0.1:${server.address().port}`;
  await nexus.call("agent.create", { name, seat, workspace, allow: ["write"] });
  const completion_check = {
    hooks: [{ name: "file_exists", args: { path: "summary.md" } }, { name: "step_acknowledged" }],
  };
  const items = [1, 2, 3, 4, 5].map((part) => ({ description: `Sum up the notes, part ${part}`, completion_check }));
  for (let job = 0; job <= cycles / 20; job += 1)
    await nexus.call("agent.job", { name, title: `Notes of week ${job}`, items });
}

/** Runs an agent on, and gives the time and prompt size of its last cycles. */
async function advance(name, cycles) {
  const samples = [];
  let began;
  const onProgress = ({ name: round }) => {
    if (!round.endsWith("observe")) return;
    if (began && samples.push({ ms: performance.now() - began, kb: promptBytes / 1024 }) > WINDOW) samples.shift();
    began = performance.now();
  };
  const { agent } = await nexus.call("agent.run", { name, cycles }, { onProgress });
  const { rows } = await nexus.call("agent.query", { name, sql: "SELECT id FROM plan_item WHERE state = 'passed'" });
  if (rows.length !== agent.cycle / 4) throw new Error(`Only ${rows.length} items passed in ${agent.cycle} cycles.`);
  return samples;
}

function memory() {
  collectGarbage();
  const { heapUsed, rss } = process.memoryUsage();
  return { heap: heapUsed / 2 ** 20, rss: rss / 2 ** 20 };
}

await hire("warm-up", 2000);
await advance("warm-up", 2000);
await hire("young", 200);
await hire("old", CYCLES + WINDOW);
await advance("young", 60);
await advance("old", 100);
const early = memory();
const started = performance.now();
await advance("old", CYCLES - 100);
const meanMs = (performance.now() - started) / (CYCLES - 100);
const late = memory();

// The two take turns, so that they meet the same machine.
const [young, old] = [[], []];
for (let round = 0; round < WINDOW / 20; round += 1) {
  young.push(...(await advance("young", 20)));
  old.push(...(await advance("old", 20)));
}
const of = (samples, field) => median(samples.map((sample) => sample[field]));
const floor = { base: await fsyncMs(), of: "fsync" };
const beside = (base) => ({ base, of: "cycle 100", target: 1.25 });
report("a cycle, with its HTTP call and tool", of(young, "ms"), "ms", { ...floor, target: 30 });
report("mean of all, with reviews and snapshots", meanMs, "ms", floor);
report(`cycle ${CYCLES}: time`, of(old, "ms"), "ms", beside(of(young, "ms")));
report(`cycle ${CYCLES}: prompt`, of(old, "kb"), "KB", beside(of(young, "kb")));
report(`cycle ${CYCLES}: heap`, late.heap, "MB", beside(early.heap));
report(`cycle ${CYCLES}: resident memory`, late.rss, "MB", beside(early.rss));
await nexus.close();
server.closeAllConnections();
server.close();
