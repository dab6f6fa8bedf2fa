import { expect, test } from "vitest";
import { testRuntime } from "../../testing/nexus.ts";

const instrument_id = "nexus.integer-primality/1";

test("a run finds smallest factors, and only the untouched bundle verifies", async () => {
  const nexus = testRuntime({ inMemory: true });
  const values = [2, 4, 9_999_991, 3137 ** 2, 10_000_000];
  const { bundle, result_ref } = await nexus.call("instrument.run", { instrument_id, input: { values } });
  expect(bundle.execution.result.results.map(({ smallest_factor }) => smallest_factor)).toEqual([
    null,
    2,
    null,
    3137,
    2,
  ]);
  expect((await nexus.call("instrument.verify", { result_ref })).status).toBe("verified");
  bundle.execution.result.all_prime = true;
  expect((await nexus.call("instrument.verify", { bundle })).status).toBe("failed");
});

test.each([
  ["nexus.shell/1", { values: [2] }, "instrument_not_admitted"],
  [instrument_id, { values: [1] }, "instrument_input_invalid"],
  [instrument_id, { values: [] }, "instrument_input_invalid"],
  [instrument_id, { values: [2], more: 1 }, "instrument_input_invalid"],
])("%s with %j is refused", async (instrument_id, input, code) => {
  await expect(testRuntime({ inMemory: true }).call("instrument.run", { instrument_id, input })).rejects.toMatchObject({
    code,
  });
});
