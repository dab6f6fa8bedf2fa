// What the Bridge adds to a call, and what 200 watchers of a trace cost an agent whose model answers at once.
import { fork } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer, request } from "node:http";
import { connect } from "node:net";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { isMainThread, parentPort, Worker, workerData } from "node:worker_threads";
import { cleanEnv, medianMs, report, startRpc, tempDir } from "../measure.js";

const WATCHERS = 200;
const ROUNDS = 5;
const WINDOW_MS = 1500;
const TOKEN = "a-token-for-the-benchmark";
const PROBE = `data:text/javascript,process.on("message", (collect) => {
  if (collect) gc();
  process.send({ ...process.memoryUsage(), ...process.cpuUsage() });
})`;

function watch(port, query = "") {
  const socket = connect(port, "127.0.0.1");
  const head = `Host: localhost\r\nAuthorization: Bearer ${TOKEN}`;
  socket.write(`GET /api/agents/ada/trace/stream${query} HTTP/1.1\r\n${head}\r\n\r\n`);
  return socket;
}

/** In a thread of their own, or they would hold up the model. Asked, it gives the id that the slowest has reached. */
function readTraces(port) {
  const latest = Array.from({ length: WATCHERS - 1 }, (_, index) => {
    watch(port).on("data", (chunk) => {
      const at = chunk.lastIndexOf("\nid: ");
      if (at !== -1)
        latest[index] = Math.max(latest[index], Number.parseInt(chunk.toString("latin1", at + 5), 10) || 0);
    });
    return 0;
  });
  parentPort.on("message", () => parentPort.postMessage(Math.min(...latest)));
}

async function listening(handler) {
  const server = createServer(handler).listen(0, "127.0.0.1");
  await once(server, "listening");
  return server.unref().address().port;
}

async function call(port, path, body) {
  const headers = { authorization: `Bearer ${TOKEN}`, "content-type": "application/json" };
  const sent = request({ host: "127.0.0.1", port, path, headers, method: body ? "POST" : "GET" });
  const answer = await json((await once(sent.end(JSON.stringify(body)), "response"))[0]);
  if (answer.error) throw new Error(answer.error.message);
  return answer;
}

/** A read, a write, and the step that closes the item, for ever. */
function instantModel() {
  const grounds = { evidence: "It is open.", memory: "none", success: "It shows.", cost: "low", confidence: "high" };
  let turn = 0;
  return listening(async (incoming, response) => {
    if (incoming.method === "GET") return response.end("{}");
    const itemId = Number(/next step on item (\d+)/.exec(JSON.stringify(await json(incoming)))[1]);
    const step = [
      { action: "read", input: { path: "notes.md" } },
      { action: "write", input: { path: "summary.md", content: `The summary for item ${itemId}.\n` } },
      { action: "close-job-item", input: { itemId, why: "It is written." } },
    ][turn++ % 3];
    const choices = [{ delta: { content: JSON.stringify({ ...grounds, step }) }, finish_reason: "stop" }];
    return response.end(`data: ${JSON.stringify({ choices })}\n\ndata: [DONE]\n\n`);
  });
}

async function compareWithRpc(port) {
  const rpc = startRpc(tempDir());
  const ask = (index) => ({
    question: `Is ${index} even?`,
    seats: ["mock:balanced", "mock:skeptical", "mock:balanced"],
  });
  await medianMs(200, (index) =>
    Promise.all([rpc.call("council.ask", ask(-index)), call(port, "/api/councils", ask(-index))]),
  );
  const base = await medianMs(300, (index) => rpc.call("council.ask", ask(index + 1)));
  const overHttp = await medianMs(300, (index) => call(port, "/api/councils", ask(index + 1)));
  report("mock Council over HTTP", overHttp, "ms", { base, of: "JSONL" });
  await rpc.stop();
}

async function watchAnAgent(port, server) {
  const workspace = tempDir();
  writeFileSync(join(workspace, "notes.md"), "A line of notes.\n".repeat(60));
  const seat = `openai_local:instant@http://127.0.0.1:${await instantModel()}`;
  await call(port, "/api/agents", { name: "ada", seat, workspace, allow: ["write"] });
  const completion_check = { hooks: [{ name: "step_acknowledged" }] };
  const items = [1, 2, 3, 4, 5].map((part) => ({ description: `Sum up the notes, part ${part}`, completion_check }));
  async function usage(collect) {
    server.send(collect);
    return (await once(server, "message"))[0];
  }
  const state = async () => (await call(port, "/api/agents")).agents[0];

  /** The mean over a window: watchers are served in bursts, which a median would miss. */
  async function timeCycles() {
    await call(port, "/api/agents/ada/actions/pause", {});
    for (let open = (await state()).open_jobs; open < 200; open += 1)
      await call(port, "/api/agents/ada/jobs", { title: "Notes", items });
    await call(port, "/api/agents/ada/actions/resume", {});
    await sleep(500);
    const [before, used, started] = [await state(), await usage(false), performance.now()];
    await sleep(WINDOW_MS);
    const [after, { user, system }] = [await state(), await usage(false)];
    if (after.status !== "running") throw new Error(`The agent is ${after.status}. ${after.detail}`);
    const cycles = after.cycle - before.cycle;
    return {
      ms: (performance.now() - started) / cycles,
      cpuMs: (user + system - used.user - used.system) / 1000 / cycles,
    };
  }
  async function memoryMb() {
    // Buffers are given back only some time after the collection that frees them.
    await usage(true);
    await sleep(100);
    const { heapUsed, external } = await usage(true);
    return (heapUsed + external) / 2 ** 20;
  }
  async function whileWatched(measure) {
    const stalled = watch(port, "?after_id=0").pause();
    const readers = new Worker(new URL(import.meta.url), { workerData: port });
    await sleep(500);
    const measured = await measure();
    const { last_trace_id } = await state();
    await sleep(1200);
    readers.postMessage("slowest");
    if ((await once(readers, "message"))[0] < last_trace_id) throw new Error("A watcher fell behind.");
    stalled.destroy();
    await readers.terminate();
    return measured;
  }

  await timeCycles();
  const [alone, watched] = [[], []];
  for (let round = 0; round < ROUNDS; round += 1) {
    alone.push(await timeCycles());
    watched.push(await whileWatched(timeCycles));
  }
  const median = (windows, field) => windows.map((each) => each[field]).sort((a, b) => a - b)[ROUNDS >> 1];
  const name = `cycle with ${WATCHERS} watchers, one stalled`;
  report(name, median(watched, "ms"), "ms", { base: median(alone, "ms"), of: "unwatched", target: 1.2 });
  report("the server's CPU time in that cycle", median(watched, "cpuMs"), "ms", {
    base: median(alone, "cpuMs"),
    of: "unwatched",
  });

  await whileWatched(async () => {
    await timeCycles();
    const [base, from] = [await memoryMb(), await state()];
    for (let round = 0; round < ROUNDS; round += 1) await timeCycles();
    const entries = (await state()).last_trace_id - from.last_trace_id;
    report(`memory after ${entries} more trace entries`, await memoryMb(), "MB", { base, of: "before", target: 1.1 });
  });
}

if (isMainThread) {
  const server = fork(new URL("../../dist/nexus.cjs", import.meta.url), ["serve", "--port", "0"], {
    env: { ...cleanEnv(tempDir()), NEXUS_BRIDGE_TOKEN: TOKEN },
    execArgv: ["--expose-gc", "--import", PROBE],
    stdio: ["ignore", "pipe", "inherit", "ipc"],
  });
  try {
    const port = Number(/:(\d+)\//.exec(await once(server.stdout, "data"))[1]);
    await compareWithRpc(port);
    await watchAnAgent(port, server);
  } finally {
    server.disconnect();
    server.kill();
    await once(server, "exit");
  }
} else readTraces(workerData);
