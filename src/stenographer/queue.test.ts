import { expect, test } from "vitest";
import { mocks, testRuntime } from "../testing/nexus.ts";
import { Stenographer } from "./stenographer.ts";

test("outputs that come faster than they are written are counted as gaps, past the queue's bound", async () => {
  const nexus = testRuntime({ inMemory: true });
  await nexus.call("actor.chat", { member: mocks("balanced")[0], message: "hello" });
  const [{ recorded_at_utc, action }] = (await nexus.call("stenographer.list", {})).records.map(
    ({ payload }) => payload,
  );
  const stenographer = new Stenographer(undefined);
  for (let count = 0; count < 4100; count += 1) stenographer.observe(() => ({ recorded_at_utc, action }));
  expect(stenographer.status()).toMatchObject({ record_count: 4096, gap_reasons: { queue_full: 4 } });
  stenographer.close();
});
