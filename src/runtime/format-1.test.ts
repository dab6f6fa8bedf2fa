import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { brotliDecompressSync } from "node:zlib";
import { expect, test } from "vitest";
import { tempDir, testRuntime } from "../testing/nexus.ts";
import { scrub } from "../world/testing/worlds.ts";

/**
 * A home as version 0.1 left it, made through the command line with scripted seats. It stands for what users have
 * stored, so never make it anew: if a test here fails, add a migration. A later format gets a fixture of its own.
 */
function oldHome() {
  const home = tempDir();
  const files = JSON.parse(brotliDecompressSync(readFileSync("src/runtime/fixtures/home-format-1.json.br")));
  for (const [name, bytes] of Object.entries(files)) {
    mkdirSync(dirname(join(home, name)), { recursive: true, mode: 0o700 });
    writeFileSync(join(home, name), bytes, { encoding: "latin1", mode: 0o600 });
  }
  const nexus = testRuntime({ home });
  return { nexus, call: (operation, input = {}) => nexus.call(operation, input) };
}

test("the world is whole, and each Council and review lists, verifies and travels", async () => {
  const { nexus, call } = oldHome();
  expect((await scrub(nexus)).status).toBe("healthy");
  const { councils } = await call("history.search");
  expect(councils).toHaveLength(4);
  for (const { receipt_ref } of councils) {
    expect((await call("receipt.verify", { receipt_ref })).status).toBe("verified");
    const { file } = await call("receipt.export", { ref: receipt_ref });
    expect((await call("receipt.verify_file", { file })).status).toBe("verified");
  }
  const [found] = (await call("history.search", { query: "take" })).councils;
  expect((await call("history.show", { ref: found.receipt_ref })).result.tally).toEqual({ six: 2, ten: 1 });
});

test("the Wall, a hypothesis, a citizen and a game go on from where they were", async () => {
  const { call } = oldHome();
  await call("wall.post", { author_id: "cyd", text: "Later." });
  const { posts } = await call("wall.list");
  expect(posts.map(({ text }) => text)).toEqual(["Later.", "[tombstoned]", "Release is on Friday."]);
  expect((await call("world.hypothesis.search", { query: "rain" })).returned).toBe(1);
  expect((await call("citizen.move", { citizen_id: "Ada", target_region_id: "agora" })).target_region_id).toBe("agora");
  const [{ ref: game_ref }] = (await call("world.list", { object_type: "psyche_chess_state", limit: 1 })).objects;
  const { legal_moves } = await call("game.advance", { game_ref, seats: ["offline"] });
  // The bishop is free only because the stored game opened with e4.
  expect(legal_moves.join()).toContain("f1c4");
});

test("the saved council sits, and the ledger's chain goes on", async () => {
  const { call } = oldHome();
  const { record_count } = await call("stenographer.verify");
  expect(record_count).toBeGreaterThan(21);
  const { result } = await call("council.ask", { question: "Ship?", kind: "proposition", procedure: "vote" });
  expect(result.agreement).toMatchObject({ for: 2, of: 3 });
  expect((await call("stenographer.verify")).record_count).toBe(record_count + 3);
});

test("the agent has its job, its memory and its trace", async () => {
  const { call } = oldHome();
  const name = "ada";
  expect((await call("agent.jobs", { name })).jobs).toMatchObject([{ items: [{ state: "passed" }] }]);
  expect(JSON.stringify(await call("agent.memory", { name }))).toContain("Count in whole lanterns.");
  expect((await call("agent.query", { name, sql: "kind = 'phase'" })).rows).toHaveLength(8);
  expect((await call("agent.job", { name, title: "Count again" })).job_id).toBe(2);
});

test("the chat has its conversation, facts, documents and lists", async () => {
  const { call } = oldHome();
  const say = async (message) => (await call("chat.turn", { message, session: "sums" })).answer;
  expect(await say("double that")).toBe("84");
  expect(await say("What colour is my bike?")).toContain("blue");
  expect(await say("When is the pier closed?")).toContain("Mondays");
  expect(await say("show my todos")).toContain("call Sam");
});

test("the profiles and a closed Trap Base incident can be read", async () => {
  const { call } = oldHome();
  expect((await call("auth.list")).profiles).toMatchObject([
    { profile_id: "anthropic:default", source: { env_var: "EXAMPLE_KEY" } },
    { profile_id: "openai:work", source: { executable: "printenv" } },
  ]);
  expect((await call("trap.status")).active).toBe(false);
  const { object_refs } = await call("trap.export");
  expect(object_refs.length).toBeGreaterThan(10);
  for (const object_ref of object_refs) await call("trap.inspect", { object_ref });
});
