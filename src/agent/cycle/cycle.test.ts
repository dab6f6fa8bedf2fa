import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { fakeKey, filesHolding, tempDir } from "../../testing/nexus.ts";
import { LAWS_BLOCK } from "../substrate/index.ts";
import { does, fileItem, hire, inTurn } from "../testing/crew.ts";

const writes = (path, content = "x") => does("write", { path, content });

test("a cycle has eight phases, every prompt opens with the laws, and an agent with no job calls nobody", async () => {
  const ada = await hire(inTurn("no idea", writes("a")));
  expect(await ada.run()).toMatchObject({ ended: "done", cycles: 0 });
  await ada.job(fileItem("a"));
  expect(await ada.run()).toMatchObject({ ended: "done", cycles: 1 });
  const phases = (await ada.rows("kind = 'phase'")).map(({ phase }) => phase);
  expect(phases).toEqual(["observe", "recall", "ground", "decide", "act", "judge", "write", "pulse"]);
  expect(ada.model.calls.map(({ prompt }) => prompt.startsWith(LAWS_BLOCK))).toEqual([true, true]);
  expect((await ada.nexus.call("stenographer.list", { action_type: "agent.decision" })).records).toHaveLength(2);
});

describe("the laws come before the action", () => {
  test("a call outside the manifest never runs, and nobody can approve it", async () => {
    const ada = await hire(inTurn(does("shell", { command: "touch ran" })), { role: "reviewer", allow: [] });
    await ada.job(fileItem("a"));
    expect(await ada.run()).toMatchObject({ ended: "awaiting_operator", cycles: 1 });
    await expect(ada.call("decide", { id: 1, decision: "approve" })).rejects.toThrow(/nobody can approve/);
    await ada.call("decide", { id: 1, decision: "reject", note: "Write the file yourself." });
    await ada.run(2);
    expect(existsSync(ada.path("ran"))).toBe(false);
    expect((await ada.acts())[0]).toBe("action=shell;result=refused_by_substrate;law=Constraint");
    expect(ada.model.calls[1].last).toContain("Write the file yourself.");
  });

  test("at high autonomy a blocked agent decides again, but a dangerous tool still waits", async () => {
    const ada = await hire(inTurn(does("teleport"), writes("a")), { allow: [], dials: { autonomy: "high" } });
    await ada.job(fileItem("a"));
    await ada.run();
    expect(await ada.acts()).toEqual([
      "action=teleport;result=refused_by_substrate;law=Reality",
      "action=write;result=denied",
    ]);
    expect(await ada.pending()).toMatchObject([{ kind: "action", subject: { action: "write" } }]);
    expect(existsSync(ada.path("a"))).toBe(false);
  });

  test("at low autonomy an action with no grounds waits, and so does closing the job", async () => {
    const ada = await hire(inTurn(does("write", { path: "a", content: "x" }, {})), { dials: { autonomy: "low" } });
    await ada.job(fileItem("a"));
    await ada.run();
    expect(existsSync(ada.path("a"))).toBe(false);
    await ada.call("decide", { id: 1, decision: "approve" });
    await ada.run();
    expect(await ada.pending()).toMatchObject([{ id: 2, kind: "close_job" }]);
    await ada.call("decide", { id: 2, decision: "approve" });
    await ada.run();
    expect(await ada.events()).toEqual(["opened", "item_passed", "closed_full"]);
    expect(ada.model.calls).toHaveLength(1);
  });

  test("an approved write does not run over a change made since", async () => {
    const ada = await hire(inTurn(writes("n", "theirs")), { allow: [], files: { n: "old" } });
    await ada.job(fileItem("a"));
    await ada.run();
    writeFileSync(ada.path("n"), "mine");
    await ada.call("decide", { id: 1, decision: "approve" });
    await ada.run();
    expect(readFileSync(ada.path("n"), "utf8")).toBe("mine");
    expect(await ada.pending()).toMatchObject([{ id: 2, detail: expect.stringContaining("-mine") }]);
  });

  test("an approval is good once, and a waiting job holds up no other", async () => {
    const append = does("edit", { path: "log", old: "end", new: "x end" });
    const ada = await hire(inTurn(append, writes("b"), writes("c"), append), {
      allow: ["write"],
      files: { log: "end" },
    });
    await ada.job(fileItem("a"));
    await ada.job(fileItem("b"));
    await ada.run();
    expect(await ada.states()).toEqual(["open", "passed"]);
    await ada.call("decide", { id: 1, decision: "approve" });
    await expect(ada.call("decide", { id: 1, decision: "approve" })).rejects.toThrow(/already approved/);
    expect((await ada.run()).ended).toBe("awaiting_operator");
    expect(readFileSync(ada.path("log"), "utf8")).toBe("x end");
  });
});

describe("guards", () => {
  test("a repeat is blocked until something changes", async () => {
    const [read, list] = [does("read", { path: "n" }), does("ls")];
    const ada = await hire(inTurn(read, read, list, list, writes("n", "new"), read, list), { files: { n: "1" } });
    await ada.job(fileItem("a"));
    await ada.run(7);
    const results = (await ada.acts()).map((summary) => summary.split("=").at(-1));
    expect(results).toEqual(["ok", "read-cap", "ok", "persistence", "ok", "ok", "ok"]);
  });

  test("an action that was denied twice is not tried a third time", async () => {
    const ada = await hire(() => writes("/home/user/hello.txt"));
    await ada.job(fileItem("hello.txt"));
    await ada.run(3);
    expect((await ada.acts()).map((summary) => summary.split("=").at(-1))).toEqual(["denied", "denied", "persistence"]);
    expect(ada.model.calls[1].last).toContain('Did you mean the path "hello.txt"?');
  });

  test("a stalled job is blocked at 12, goes to the operator at 24, and can be given up", async () => {
    let turn = 0;
    const ada = await hire(() => does("read", { path: `missing-${turn++}` }));
    await ada.job(fileItem("a"));
    expect(await ada.run()).toMatchObject({ ended: "awaiting_operator", cycles: 24 });
    expect((await ada.acts()).findIndex((summary) => summary.endsWith("no-progress"))).toBe(12);
    await ada.call("decide", { id: 1, decision: "reject" });
    await ada.run();
    expect(await ada.events()).toEqual(["opened", "item_deferred", "closed_partial"]);
  });

  test("busy work ends when patience does", async () => {
    let turn = 0;
    const ada = await hire(() => writes("junk", `${turn++}`), { dials: { patience: 3 } });
    await ada.job(fileItem("a"));
    expect(await ada.run()).toMatchObject({ ended: "awaiting_operator", cycles: 3 });
    await ada.call("decide", { id: 1, decision: "approve" });
    expect(await ada.run()).toMatchObject({ ended: "awaiting_operator", cycles: 4 });
  });
});

describe("a seat in trouble", () => {
  test("unreadable replies are asked for three times, stay in the trace, and end a bounded run", async () => {
    const ada = await hire(() => "Let me think about that.");
    await ada.job(fileItem("a"));
    await expect(ada.run()).rejects.toThrow(/3 cycles in a row failed.*parse_failure/);
    expect(ada.model.calls).toHaveLength(9);
    expect(await ada.rows("phase = 'decide' AND body ->> 'result' = 'failed'")).toHaveLength(3);
  });

  test("a usage limit defers the item, no model is called before the reset, and other work goes on", async () => {
    const ada = await hire(() => (response) => response.writeHead(429, { "retry-after": "3600" }).end());
    await ada.job(fileItem("a"));
    await ada.run(1);
    const calls = ada.model.calls.length;
    const [{ unblock_test }] = await ada.rows("SELECT unblock_test FROM plan_item");
    expect(JSON.parse(unblock_test)).toEqual({ kind: "cycle_after", cycle: 11 });
    await ada.job(fileItem("b"));
    writeFileSync(ada.path("b"), "x");
    await ada.run(1);
    expect(await ada.states()).toEqual(["deferred", "passed"]);
    expect(ada.model.calls).toHaveLength(calls);
  });

  test("no call is made that could pass the budget, until the dial is raised", async () => {
    const home = tempDir();
    const ada = await hire(() => does("noop"), { home, dials: { budget: 0.15 } });
    const settings = "max_output_tokens = 10\nprice = { input = 0, output = 10000 }";
    writeFileSync(`${home}/config.toml`, `[seats."${ada.model.seats("worker")[0]}"]\n${settings}`);
    await ada.job(fileItem("a"));
    const { ended, detail, agent } = await ada.run();
    expect({ ended, calls: ada.model.calls.length }).toEqual({ ended: "awaiting_operator", calls: 1 });
    expect(agent.spent.cost_usd).toBeCloseTo(0.1);
    expect(detail).toContain('the dial "budget"');
    await ada.call("dials", { dials: { budget: 0.35 } });
    await ada.run();
    expect(ada.model.calls).toHaveLength(3);
  });

  test("nonsense in a field that the model did not need is dropped", async () => {
    const ada = await hire(inTurn(does("read", { path: "n", offset: -20, limit: null })), { files: { n: "1" } });
    await ada.job(fileItem("a"));
    await ada.run(1);
    expect(await ada.acts()).toEqual(["action=read;result=ok"]);
  });

  test("an invented folder is answered with the file's real path", async () => {
    const ada = await hire(inTurn(does("read", { path: "/workspace/src/sum.js" })), { files: { "lib/sum.js": "1" } });
    await ada.job(fileItem("a"));
    await ada.run(2);
    expect(ada.model.calls[1].last).toContain('Did you mean the path "lib/sum.js"?');
  });

  test("a prompt fits a small window, whatever was read", async () => {
    const home = tempDir();
    const files = { a1: "word ".repeat(20_000), a2: "語".repeat(20_000) };
    const ada = await hire(inTurn(does("read", { path: "a1" }), does("read", { path: "a2" })), { home, files });
    writeFileSync(`${home}/config.toml`, `[seats."${ada.model.seats("worker")[0]}"]\ncontext_tokens = 4096`);
    await ada.job(fileItem("a"));
    await ada.run(3);
    expect(ada.model.calls[2].last).toContain("語語語");
    for (const { prompt } of ada.model.calls) expect(Buffer.byteLength(prompt) / 3).toBeLessThan(3300);
  });
});

test("no secret reaches the model or the agent's files", async () => {
  const [inFile, inJob, seatKey] = [fakeKey(), fakeKey("ghp_"), "an-odd-shaped-server-key"];
  const home = tempDir();
  const replies = inTurn(does("read", { path: "settings.txt" }), does("shell", { command: "env; cat settings.txt" }));
  const ada = await hire(replies, {
    home,
    files: { "settings.txt": `key ${inFile}` },
    runtime: { env: { KEY: seatKey } },
  });
  writeFileSync(`${home}/config.toml`, `[seats."${ada.model.seats("worker")[0]}"]\ncredential_env = "KEY"`);
  await ada.call("job", { title: `Use ${inJob}`, items: [fileItem("a")] });
  await ada.run(3);
  expect(ada.model.calls[0].headers.authorization).toContain(seatKey);
  expect(ada.model.calls[2].last).toContain("<REDACTED:");
  for (const secret of [inFile, inJob, seatKey]) {
    expect(ada.model.calls.filter(({ prompt }) => prompt.includes(secret))).toEqual([]);
    expect(filesHolding(home, secret)).toEqual([]);
  }
});
