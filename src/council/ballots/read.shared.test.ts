import { expect, test } from "vitest";
import { readDataSet } from "../../testing/public-data.ts";
import { readBallot } from "./read.ts";

// The baselines are those of the data's README: a few regular expressions for each set.
test.each([
  ["crux-replies", 23],
  ["mmlu-pro-replies", 85],
])("in %s no more replies go unread than the baseline's %i", (name, baseline) => {
  const ballots = readDataSet(name).flatMap(({ options, replies }) =>
    Object.values(replies).map((reply) =>
      readBallot(reply, { kind: options ? "choice" : "open", options: options ?? [] }),
    ),
  );
  const unread = ballots.filter((ballot) => !ballot).length;
  console.log(`${name}: ${unread} of ${ballots.length} unread`);
  expect(unread).toBeLessThanOrEqual(baseline);
});
