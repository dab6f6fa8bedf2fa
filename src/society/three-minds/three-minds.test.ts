import { expect, test } from "vitest";
import { startModel } from "../../testing/model-server.ts";
import { mocks, runCli, testRuntime } from "../../testing/nexus.ts";
import { damage, read, status } from "../../world/testing/worlds.ts";

const members = mocks("balanced", "skeptical", "supportive");

test("each mind sees what came before, and the instrument, not a model, decides", async () => {
  const model = await startModel(({ model }) => `${model} is sure that all are prime.`);
  const nexus = testRuntime();
  const run = await nexus.call("three_minds.run", { seats: model.seats("ann", "bob", "cyd"), values: [2, 3, 91] });
  expect(run).toMatchObject({ result_state: "FALSIFIED_BY_INTEGER_FIXTURE", composite_values: [91] });
  expect(
    model.calls.map(({ prompt }) => [prompt.includes("ann is sure"), prompt.includes("91 is divisible by 7")]),
  ).toEqual([
    [false, false],
    [true, false],
    [true, true],
  ]);
  expect((await read(nexus, run.final_hypothesis_ref)).payload.state).toBe("RETIRED");
  expect(await nexus.call("receipt.verify", { receipt_ref: run.receipt_ref })).toMatchObject({
    status: "verified",
    replayable: false,
  });
  const verified = await runCli(["world", "three-minds", "verify", run.integration_receipt_ref], {
    home: nexus.roots.home,
  });
  expect(verified).toMatchObject({ code: 0, stdout: expect.stringContaining("Verified: FALSIFIED") });
});

test("verification fails for mixed runs and for a damaged stage", async () => {
  const nexus = testRuntime();
  const one = await nexus.call("three_minds.run", { members, values: [7] });
  const other = await nexus.call("three_minds.run", { members });
  expect(one.result_state).toBe("NOT_FALSIFIED_WITHIN_INTEGER_FIXTURE");
  const verify = (more) =>
    nexus.call("three_minds.verify", { integration_receipt_ref: one.integration_receipt_ref, ...more });
  expect((await verify({ task_ref: one.task_ref })).status).toBe("verified");
  expect((await verify({ task_ref: other.task_ref })).problems).toEqual([
    expect.stringContaining("belongs to this run"),
  ]);
  expect((await verify({ integration_ref: other.integration_ref })).status).toBe("failed");
  damage(nexus.roots.world, one.instrument_b_ref);
  expect((await verify({})).problems).toContainEqual(expect.stringContaining(one.instrument_b_ref));
});

test("seats that are not three and distinct are refused before anything is stored", async () => {
  const nexus = testRuntime();
  for (const seats of [
    ["mock:a", "mock:b"],
    ["mock:a", "mock:b", "mock:a"],
  ])
    await expect(nexus.call("three_minds.run", { seats })).rejects.toThrow(/exactly three/);
  expect((await status(nexus)).recognized_object_count).toBe(0);
});
