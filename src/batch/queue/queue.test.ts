import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { Queue } from "bullmq";
import { describe, expect, onTestFinished, test } from "vitest";
import { startModel } from "../../testing/model-server.ts";
import { fakeKey, filesHolding, runCli, spawnCli, tempDir, testRuntime } from "../../testing/nexus.ts";
import { lacks } from "../../testing/programs.ts";
import { ballot, jsonl, numbered, numberIn, range, readCsv, tableFiles } from "../testing/tables.ts";
import { queueAddress } from "./address.ts";
import { PREFIX, queueName } from "./messages.ts";

const SERVER =
  ["valkey-server", "redis-server"].find((name) => !spawnSync(name, ["--version"]).error) ?? "redis-server";
const SEATS = ["a", "b", "c"].map((model) => `openai_local:${model}`);
const flags = (seats) => seats.flatMap((seat) => ["-m", seat]);
const eventually = (look) => expect.poll(look, { timeout: 30_000, interval: 10 });

async function freePort() {
  const probe = createServer();
  await once(probe.listen(0, "127.0.0.1"), "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  return port;
}

async function startQueue(...settings) {
  const port = await freePort();
  const dir = tempDir();
  const server = spawn(SERVER, ["--bind", "127.0.0.1", "--port", port, "--dir", dir, "--save", "", ...settings]);
  const closed = once(server, "close");
  const stop = () => server.kill("SIGKILL") && closed;
  onTestFinished(stop);
  let log = "";
  server.stdout.on("data", (chunk) => (log += chunk));
  await eventually(() => log).toContain("Ready to accept");
  return { queue: `redis://127.0.0.1:${port}`, port, dir, stop };
}

function serveHere(input, options = {}) {
  const stop = new AbortController();
  const served = testRuntime(options).call("batch.worker", input, { signal: stop.signal });
  onTestFinished(() => {
    stop.abort();
    return served;
  });
}

test("a queue off this machine needs TLS", () => {
  for (const host of ["queue.invalid", "127.0.0.1.invalid", "localhost@queue.invalid"])
    expect(() => queueAddress(`redis://${host}:6379`, {})).toThrow("needs TLS");
  expect(queueAddress("rediss://queue.invalid/2", {})).toMatchObject({ secure: true, port: 6379, db: 2 });
  expect(queueAddress("redis://[::1]:80", {})).toMatchObject({ secure: false, host: "::1", port: 80 });
});

describe.skipIf(lacks(SERVER, "--version"))("with a real queue server", () => {
  test("every row comes out once, though a worker and then the caller are killed", async () => {
    const { queue } = await startQueue();
    const answered = [];
    let doomedIsStuck = false;
    const workers = await Promise.all(
      [true, false, false].map(async (doomed) => {
        const model = await startModel(async (call) => {
          if (doomed && model.calls.length === 3) {
            doomedIsStuck = true;
            return () => {};
          }
          await sleep(30);
          answered.push(`${call.model} ${numberIn(call)}`);
          return ballot(numberIn(call));
        });
        const serving = ["--queue", queue, "--concurrency", "1", "--lease", "2", ...flags(model.seats("a", "b", "c"))];
        const { child } = spawnCli(["worker", ...serving]);
        await once(child.stderr, "data");
        return { child, model };
      }),
    );
    const { file, out } = tableFiles(numbered(40));
    const [args, home] = [["batch", file, "--out", out, "--queue", queue, ...flags(SEATS)], tempDir()];
    const caller = spawnCli(args, { home });
    await eventually(() => doomedIsStuck).toBe(true);
    workers[0].child.kill("SIGKILL");
    await eventually(() => answered.length).toBeGreaterThan(50);
    caller.child.kill("SIGKILL");
    await caller.closed;
    expect(readCsv(out).length).toBeLessThan(40);

    expect(await runCli(args, { home })).toMatchObject({ code: 0, stderr: "" });
    const rows = readCsv(out).map(({ id, council_answer, agreement }) => [id, council_answer, agreement]);
    expect(rows).toEqual(range(40).map((n) => [n, n, "3 of 3"]));
    expect([answered.length, new Set(answered).size]).toEqual([120, 120]);
    expect(workers.every(({ model }) => model.calls.length > 0)).toBe(true);
  });

  test("neither a row's secret nor a worker's credential crosses the queue", async () => {
    const env = { NEXUS_QUEUE_PASSWORD: "queue-pass-word-1" };
    const log = ["--appendonly", "yes", "--appendfsync", "always", "--requirepass", env.NEXUS_QUEUE_PASSWORD];
    const { queue, dir } = await startQueue(...log);
    const [secret, credential] = [fakeKey(), "plainworkercredential"];
    const model = await startModel((call) => ({
      ...ballot("fine"),
      rationale: call.model === "c" ? call.headers.authorization.slice(7) : "",
    }));
    const seats = model.seats("a", "b", "c");
    const home = tempDir({
      "config.toml": seats.map((seat) => `[seats."${seat}"]\ncredential_env = "KEY"\n`).join(""),
    });
    const files = tableFiles(jsonl([{ question: `Is ${secret} a marmot?`, evidence: secret }]), "in.jsonl");
    const input = { ...files, queue, seats: SEATS };
    await expect(testRuntime().call("batch.run", input)).rejects.toThrow("refused the login");

    const { child } = spawnCli(["worker", "--queue", queue, ...flags(seats)], {
      home,
      env: { ...env, KEY: credential },
    });
    await once(child.stderr, "data");
    await testRuntime({ env }).call("batch.run", input);
    expect(readCsv(files.out)[0].council_answer).toBe("fine");
    expect(filesHolding(dir, "marmot")).toHaveLength(1);
    expect([...filesHolding(dir, secret), ...filesHolding(dir, credential), ...filesHolding(home, "marmot")]).toEqual(
      [],
    );
  });

  test("a worker answers only the seats that it was started with", async () => {
    const { queue, port } = await startQueue();
    const model = await startModel(() => ballot(1));
    serveHere({ queue, seats: model.seats("a", "b") });
    const line = new Queue(queueName("openai_local:a"), { prefix: PREFIX, connection: { host: "127.0.0.1", port } });
    onTestFinished(() => line.close());
    const { id } = await line.add("call", { seat: "openai_local:c", request: { messages: [], task: {} } });
    await eventually(async () => (await line.getJob(id)).returnvalue?.failure.reason).toBe("refused_seat");
    // The caller has no credential for this seat, and needs none.
    const seats = [...SEATS.slice(0, 2), "anthropic:any"];
    const batch = testRuntime().call("batch.run", { ...tableFiles(numbered(1)), queue, seats });
    await expect(batch).rejects.toThrow("No worker serves anthropic:any");
    expect(model.calls).toEqual([]);
  });

  test("a worker whose model server is down hands its calls to another", async () => {
    const { queue, port } = await startQueue();
    const closed = await freePort();
    serveHere({ queue, seats: SEATS.map((seat) => `${seat}@http://127.0.0.1:${closed}`) });
    const batch = testRuntime().call("batch.run", { ...tableFiles(numbered(2)), queue, seats: SEATS });
    const line = new Queue(queueName(SEATS[0]), { prefix: PREFIX, connection: { host: "127.0.0.1", port } });
    onTestFinished(() => line.close());
    await eventually(async () => (await line.getJobs(["waiting"])).some((job) => job?.attemptsMade)).toBe(true);
    serveHere({ queue, seats: (await startModel(() => ballot(1))).seats("a", "b", "c") });
    expect((await batch).agreement).toEqual({ "3 of 3": 2 });
  });

  test("a batch whose queue dies stops with the cause, and keeps its rows", async () => {
    const { queue, stop } = await startQueue();
    const model = await startModel(async (call) => {
      if (numberIn(call) === 10) await stop();
      return ballot(numberIn(call));
    });
    const { child } = spawnCli(["worker", "--queue", queue, ...flags(model.seats("a", "b", "c"))]);
    await once(child.stderr, "data");
    const { file, out } = tableFiles(numbered(60));
    const run = await runCli(["batch", file, "--out", out, "--queue", queue, "--concurrency", "1", ...flags(SEATS)]);
    expect(run).toMatchObject({
      code: 1,
      stderr: "",
      stdout: expect.stringContaining("connection to the queue broke"),
    });
    expect(readFileSync(out, "utf8").match(/3 of 3,/g)).toHaveLength(10);
    child.kill("SIGTERM");
    expect(await once(child, "close")).toEqual([0, null]);
  });
});
