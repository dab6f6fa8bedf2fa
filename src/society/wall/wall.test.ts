import { expect, onTestFinished, test, vi } from "vitest";
import { startModel } from "../../testing/model-server.ts";
import { fakeKey, filesHolding, runCli, tempDir, testRuntime } from "../../testing/nexus.ts";
import { damage, read } from "../../world/testing/worlds.ts";
import { World } from "../../world/world.ts";

const post = async (nexus, text, author_id = "ann") =>
  (await nexus.call("wall.post", { author_id, text })).post.object_id;
const texts = ({ posts }) => posts.map(({ text }) => text);

test("a time window counts and orders posts rightly after the clock was set back", async () => {
  const nexus = testRuntime();
  vi.useFakeTimers({ toFake: ["Date"] });
  onTestFinished(() => vi.useRealTimers());
  for (const [hour, author] of [
    [1, "ann"],
    [9, "ann"],
    [2, "ann"],
    [8, "bob"],
    [8, "ann"],
  ]) {
    vi.setSystemTime(Date.UTC(2030, 0, 1, hour));
    await post(nexus, `${author} at ${hour}`, author);
  }
  const recent = await nexus.call("wall.list", { since_seconds: 3600, order: "oldest", limit: 2 });
  expect([texts(recent), recent.matched_posts]).toEqual([["ann at 9", "bob at 8"], 3]);
  expect(texts(await nexus.call("wall.list", { since_seconds: 3600, author_id: "ann" }))).toEqual([
    "ann at 8",
    "ann at 9",
  ]);
  expect(await nexus.call("wall.list", { since_seconds: 60, author_id: "cyd" })).toMatchObject({
    posts: [],
    matched_posts: 0,
  });
});

test("a model's post is its first line, without secrets, and the Stenographer has the whole reply", async () => {
  const model = await startModel(() => `\n  Use ${fakeKey()}\nand more`);
  const nexus = testRuntime();
  const posted = await nexus.call("wall.ai_post", { seat: model.seats("ann")[0], prompt: `Hide ${fakeKey()}` });
  expect(posted.post.payload.text).toBe("Use <REDACTED:OPENAI_STYLE_TOKEN:1>");
  expect(posted.secret_scrub).toEqual({ prompt_changed: true, output_changed: true });
  const { records } = await nexus.call("stenographer.list", { action_type: "wall.ai_post" });
  expect(records[0].payload.action.output.text).toContain("and more");
  expect(model.calls[0].prompt).not.toContain(fakeKey());
  expect(filesHolding(nexus.roots.home, fakeKey())).toEqual([]);
});

test.each(["a\u2028b", "a\u0085b", "a\vb", "é".repeat(513)])("%j is no post", async (text) => {
  await expect(post(testRuntime({ inMemory: true }), text)).rejects.toMatchObject({ code: "wall_post_invalid" });
});

test("a damaged post is named, and the rest of the Wall still works", async () => {
  const nexus = testRuntime();
  const broken = await post(nexus, "one");
  damage(nexus.roots.world, broken);
  await post(nexus, "two");
  const list = await nexus.call("wall.list", {});
  expect([texts(list), list.warnings]).toEqual([["two"], [expect.stringContaining(broken)]]);
});

test("the command hides a post by its short ref, and prints no control characters", async () => {
  const home = tempDir();
  const nexus = testRuntime({ home });
  const regret = await post(nexus, "regret");
  await post(nexus, "\u001b[2Jred");
  await runCli(["wall", "tombstone", regret.slice(7, 15), "--reason", "spam"], { home });
  expect((await runCli(["wall"], { home })).stdout).toMatch(/ann +red\n.*ann +\[hidden: spam\]\n$/);
  expect((await nexus.call("system.health", {})).bbs_wall).toEqual({
    status: "ok",
    recognized_events: 3,
    recognized_posts: 2,
  });
});

test("a post reaches no Council, and a tombstone deletes nothing", async () => {
  const model = await startModel(() => ({ rationale: "So.", choice: "ACCEPT" }));
  const nexus = testRuntime();
  const post_ref = await post(nexus, "The ferry has sunk.");
  await nexus.call("council.ask", { question: "Does the ferry run?", seats: model.seats("ann", "bob", "cyd") });
  expect(model.calls.map(({ prompt }) => prompt.includes("sunk"))).toEqual([false, false, false]);
  await nexus.call("wall.tombstone", { moderator_id: "bob", post_ref });
  expect(texts(await nexus.call("wall.list", {}))).toEqual(["[tombstoned]"]);
  expect((await nexus.call("wall.inspect", { event_ref: post_ref })).event.payload.text).toBe("The ferry has sunk.");
});

test("a forked Wall takes no post and gives no list, and the system's health says so", async () => {
  const nexus = testRuntime();
  const first = await read(nexus, await post(nexus, "one"));
  const world = new World(nexus.roots.world);
  world.put({ ...first, payload: { ...first.payload, text: "another one" } });
  world.store.close();
  const fork = { code: "wall_history_fork" };
  await expect(post(nexus, "two")).rejects.toMatchObject(fork);
  await expect(nexus.call("wall.list", {})).rejects.toMatchObject(fork);
  expect((await nexus.call("system.health", {})).bbs_wall).toMatchObject({ status: "error", error: fork });
});
