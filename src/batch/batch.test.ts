import { readFileSync, writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { expect, test } from "vitest";
import { sse, startModel } from "../testing/model-server.ts";
import { fakeKey, filesHolding, runCli, spawnCli, tempDir, testRuntime } from "../testing/nexus.ts";
import { inOrder } from "./pacing.ts";
import { ballot, jsonl, numbered, numberIn, range, readCsv, tableFiles } from "./testing/tables.ts";

const echo = (call) => ballot(numberIn(call));
const refuse = (status) => (response) => response.writeHead(status).end();
const priced = (seats, prices) =>
  tempDir({
    "config.toml": seats
      .map((seat, at) => `[seats."${seat}"]\nmax_output_tokens = 10\nprice = { input = 0, output = ${prices[at]} }\n`)
      .join(""),
  });

test("rows come out in order with their columns, dissent and a receipt, within the concurrency", async () => {
  let [inFlight, most] = [0, 0];
  const model = await startModel(async (call) => {
    most = Math.max(most, ++inFlight);
    await sleep(numberIn(call) === 0 ? 80 : 5);
    inFlight -= 1;
    return call.model === "c" && numberIn(call) === 1 ? ballot("seven") : echo(call);
  });
  const nexus = testRuntime();
  const files = tableFiles(numbered(12));
  const result = await nexus.call("batch.run", { ...files, seats: model.seats("a", "b", "c"), concurrency: 5 });
  const rows = readCsv(files.out);
  expect(rows.map((row) => row.council_answer)).toEqual(range(12));
  expect(rows[1]).toMatchObject({ id: "1", question: "Say 1", agreement: "2 of 3", dissent: "c: seven", error: "" });
  expect(result).toMatchObject({ asked: 12, agreement: { "3 of 3": 11, "2 of 3": 1 }, usage: { calls: 36 } });
  expect(most).toBe(5);
  expect((await nexus.call("receipt.verify", { receipt_ref: rows[1].receipt })).status).toBe("verified");
});

test("only new and edited rows are paid for, unless the label changes", async () => {
  const model = await startModel(echo);
  const nexus = testRuntime();
  const input = { ...tableFiles(`${numbered(3)}3,Say 2\n`), seats: model.seats("a", "b", "c") };
  expect(await nexus.call("batch.run", input)).toMatchObject({ asked: 3, reused: 1 });
  const first = readCsv(input.out);
  writeFileSync(input.file, "id,question\n9,Say 9\n0,Say 0\n");
  expect(await nexus.call("batch.run", input)).toMatchObject({ asked: 1, reused: 1, usage: { calls: 3 } });
  expect(readCsv(input.out)[1]).toEqual(first[0]);
  expect(await nexus.call("batch.run", { ...input, label: "again" })).toMatchObject({ asked: 2 });
  const elsewhere = (await startModel(echo)).seats("a", "b", "c");
  expect(await nexus.call("batch.run", { ...input, seats: elsewhere })).toMatchObject({ asked: 2 });
});

test("after kill -9, no reply that had arrived is asked for again", async () => {
  let open = false;
  const stuck = (call) => numberIn(call) >= 20 || (numberIn(call) === 7 && call.model === "c");
  const model = await startModel((call) => (open || !stuck(call) ? echo(call) : () => {}));
  const { file, out } = tableFiles(numbered(30));
  const args = ["batch", file, "--out", out, ...model.seats("a", "b", "c").flatMap((seat) => ["-m", seat])];
  const home = tempDir();
  const { child, closed } = spawnCli(args, { home });
  await expect.poll(() => model.calls.filter(stuck).length, { timeout: 20_000 }).toBe(8);
  child.kill("SIGKILL");
  await closed;
  expect(readCsv(out).map((row) => row.id)).toEqual(range(7));
  open = true;
  model.calls.length = 0;
  expect((await runCli(args, { home })).code).toBe(0);
  expect([model.calls.length, model.calls.every(stuck)]).toEqual([31, true]);
  expect(readCsv(out).map((row) => row.council_answer)).toEqual(range(30));
});

test("a seat that was down is the only one asked by the next run", async () => {
  let down = true;
  const model = await startModel((call) => (down && call.model === "c" ? refuse(500) : echo(call)));
  const nexus = testRuntime();
  const input = { ...tableFiles(numbered(4)), seats: model.seats("a", "b", "c") };
  expect((await nexus.call("batch.run", input)).warnings.join()).toContain("4 rows");
  expect(readCsv(input.out)[0]).toMatchObject({ agreement: "2 of 3", dissent: "c: (absent, server_error)" });
  down = false;
  expect(await nexus.call("batch.run", input)).toMatchObject({ agreement: { "3 of 3": 4 }, usage: { calls: 4 } });
});

test("a seat that could not vote is asked again only once its settings change", async () => {
  const cut = (response) => response.end(sse({ choices: [{ delta: { content: "{" }, finish_reason: "length" }] }));
  const model = await startModel((call) => (call.model === "c" && !call.body.max_tokens ? cut : echo(call)));
  const [home, seats] = [tempDir(), model.seats("a", "b", "c")];
  const input = { ...tableFiles(numbered(1)), seats };
  const run = () => testRuntime({ home }).call("batch.run", input);
  expect((await run()).agreement).toEqual({ "2 of 3": 1 });
  expect((await run()).usage.calls).toBe(0);
  writeFileSync(`${home}/config.toml`, `[seats."${seats[2]}"]\nmax_output_tokens = 9000`);
  expect(await run()).toMatchObject({ agreement: { "3 of 3": 1 }, usage: { calls: 1 } });
});

test("a batch whose seats are out of service stops early, and still writes every row", async () => {
  const model = await startModel(() => refuse(401));
  const files = tableFiles(numbered(200));
  const result = await testRuntime().call("batch.run", { ...files, seats: model.seats("a", "b", "c") });
  expect(result.stopped).toContain("HTTP 401");
  expect(model.calls.length).toBeLessThan(60);
  expect(readCsv(files.out).filter((row) => row.error)).toHaveLength(200);
});

test("the cost limit is never passed, and a higher one goes on from there", async () => {
  const model = await startModel(echo);
  const seats = model.seats("a", "b", "c");
  const nexus = testRuntime({ home: priced(seats, [1000, 1000, 1000]) });
  const input = { ...tableFiles(numbered(10)), seats };
  const first = await nexus.call("batch.run", { ...input, max_cost: 0.105 });
  expect(first).toMatchObject({ failed: 0, stopped: expect.stringContaining("cost limit"), usage: { calls: 10 } });
  expect(first.asked + first.not_asked).toBe(10);
  expect(await nexus.call("batch.run", { ...input, max_cost: 1 })).toMatchObject({ stopped: null });
  expect(model.calls).toHaveLength(30);
});

test("stopping when decided asks the dearest seat only to break a tie", async () => {
  const model = await startModel((call) => (call.model === "b" && numberIn(call) === 1 ? ballot("x") : echo(call)));
  const seats = model.seats("dear", "a", "b");
  const input = { ...tableFiles(numbered(2)), seats, stop_when_decided: true };
  await testRuntime({ home: priced(seats, [9, 1, 2]) }).call("batch.run", input);
  expect(model.calls.filter((call) => call.model === "dear").map(numberIn)).toEqual([1]);
  expect(readCsv(input.out).map((row) => row.dissent)).toEqual(["dear: (not asked)", "b: x"]);
});

test("a template and fixed options serve any table, and JSON values come through unchanged", async () => {
  const model = await startModel(() => ballot("B"));
  const line = '{"n":12345678901234567890,"Log Line":"costs $& {{n}}","error":{"x":1.0}}';
  const files = tableFiles(`${line}\n`, "in.jsonl", "out.jsonl");
  const asked = { template: "Is {{ log line }} bad?", options: ["no", "yes"], seats: model.seats("a", "b", "c") };
  await testRuntime().call("batch.run", { ...files, ...asked });
  expect(model.calls[0].prompt).toContain("Is costs $& {{n}} bad?");
  expect(readFileSync(files.out, "utf8")).toContain(
    `${line.replace("error", "input_error").slice(0, -1)},"council_answer":"yes"`,
  );
});

test("no cell becomes a formula, and numbers stay numbers", async () => {
  const answers = ['=HYPERLINK("x")', "+A1", "-2+3", "@SUM(A1)", "-1.5", "a;=1"];
  const model = await startModel((call) => ballot(answers[numberIn(call)]));
  const files = tableFiles(numbered(6).replace("0,", "\t=1+1,"));
  await testRuntime().call("batch.run", { ...files, seats: model.seats("a", "b", "c") });
  const rows = readCsv(files.out);
  expect(rows.map((row) => row.council_answer)).toEqual([...answers.slice(0, 4).map((a) => `'${a}`), "-1.5", "a;=1"]);
  expect(rows[0].id).toBe("'\t=1+1");
  expect(readFileSync(files.out, "utf8")).toContain('"a;=1"');
});

test("a secret in a row reaches no model and no store", async () => {
  const model = await startModel(() => ballot("A"));
  const [home, key] = [tempDir(), fakeKey()];
  const files = tableFiles(jsonl([{ question: `Is ${key} ok?`, options: [key, "no"], evidence: key }]), "in.jsonl");
  const nexus = testRuntime({ home });
  const { warnings } = await nexus.call("batch.run", { ...files, seats: model.seats("a", "b", "c") });
  await nexus.close();
  expect(warnings[0]).toMatch(/^Line 1: Redacted/);
  expect([model.calls.length, JSON.stringify(model.calls).includes(key), filesHolding(home, key)]).toEqual([
    3,
    false,
    [],
  ]);
});

test("the output never replaces the input or an unrelated file", async () => {
  const nexus = testRuntime();
  const { file, out } = tableFiles(numbered(1));
  writeFileSync(out, "precious");
  await expect(nexus.call("batch.run", { file, out })).rejects.toThrow("holds no batch's results");
  await expect(nexus.call("batch.run", { file, out: file })).rejects.toThrow("is the input file");
  expect([readFileSync(file, "utf8"), readFileSync(out, "utf8")]).toEqual([numbered(1), "precious"]);
});

test("results are taken in order however the work finishes", async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(fc.nat(20), { size: "large" }), fc.integer({ min: 1, max: 4 }), async (delays, width) => {
      const taken = [];
      const work = async ([index, ticks]) => {
        for (let tick = 0; tick < ticks; tick += 1) await null;
        return index;
      };
      await inOrder(delays.entries(), width, work, (index) => taken.push(index));
      expect(taken).toEqual([...delays.keys()]);
    }),
    { seed: 6, numRuns: 40 },
  );
});
