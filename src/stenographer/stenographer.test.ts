import { join } from "node:path";
import { expect, test } from "vitest";
import { Database } from "../store/database.ts";
import { mocks, runCli, startRpc, tempDir, testRuntime } from "../testing/nexus.ts";

const chat = (nexus) => nexus.call("actor.chat", { member: mocks("balanced")[0], message: "hello" });
const ledgerFile = (nexus) => new Database(join(nexus.roots.stenographer, "ledger.sqlite"), { schema: "" });

test("a ledger that cannot be written changes no result, and its losses are counted", async () => {
  const nexus = testRuntime();
  await chat(nexus);
  await nexus.call("stenographer.status", {});
  const db = ledgerFile(nexus);
  db.exec("CREATE TRIGGER full BEFORE INSERT ON entries BEGIN SELECT RAISE(FAIL, 'disk is full'); END");
  db.close();
  expect((await chat(nexus)).status).toBe("ok");
  expect(await nexus.call("stenographer.status", {})).toMatchObject({
    record_count: 1,
    gap_count: 1,
    complete_since_process_start: false,
  });
});

test("a ledger that another process holds delays no result, and catches up later", async () => {
  const nexus = testRuntime();
  await nexus.call("stenographer.status", {});
  const db = ledgerFile(nexus);
  db.exec("BEGIN IMMEDIATE");
  for (let turn = 0; turn < 3; turn += 1) {
    await chat(nexus);
    await new Promise(setImmediate);
  }
  db.exec("COMMIT");
  db.close();
  expect(await nexus.call("stenographer.status", {})).toMatchObject({ record_count: 3, gap_count: 0 });
});

test("records are written before the next request is read, so a SIGKILL loses none", async () => {
  const home = tempDir();
  const { send, child, closed } = startRpc({ home });
  await send({ operation: "council.run", question: "Ship?", members: mocks("a", "b", "c") });
  await send({ operation: "world.geometry" });
  child.kill("SIGKILL");
  await closed;
  expect(JSON.parse((await runCli(["stenographer", "verify"], { home })).stdout).record_count).toBe(21);
});

test.each([
  ["UPDATE entries SET body = replace(body, 'mock', 'rock') WHERE seq = 2", "stenographer_store_corrupt"],
  ["DELETE FROM entries WHERE seq = 2", "stenographer_lineage_corrupt"],
  ["DELETE FROM entries WHERE seq = 3", "stenographer_lineage_corrupt"],
])("verify notices %s", async (damage, code) => {
  const nexus = testRuntime();
  for (let turn = 0; turn < 3; turn += 1) await chat(nexus);
  await nexus.call("stenographer.verify", {});
  const db = ledgerFile(nexus);
  db.exec(damage);
  db.close();
  await expect(nexus.call("stenographer.verify", {})).rejects.toMatchObject({ code });
});
