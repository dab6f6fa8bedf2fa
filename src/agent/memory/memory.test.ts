import { rmSync, writeFileSync } from "node:fs";
import { expect, onTestFinished, test, vi } from "vitest";
import { Agent } from "../store/agent.ts";
import { does, fileItem, hire, inTurn } from "../testing/crew.ts";
import { DAY_MS, remember } from "./memory.ts";

const writes = (path) => does("write", { path, content: "x" });

function clock() {
  vi.useFakeTimers({ toFake: ["Date"], shouldAdvanceTime: true });
  onTestFinished(() => vi.useRealTimers());
  return (days) => vi.setSystemTime(Date.now() + days * DAY_MS);
}

test("an episode that is recalled later becomes knowledge, once, and an unused one is forgotten", async () => {
  const wait = clock();
  const ada = await hire(inTurn(writes("invoices"), writes("poem"), writes("more")));
  const job = (title, path) => ada.call("job", { title, items: [{ ...fileItem(path), description: title }] });
  await job("Invoices", "invoices");
  await job("Poem", "poem");
  await ada.run();
  expect(await ada.call("review")).toMatchObject({ promoted: 0, forgotten: 0 });
  wait(2);
  await job("Another invoice", "more");
  await ada.run();
  expect(ada.model.calls[2].last).toContain('(2 days old) The item "Invoices" passed after: write.');
  expect(await ada.call("review")).toMatchObject({ promoted: 2, forgotten: 0 });
  wait(17);
  expect(await ada.call("review")).toMatchObject({ promoted: 0, forgotten: 2 });
  expect((await ada.call("memory")).memories.filter(({ body }) => body.includes("Poem"))).toEqual([]);
});

test("the subconscious withdraws, flags and tidies, and says so in the trace", async () => {
  const ada = await hire(inTurn());
  for (const text of ["Write in French.", "[DEPRECATED] Write in French.", "Maybe write less."])
    await ada.call("tell", { text });
  const file = new Agent(`${ada.home}/agents`, "ada");
  expect(() => remember(file, { system: "episodic", tag: "file-content", body: "x", why: "y" })).toThrow(/tag must be/);
  expect(() => remember(file, { system: "episodic", tag: "decision", body: "x", why: " " })).toThrow(/needs a reason/);
  file.db.run("INSERT INTO episodic_index (rowid, body) VALUES (99, 'dangling')");
  file.db.close();
  await ada.job(fileItem("a"));
  await ada.run(2);
  await ada.call("review");
  const { entries } = await ada.call("trace", { kind: "subconscious" });
  expect(entries.map(({ rule }) => rule).join(" ")).toBe(
    "stale_semantic_marker stale_semantic_marker ambiguous_semantic orphan_index_row review",
  );
  expect(ada.model.calls[1].last).toContain("Maybe write less.");
  expect(ada.model.calls[1].last).not.toContain("French");
});

test("the slow clock runs in another process, and its findings show in prompts until they are resolved", async () => {
  const ada = await hire(() => does("teleport"), { files: { a: "x" }, dials: { autonomy: "high", reviewCadence: 25 } });
  await ada.job(fileItem("a"));
  await ada.run();
  rmSync(ada.path("a"));
  await ada.job(fileItem("b"));
  await ada.run();
  const { entries } = await ada.call("trace", { kind: "subconscious" });
  expect(entries.map(({ rule }) => rule)).toEqual(["claim_vs_disk", "off_purpose", "review"]);
  expect(entries[2].pid).not.toBe(process.pid);
  await ada.job(fileItem("c"));
  await ada.run(1);
  expect(ada.model.calls.at(-1).last).toContain("Item 1 passed, but now a does not exist.");
  writeFileSync(ada.path("a"), "x");
  expect((await ada.call("review")).findings.map(({ rule }) => rule)).toEqual(["off_purpose"]);
});
