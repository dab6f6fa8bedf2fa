import { expect, test } from "vitest";
import { testRuntime } from "../../testing/nexus.ts";
import { sharedPath } from "../../testing/public-data.ts";

// The baselines that come with the data: best seat, vote, unanimous, right when unanimous, right when split.
test.each([
  ["crux", 3, [87.2, 87.5, 72.5, 98.3, 59.2]],
  ["crux", 5, [87.2, 86.7, 59.5, 99.6, 67.8]],
  ["mmlu-pro", 3, [64.0, 67.8, 53.9, 84.3, 48.5]],
  ["mmlu-pro", 5, [72.3, 70.5, 38.9, 89.1, 58.7]],
])("the first seats of %s (%i) score as the baselines do", async (set, size, baselines) => {
  const nexus = testRuntime({ inMemory: true });
  const file = sharedPath(`data/${set}-replies.jsonl.gz`);
  const { models } = await nexus.call("eval.run", { file });
  const { seats, blind_vote, levels, scored } = await nexus.call("eval.run", { file, seats: models.slice(0, size) });
  const [{ coverage, accuracy }] = levels;
  const vote = blind_vote.accuracy_with_ties_by_lot;
  const split = (vote * scored - accuracy.count) / (scored - accuracy.of);
  const figures = [Math.max(...seats.map((seat) => seat.accuracy.rate)), vote, coverage.rate, accuracy.rate, split];
  // The last figure is over the few rows that split, so a row that is read as unanimous here moves it by more.
  const slack = [1, 1, 1, 1, 2];
  for (const [at, figure] of figures.entries()) expect(100 * figure).toBeGreaterThan(baselines[at] - slack[at]);
});
