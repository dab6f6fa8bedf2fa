import { expect, test } from "vitest";
import { startModel } from "../testing/model-server.ts";
import { testRuntime } from "../testing/nexus.ts";

test.each(["uno", "500"])(
  "a Council that is given a game of %s as evidence sees no hand and no seed",
  async (game_id) => {
    const model = await startModel(() => ({ rationale: "So.", choice: "nobody" }));
    const nexus = testRuntime({ inMemory: true });
    const { game_ref } = await nexus.call("game.start", { game_id, seed: "hush-hush" });
    await nexus.call("council.ask", { question: "Who leads?", evidence_refs: [game_ref], seats: model.seats("ann") });
    const { payload } = (await nexus.call("world.inspect", { object_ref: game_ref })).object;
    const [{ prompt }] = model.calls;
    expect(prompt).toContain(payload.content.trim());
    expect([...payload.hands.flat(), "hush-hush"].filter((secret) => prompt.includes(secret))).toEqual([]);
  },
);

test("only DORK's one person may see or move in it", async () => {
  const nexus = testRuntime({ inMemory: true });
  const { game_ref } = await nexus.call("game.dork.new", {});
  const stranger = { game_ref, player_id: "Bot" };
  await expect(nexus.call("game.dork.inspect", stranger)).rejects.toThrow("has no seat");
  await expect(nexus.call("game.dork.act", { ...stranger, action: "look" })).rejects.toThrow("has no seat");
});
