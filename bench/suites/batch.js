// Batches against a fake model. BATCH_ROWS=100000 runs the memory check at full size.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { cleanEnv, NEXUS, report, tempDir } from "../measure.js";

const DELAY_MS = 200;
const MEMORY_ROWS = Number(process.env.BATCH_ROWS ?? 10_000);
const REPLY = [
  { choices: [{ delta: { content: JSON.stringify({ rationale: "It is so.", quotes: [], choice: "A" }) } }] },
  { choices: [{ delta: {}, finish_reason: "stop" }], usage: { prompt_tokens: 100, completion_tokens: 10 } },
].map((chunk) => `data: ${JSON.stringify(chunk)}\n\n`);

async function listen(server) {
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return server.address().port;
}

/** The `-m` flags of three seats that each answer after `delayMs`. */
async function fakeSeats(delayMs) {
  const port = await listen(
    createServer((request, response) => {
      request.resume();
      setTimeout(() => response.end(`${REPLY.join("")}data: [DONE]\n\n`), delayMs);
    }),
  );
  return ["a", "b", "c"].flatMap((model) => ["-m", `openai_local:${model}@http://127.0.0.1:${port}`]);
}

/** Times the whole command, start-up included. */
async function batch(rows, flags, home = tempDir()) {
  const [file, out, peak, hook] = ["in.csv", "out.csv", "peak", "peak.cjs"].map((name) => join(home, name));
  const lines = Array.from({ length: rows }, (_, n) => `${n},Is order ${n} likely to arrive late?,yes|no\n`);
  writeFileSync(file, `id,question,options\n${lines.join("")}`);
  const note = `require("fs").writeFileSync(${JSON.stringify(peak)}, String(process.resourceUsage().maxRSS))`;
  writeFileSync(hook, `process.on("exit", () => ${note})`);
  const env = { ...cleanEnv(home), NODE_OPTIONS: `--require ${hook}` };
  const started = performance.now();
  const child = spawn(NEXUS, ["batch", file, "--out", out, ...flags], { env, stdio: ["ignore", "ignore", "inherit"] });
  const [code] = await once(child, "close");
  const seconds = (performance.now() - started) / 1000;
  if (code !== 0 || readFileSync(out, "utf8").split("3 of 3").length !== rows + 1) throw new Error("Rows are missing.");
  return { seconds, megabytes: Number(readFileSync(peak, "utf8")) / 1024, home };
}

async function rate() {
  const rows = 2560;
  const { seconds } = await batch(rows, [...(await fakeSeats(DELAY_MS)), "--concurrency", "64"]);
  const ideal = (3 * rows * DELAY_MS) / 1000 / 64;
  report(`${rows} rows, 200 ms a call, 64 in flight`, seconds, "s", { base: ideal, of: "ideal", target: 1.11 });
}

async function memory() {
  const flags = [...(await fakeSeats(0)), "--concurrency", "64"];
  const { seconds, megabytes, home } = await batch(MEMORY_ROWS, flags);
  report(`${MEMORY_ROWS} rows: peak memory`, megabytes, "MB", { base: 300, of: "limit", target: 1 });
  report("a row of three instant calls", (1000 * seconds) / MEMORY_ROWS, "ms");
  report(
    "a row that was answered before",
    (1000 * (await batch(MEMORY_ROWS, flags, home)).seconds) / MEMORY_ROWS,
    "ms",
  );
}

async function scaleOut() {
  const program = ["valkey-server", "redis-server"].find((name) => !spawnSync(name, ["--version"]).error);
  if (!program) return console.log("Install valkey-server or redis-server to measure workers.");
  const probe = createServer();
  const port = await listen(probe);
  await once(probe.close(), "close");
  const server = spawn(program, ["--bind", "127.0.0.1", "--port", port, "--save", ""], { cwd: tempDir() });
  const children = [server];
  try {
    await new Promise((ready) => server.stdout.on("data", (log) => log.includes("Ready to accept") && ready()));
    const flags = ["--queue", `redis://127.0.0.1:${port}`, ...(await fakeSeats(DELAY_MS))];
    const addWorker = () => {
      children.push(spawn(NEXUS, ["worker", ...flags, "--concurrency", "1"], { env: cleanEnv(tempDir()) }));
      return once(children.at(-1).stderr, "data");
    };
    // Three times the rows, so that start-up weighs the same on both.
    const rows = 15;
    await addWorker();
    const one = (await batch(rows, flags)).seconds / rows;
    await Promise.all([addWorker(), addWorker()]);
    const three = (await batch(3 * rows, flags)).seconds / (3 * rows);
    report("a row with three workers", 1000 * three, "ms", { base: 1000 * one, of: "one worker", target: 0.37 });
  } finally {
    for (const child of children) child.kill("SIGKILL");
  }
}

await rate();
await memory();
await scaleOut();
