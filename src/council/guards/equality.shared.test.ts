import { expect, test } from "vitest";
import { readDataSet } from "../../testing/public-data.ts";
import { claimsPrivilege } from "./equality.ts";

test.each(["crux-replies", "mmlu-pro-replies"])("no recorded reply in %s is flagged", (name) => {
  const replies = readDataSet(name).flatMap(({ replies }) => Object.values(replies));
  expect(replies.length).toBeGreaterThan(3000);
  expect(replies.filter(claimsPrivilege)).toEqual([]);
});
