import { expect, test } from "vitest";
import { testRuntime } from "../testing/nexus.ts";

async function sitDown(game_id) {
  const nexus = testRuntime({ inMemory: true });
  const player = { screen: await nexus.call("game.start", { game_id, seed: "walkthrough" }) };
  async function type(commands) {
    for (const text of commands.split(", "))
      player.screen = await nexus.call("game.move", { game_ref: player.screen.game_ref, text });
  }
  return Object.assign(player, { nexus, type });
}

test("DORK can be won with all 100 points", async () => {
  const player = await sitDown("dork");
  await player.type("open locker, read leaflet, n, e, get the receipts");
  await expect(player.type("in")).rejects.toThrow("not the same as open");
  await player.type("open window, in, take gift card, w, u, take headphones, take note, d, open hatch, d");
  await expect(player.type("mute troll")).rejects.toThrow("ratioed");
  await player.type("ratio troll, mute troll, n, subscribe, e, prompt, take patch, d, deploy, take off switch");
  await player.type("u, w, s, u, e, out, w, s, s, touch grass");
  const { view } = await player.nexus.call("game.dork.inspect", { game_ref: player.screen.game_ref });
  expect(view).toMatchObject({ status: "won", score: 100, legal_actions: [] });
});

test("the MUD's quest can be completed, but not without the key", async () => {
  const player = await sitDown("mud");
  async function fight(foe) {
    while (player.screen.legal_moves.includes(`attack ${foe}`)) await player.type(`attack ${foe}`);
  }
  await player.type("e, take keyboard, w, n, u");
  await expect(player.type("n")).rejects.toThrow("root key");
  await player.type("d, d, e, n, take axe, s");
  await fight("hydra");
  await player.type("take root key, rest, rest, rest, w, u, u, n");
  await fight("architect");
  await player.type("take heresy");
  const { view } = await player.nexus.call("game.mud.inspect", {
    mud_ref: player.screen.game_ref,
    player_id: "operator",
  });
  expect(view).toMatchObject({ quest: { status: "complete" }, player: { score: 2 + 5 + 9 + 8 + 16 + 25 } });
});
