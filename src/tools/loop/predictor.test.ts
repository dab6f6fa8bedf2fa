import { expect, test } from "vitest";
import { workshop } from "../testing/workshop.ts";
import { Predictor } from "./predictor.ts";

test("after any tool, only tools of the read class are run on a guess", async () => {
  const { tools } = await workshop().nexus.call("tools.list", {});
  const guessed = new Set();
  // Every path is a file that has long been untouched, so that no guess is dropped.
  const toolbox = { workspace: { resolve: () => process.execPath }, call: async (name) => guessed.add(name) };
  for (const { name } of tools) {
    const step = { tool: name, args: { path: "a.ts" }, status: "ok", text: "README.md\nmain.ts" };
    await new Predictor(toolbox).prepare(step, new AbortController().signal);
  }
  expect(tools.filter(({ name }) => guessed.has(name)).map((tool) => tool.class)).toEqual(["read", "read"]);
  expect(guessed.size).toBe(2);
});
