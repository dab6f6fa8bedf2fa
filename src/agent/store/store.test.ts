import { appendFileSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { expect, test } from "vitest";
import { testRuntime } from "../../testing/nexus.ts";
import { does, fileItem, hire, inTurn } from "../testing/crew.ts";

const jsonl = (home) => readFileSync(`${home}/agents/ada.trace.jsonl`, "utf8").trimEnd().split("\n").map(JSON.parse);

async function eventfulAgent() {
  const defer = does("defer-item", { itemId: 1, reason: "The export is late", condition: "It comes", sense: "file:x" });
  const ada = await hire(inTurn(does("ls"), does("teleport"), defer), { dials: { autonomy: "high" } });
  await ada.job(fileItem("a"));
  await ada.run();
  return ada;
}

test("the four audit queries return the right rows, as written", async () => {
  const { rows } = await eventfulAgent();
  expect(await rows("kind='phase' AND phase='decide' AND cycle=2")).toMatchObject([
    { output_summary: "action=teleport;blocks=1" },
  ]);
  const blocks = "kind='substrate' AND outcome IN ('block','escalate') AND at_ms > ?";
  expect(await rows(blocks, Date.now() - 3_600_000)).toMatchObject([{ cycle: 2, outcome: "block" }]);
  expect(await rows(blocks, Date.now() + 1)).toEqual([]);
  const [deferred, ...others] = await rows("kind='job' AND event='item_deferred'");
  expect(others).toEqual([]);
  const reason = await rows("SELECT defer_reason FROM plan_item WHERE id = ?", JSON.parse(deferred.body).item_id);
  expect(reason).toEqual([{ defer_reason: "The export is late" }]);
  expect(await rows("kind='phase' AND phase='act' AND cycle=1")).toMatchObject([
    { output_summary: "action=ls;result=ok" },
  ]);
});

test("a query cannot write", async () => {
  const ada = await eventfulAgent();
  const before = await ada.rows("1");
  for (const sql of [
    "DELETE FROM trace",
    "WITH x AS (SELECT 1) DELETE FROM trace",
    "SELECT 1); DELETE FROM trace; --",
    "PRAGMA query_only = OFF",
  ]) {
    await ada.rows(sql).catch((error) => expect(error.code).toBe("invalid_request"));
  }
  expect(await ada.rows("1")).toEqual(before);
});

test("SQLite, the JSONL file and a live reader agree, and a torn line is mended", async () => {
  const ada = await eventfulAgent();
  const { last_id } = await ada.call("trace");
  const waiting = ada.call("trace", { after_id: last_id, wait_ms: 30_000 });
  appendFileSync(`${ada.home}/agents/ada.trace.jsonl`, '{"id":999,"cyc');
  await testRuntime({ home: ada.home }).call("agent.lifecycle", { name: "ada", action: "pause" });
  expect((await waiting).entries).toMatchObject([{ id: last_id + 1, detail: "pause" }]);
  await ada.call("lifecycle", { action: "resume" });

  const paged = [];
  for (let page = { last_id: 0, entries: [{}] }; page.entries.length > 0; paged.push(...page.entries)) {
    page = await ada.call("trace", { after_id: page.last_id, limit: 7 });
  }
  expect(paged).toEqual(jsonl(ada.home));
  const { entries } = await ada.call("trace", { after_cycle: 1, before_cycle: 3 });
  expect(entries).toEqual(paged.filter(({ cycle }) => cycle === 2));
});

test("a lost file comes back from its snapshot, paused, with its whole trace", async () => {
  const ada = await eventfulAgent();
  await ada.nexus.close();
  const before = jsonl(ada.home);
  expect(readdirSync(`${ada.home}/agents/ada.snapshots`)).toEqual(["entity-cycle-3.sqlite"]);
  rmSync(`${ada.home}/agents/ada.sqlite`);
  expect(await ada.rows("SELECT journal_mode FROM pragma_journal_mode")).toEqual([{ journal_mode: "wal" }]);
  const status = await ada.call("status");
  expect(status).toMatchObject({ agent: { status: "paused", cycle: 3 }, jobs: [{ status: "closed_partial" }] });
  expect((await ada.call("trace")).entries).toEqual([...before, expect.objectContaining({ action: "restart_marker" })]);
  for (const file of ["ada.sqlite", "ada.trace.jsonl"])
    expect(statSync(`${ada.home}/agents/${file}`).mode & 0o077).toBe(0);
});

test("one run at a time; a resident agent is still wanted after its run is cut off, until it is stopped", async () => {
  const ada = await hire(inTurn());
  const restart = new AbortController();
  const running = ada.call("run", { resident: true }, { signal: restart.signal });
  await expect.poll(async () => (await ada.call("status")).agent.status).toBe("paused_no_jobs");
  await expect(ada.run()).rejects.toMatchObject({ code: "agent_running" });
  restart.abort();
  expect(await running).toMatchObject({ ended: "signal", agent: { live: false, resident: true } });
  expect((await ada.call("lifecycle", { action: "stop" })).agent.resident).toBe(false);
});

test.each([
  [{ name: "ADA" }, /already/],
  [{ name: "../x" }, /name must be/],
  [{ seat: "offline" }, /needs a model/],
  [{ workspace: "no-such-folder" }, /not a folder/],
  [{ allow: ["shel"] }, /no tool "shel"/],
  [{ dials: { mood: 1 } }, /no field mood/],
])("creation refuses %j", async (fields, message) => {
  const ada = await hire(inTurn());
  await expect(ada.call("create", { name: "bo", seat: "mock", workspace: ada.workspace, ...fields })).rejects.toThrow(
    message,
  );
  expect((await ada.nexus.call("agent.list", {})).agents.map(({ name }) => name)).toEqual(["ada"]);
});
