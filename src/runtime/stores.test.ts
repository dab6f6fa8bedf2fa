import { mkdirSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { join, relative } from "node:path";
import { expect, test } from "vitest";
import { does, fileItem, hire } from "../agent/testing/crew.ts";
import { naturalise } from "../society/citizenship/testing/citizens.ts";
import { startModel } from "../testing/model-server.ts";
import { filesHolding, mocks, tempDir, testRuntime } from "../testing/nexus.ts";
import { AT_THE_TERMINAL } from "../trap/gate.ts";
import { note } from "../world/testing/worlds.ts";

const COUNCIL = { question: "Ship?", members: mocks("a", "b", "c") };

test("whatever is stored in a home, only its owner can read", async () => {
  const home = join(tempDir(), "home");
  const write = () => does("write", { path: "a", content: "x" });
  const { nexus, job, run } = await hire(write, { home, runtime: { overrides: [AT_THE_TERMINAL] } });
  await job(fileItem("a"));
  await run();
  await nexus.call("council.run", COUNCIL);
  await nexus.call("receipt.export", {});
  await nexus.call("chat.turn", { message: "remember that my bike is blue" });
  await nexus.call("trap.open", {});
  const paths = readdirSync(home, { recursive: true }).map((name) => join(home, name));
  expect(readdirSync(home)).toEqual(expect.arrayContaining(["agents", "auth", "memory", "stenographer", "trap"]));
  expect([home, ...paths].filter((path) => statSync(path).mode & 0o077).map((path) => relative(home, path))).toEqual(
    [],
  );
});

test("a store's file that is a link is refused, and its target is left alone", async () => {
  const [home, target] = [tempDir(), join(tempDir({ other: "mine" }), "other")];
  mkdirSync(join(home, "world"));
  symlinkSync(target, join(home, "world/world.sqlite"));
  const { mode } = statSync(target);
  await expect(note(testRuntime({ home }), "x")).rejects.toThrow("is a link");
  expect([readFileSync(target, "utf8"), statSync(target).mode]).toEqual(["mine", mode]);
});

test("a ref opens only its own store, and a bare digest none", async () => {
  const nexus = testRuntime({ inMemory: true, overrides: [AT_THE_TERMINAL] });
  const { receipt_ref } = await nexus.call("council.run", COUNCIL);
  await nexus.call("trap.open", {});
  const readers = [
    ["world.inspect", "object_ref", receipt_ref],
    ["trap.inspect", "object_ref", (await nexus.call("trap.export", {})).object_refs[0]],
    ["stenographer.inspect", "record_ref", (await nexus.call("stenographer.status", {})).head_ref],
  ];
  for (const [operation, field, own] of readers) {
    await nexus.call(operation, { [field]: own });
    const others = readers.flatMap(([, , ref]) => (ref === own ? [] : [ref, ref.slice(0, -64) + own.slice(-64)]));
    for (const ref of [...others, own.slice(-64)])
      await expect(nexus.call(operation, { [field]: ref })).rejects.toThrow();
  }
});

test("no client can create an object of a type that holds a Council, a citizen or the Wall", async () => {
  const nexus = testRuntime({ inMemory: true });
  await naturalise(nexus, "Ada");
  await nexus.call("citizen.independence.ballot", { citizen_id: "Ada", choice: "CONSENT" });
  const { post } = await nexus.call("wall.post", { author_id: "Ada", text: "hi" });
  await nexus.call("wall.tombstone", { moderator_id: "Ada", post_ref: post.object_id });
  const types = new Set((await nexus.call("world.list", { limit: 100 })).objects.map(({ object_type }) => object_type));
  expect(types.size).toBeGreaterThan(5);
  for (const object_type of [...types, "council_session"])
    await expect(nexus.call("world.create", { object_type, payload: {} }), object_type).rejects.toThrow("Only NEXUS");
});

test("the ledger holds no prompt and no failed call, and no operation changes it", async () => {
  const model = await startModel(({ model }) => (model === "ann" ? "Hello." : (reply) => reply.writeHead(500).end()));
  const nexus = testRuntime();
  const [ann, bob] = model.members("ann", "bob");
  await nexus.call("actor.chat", { member: ann, message: "a private question" });
  await expect(nexus.call("actor.chat", { member: bob, message: "Well?" })).rejects.toThrow("500");
  expect((await nexus.call("stenographer.summary", {})).member_counts).toEqual({ ann: 1 });
  expect(filesHolding(nexus.roots.stenographer, "Hello.")).not.toEqual([]);
  expect(filesHolding(nexus.roots.home, "a private question")).toEqual([]);
  const { operations } = await nexus.call("system.operations", {});
  expect(operations.flatMap((name) => /^stenographer\.(.*)/.exec(name)?.[1] ?? []).join(" ")).toBe(
    "export inspect list status summary verify",
  );
});
