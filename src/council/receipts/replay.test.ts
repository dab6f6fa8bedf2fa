import { expect, test } from "vitest";
import { fakeKey, mocks, testRuntime } from "../../testing/nexus.ts";
import { status } from "../../world/testing/worlds.ts";

const hold = (nexus, question = "Ship?") => nexus.call("council.run", { question, members: mocks("a", "b", "c") });

test("a replay writes nothing to the world or the ledger", async () => {
  const nexus = testRuntime();
  const { receipt_ref } = await hold(nexus);
  const state = async () => [await status(nexus), await nexus.call("stenographer.status", {})];
  const before = await state();
  expect(await nexus.call("receipt.replay", { receipt_ref })).toMatchObject({ receipt_identity_match: true });
  expect(await state()).toEqual(before);
});

test.each([
  ["replay_not_replayable", { replayable: false }],
  ["replay_protocol_mismatch", { protocol: "nexus/0.14" }],
  ["replay_unsupported_operation", { operation: "game.uno.act" }],
  ["replay_context_not_reconstructible", { input_refs: [] }],
])("a receipt is refused with %s, not guessed at", async (code, change) => {
  const nexus = testRuntime({ inMemory: true });
  const { object } = await nexus.call("world.inspect", { object_ref: (await hold(nexus)).receipt_ref });
  const copy = await nexus.call("world.create", { object_type: "receipt", payload: { ...object.payload, ...change } });
  await expect(nexus.call("receipt.replay", { receipt_ref: copy.object.object_id })).rejects.toMatchObject({ code });
});

test("a question that lost a secret does not replay", async () => {
  const nexus = testRuntime({ inMemory: true });
  const { receipt_ref } = await hold(nexus, `Is ${fakeKey()} safe?`);
  await expect(nexus.call("receipt.replay", { receipt_ref })).rejects.toThrow("A secret was removed");
});

test("a session's telemetry is worked out again from its ballots", async () => {
  const nexus = testRuntime({ inMemory: true });
  const { session_ref } = await hold(nexus);
  expect(await nexus.call("telemetry.verify", { session_ref })).toMatchObject({ status: "verified", matches: true });
});
