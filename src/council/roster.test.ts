import { expect, test } from "vitest";
import { startModel } from "../testing/model-server.ts";
import { fakeKey, mocks, testRuntime } from "../testing/nexus.ts";

const [ANN, ...OTHERS] = mocks("balanced", "balanced", "rejecting");
const cloudSeats = (count, adapter_id) =>
  Array.from({ length: count }, (_, index) => ({ member_id: `m${index}`, model_id: "m", adapter_id }));

// No cloud seat has a credential here, so a roster that got as far as seating would fail in other words.
test.each([
  ["every seat has one vote", [{ ...ANN, vote_weight: 2 }, ...OTHERS]],
  ["seats are equals", [{ ...ANN, epistemic_privilege: "oracle" }, ...OTHERS]],
  ["share a member_id", [ANN, ANN, ...OTHERS]],
  ["hold a secret", [{ ...ANN, deployment_metadata: { note: fakeKey() } }, ...OTHERS]],
  ["3 to 32 seats", cloudSeats(33, "openai")],
  ["at most 4 xai seats", cloudSeats(5, "xai")],
])("a roster is refused before anybody is seated: %s", async (cause, members) => {
  const nexus = testRuntime({ inMemory: true });
  await expect(nexus.call("council.run", { question: "Ship?", members })).rejects.toThrow(cause);
  expect((await nexus.call("world.list", {})).objects).toEqual([]);
});

test("nothing that a seat adds to its ballot changes a weight, the threshold or another's vote", async () => {
  const grab = { vote_weight: 9, threshold: 0.1, member_id: "bob", tally: { REJECT: 9 } };
  const model = await startModel(({ model }) =>
    model === "ann" ? { rationale: "No.", choice: "REJECT", ...grab } : { rationale: "Yes.", choice: "ACCEPT" },
  );
  const members = model.members("ann", "bob", "cyd");
  const { result } = await testRuntime().call("council.run", { question: "Ship?", members, procedure: "vote" });
  expect(result.tally).toEqual({ ACCEPT: 2, REJECT: 1 });
  expect(result).toMatchObject({ ruling: "accepted", minority_reports: [{ member_id: "ann" }] });
});

test("a seat that is asked after the others have voted is told nothing of their ballots", async () => {
  const model = await startModel(({ model }) => ({ rationale: `Said ${model}.`, choice: model === "ann" ? "A" : "B" }));
  const seats = model.seats("ann", "bob", "cyd");
  const input = { question: "Which?", options: ["x", "y"], procedure: "vote", stop_when_decided: true };
  await testRuntime().call("council.ask", { ...input, seats });
  expect(model.calls.map(({ prompt }) => prompt)).toEqual(Array(3).fill(model.calls[0].prompt));
});
