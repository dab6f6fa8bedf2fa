import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { expect, test } from "vitest";
import { canonical } from "../../core/canonical.ts";
import { parseJson } from "../../core/parse-json.ts";
import { ref } from "../../core/ref.ts";
import { fakeKey, filesHolding, mocks, startRpc, tempDir, testRuntime } from "../../testing/nexus.ts";
import { note, read, status } from "../testing/worlds.ts";
import { objectRef } from "../world.ts";

const inMemory = () => testRuntime({ inMemory: true });
const overTheWire = (request) => parseJson(canonical(request));

test("whatever export writes, import accepts", async () => {
  const [here, there] = [inMemory(), inMemory()];
  const word = fc.constantFrom(
    "text",
    "Password",
    "api-key",
    "db_token",
    "hunter2hunter2",
    fakeKey(),
    `token=${fakeKey("x")}`,
    "__proto__",
  );
  const nested = fc.integer({ min: 120, max: 126 }).map((depth) => JSON.parse("[".repeat(depth) + "]".repeat(depth)));
  const payloads = fc.dictionary(word, fc.oneof(word, nested, fc.double({ noNaN: true, noDefaultInfinity: true })), {
    maxKeys: 2,
  });
  const outcomes = new Set();
  const property = fc.asyncProperty(payloads, async (payload) => {
    const { object } = await here.call("world.create", overTheWire({ object_type: "note", payload }));
    const exported = await here.call("world.export", { object_refs: [object.object_id] }).catch((error) => error);
    outcomes.add(exported.code);
    if (!exported.bundle) return void expect(exported.message).toContain(object.object_id);
    const { quarantined_objects } = await there.call("world.import", overTheWire({ bundle: exported.bundle }));
    expect(canonical((await read(there, quarantined_objects[0].wrapper_ref)).payload.source_object)).toBe(
      canonical(object),
    );
  });
  await fc.assert(property, { seed: 1, numRuns: 200 });
  expect(outcomes).toEqual(new Set([undefined, "world_import_secret_rejected", "world_persistence_limit"]));
});

test("an imported Council and Wall post stay out of this world's state", async () => {
  const [here, there] = [inMemory(), inMemory()];
  await here.call("council.run", { question: "Ship?", members: mocks("balanced", "balanced", "rejecting") });
  await here.call("wall.post", { author_id: "ann", text: "hi" });
  await there.call("world.import", { bundle: (await here.call("world.export", {})).bundle });
  expect((await there.call("world.minority.search", {})).returned).toBe(0);
  expect((await there.call("wall.list", {})).total_events).toBe(0);
});

test("a secret in a key is refused like one in a value", async () => {
  const nexus = testRuntime();
  const { bundle_ref, ...empty } = (await nexus.call("world.export", {})).bundle;
  const draft = { object_type: "note", payload: { [fakeKey()]: 1 }, provenance: {} };
  const covered = { ...empty, object_count: 1, objects: [{ object_id: objectRef(draft), ...draft }] };
  const bundle = { ...covered, bundle_ref: ref("world-export", covered) };
  await expect(nexus.call("world.import", { bundle })).rejects.toMatchObject({ code: "world_import_secret_rejected" });
  expect(filesHolding(nexus.roots.home, fakeKey())).toEqual([]);
});

test("a kill during an import leaves all of it or none", async () => {
  const source = inMemory();
  for (let count = 0; count < 256; count += 1) await note(source, `${count} ${"x ".repeat(1500)}`);
  const { bundle } = await source.call("world.export", {});
  for (const delay of [40, 80, 120]) {
    const home = tempDir();
    const rpc = startRpc({ home });
    await rpc.send({ operation: "world.export" });
    await Promise.all([
      rpc.send({ operation: "world.import", bundle }),
      sleep(delay).then(() => rpc.child.kill("SIGKILL")),
    ]);
    expect([0, 257]).toContain((await status(testRuntime({ home }))).recognized_object_count);
  }
  await note(source, "one too many");
  await expect(source.call("world.export", {})).rejects.toMatchObject({ code: "world_persistence_limit" });
});
