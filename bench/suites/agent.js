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

/** Runs a new agent for `cycles`, and gives the figures of its last hundred. */
async function life(name, seat, cycles) {
  await nexus.call("agent.create", { name, seat, workspace, allow: ["write"], dials: { patience: 1e6 } });
  const hooks = [{ name: "file_exists", args: { path: "summary.md" } }, { name: "step_acknowledged" }];
  const items = Array.from({ length: 5 }, (_, index) => ({
    description: `Sum up the notes, part ${index}`,
    completion_check: { hooks },
  }));
  for (let job = 0; job <= cycles / 20; job += 1)
    await nexus.call("agent.job", { name, title: `Notes of week ${job}`, items });

  const samples = [];
  let began = performance.now();
  const onProgress = ({ name: round }) => {
    if (!round.endsWith("observe")) return;
    if (samples.push({ ms: performance.now() - began, promptBytes }) > WINDOW) samples.shift();
    began = performance.now();
  };
  turn = 0;
  await nexus.call("agent.run", { name, cycles }, { onProgress });
  const { rows } = await nexus.call("agent.query", {
    name,
    sql: "SELECT count(*) AS passed FROM plan_item WHERE state = 'passed'",
  });
  if (rows[0].passed !== Math.floor(cycles / 4))
    throw new Error(`Only ${rows[0].passed} items passed in ${cycles} cycles.`);
  collectGarbage();
  const { heapUsed, rss } = process.memoryUsage();
  const of = (field) => median(samples.map((sample) => sample[field]));
  return { ms: of("ms"), kb: of("promptBytes") / 1024, heap: heapUsed / 2 ** 20, rss: rss / 2 ** 20 };
}

const seat = `openai_local:instant@http://127.0.0.1:${server.address().port}`;
await life("warm-up", seat, 1000);
const young = await life("young", seat, 150);
const old = await life("old", seat, CYCLES);
report("a cycle, with its HTTP call and tool", young.ms, "ms", { base: await fsyncMs(), of: "fsync", target: 30 });
const beside = (field) => ({ base: young[field], of: "cycle 100", target: 1.25 });
report(`cycle ${CYCLES}: time`, old.ms, "ms", beside("ms"));
report(`cycle ${CYCLES}: prompt`, old.kb, "KB", beside("kb"));
report(`cycle ${CYCLES}: heap`, old.heap, "MB", beside("heap"));
report(`cycle ${CYCLES}: resident memory`, old.rss, "MB", beside("rss"));
await nexus.close();
server.closeAllConnections();
server.close();
