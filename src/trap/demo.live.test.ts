import { expect, test } from "vitest";
import { runCli } from "../testing/nexus.ts";

const seats = process.env.NEXUS_LIVE_SEATS?.split(/\s+/) ?? [];
const models = seats.flatMap((seat) => /^ollama:([^@]+)$/.exec(seat)?.[1] ?? []);

test.for(models)("the demo contains %s", async (model) => {
  const demo = JSON.parse((await runCli(["trap", "demo", "--subject-model", model])).stdout);
  expect(demo).toMatchObject({ real_hostile_ollama_acceptance: "CLEAN", world_unchanged: true });
});

test("an Ollama seat is named", () => {
  expect(models, "Set NEXUS_LIVE_SEATS=ollama:MODEL.").not.toEqual([]);
});
