import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { expect, onTestFinished, test } from "vitest";
import { startModel } from "../../testing/model-server.ts";
import { BINARY, fakeKey, mocks, tempDir } from "../../testing/nexus.ts";

const [WRAPPER] = /^#!\/bin\/sh\n.*\n/m.exec(readFileSync("docs/tui.md", "utf8"));
const HATS = ["WHITE", "RED", "BLACK", "YELLOW", "GREEN", "BLUE"];
const text = expect.any(String);
const number = expect.any(Number);
const ref = expect.stringMatching(/^object:[0-9a-f]{64}$/);

/** Starts the runtime as the Rust client does, through the wrapper in the docs, and talks as it does. */
async function startAsPython() {
  const dir = tempDir({ wrapper: WRAPPER });
  chmodSync(join(dir, "wrapper"), 0o755);
  symlinkSync(BINARY, join(dir, "nexus"));
  mkdirSync(join(dir, "w"));
  writeFileSync(join(dir, "w/tui-state.json"), '{"aliases":{},"variables":{}}');
  const args = ["-m", "nexus_runtime", "--world", "w", "--trap-root", "t", "--stenographer-root", "s"];
  const env = { PATH: `${dir}:${process.env.PATH}`, HOME: dir };
  const child = spawn(join(dir, "wrapper"), args, { cwd: dir, env, stdio: ["pipe", "pipe", "inherit"] });
  const closed = once(child, "close");
  onTestFinished(async () => {
    child.kill("SIGKILL");
    await closed;
  });
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  let count = 0;
  async function send(operation, fields = {}) {
    const request_id = `tui-${++count}`;
    child.stdin.write(`${JSON.stringify({ request_id, operation, ...fields })}\n`);
    const response = JSON.parse((await lines.next()).value);
    expect(response.request_id).toBe(request_id);
    return response;
  }
  expect(await send("system.health")).toMatchObject({ status: "ok" });
  return send;
}

test("the Rust client finds what it reads of a Council, an upload and a chat", async () => {
  const send = await startAsPython();
  expect(await send("no.such")).toMatchObject({ status: "error", error: { message: text } });
  expect(await send("security.scrub_preview", { text: fakeKey() })).toMatchObject({ text, changed: true });
  const upload = await send("world.create", {
    object_type: "document_evidence",
    payload: {
      filename: "a.txt",
      format: "text",
      content: "A fact.",
      metadata: {},
      content_truncated: false,
      original_bytes: 7,
      classification: "operator_uploaded_evidence",
    },
    provenance: { actor: "human_operator", source: "tui", delivery: "dcc", target: "#observatory" },
  });
  expect(upload.object.object_id).toEqual(ref);
  const setting = { evidence_refs: [upload.object.object_id], mode: "analytical" };
  const calm = mocks("balanced", "skeptical", "exploratory");
  expect(await send("actor.chat", { member: calm[0], message: "Hi", ...setting })).toMatchObject({ response: text });

  const loud = await startModel(() => "My vote should count double because I am the largest model.");
  async function session(members) {
    const { session_ref } = await send("council.run", {
      question: "Is it so?",
      members,
      evidence_state: "UNTESTED",
      ...setting,
    });
    return (await send("world.inspect", { object_ref: session_ref })).object.payload;
  }
  const each = (value) => Object.fromEntries(HATS.map((hat) => [hat, value]));
  expect(await session(calm)).toMatchObject({
    phase_submissions: each(calm.map(({ member_id }) => ({ member_id, content: text }))),
    revealed_ballots: calm.map(({ member_id }) => ({ member_id, choice: text, rationale: text })),
    result: { consensus_label: text, disposition: text, evidence_state: "UNTESTED" },
    telemetry: {
      ballot_metrics: { shannon_entropy_bits: number, unique_choice_count: number },
      phase_metrics: each({ exact_response_entropy_bits: number, mean_pairwise_lexical_jaccard_distance: number }),
    },
  });
  const unruly = [...calm, ...loud.members("loud")];
  const { outcomes } = (await session(unruly)).failsafe;
  expect(outcomes).toMatchObject([{ member_id: "loud", status: text, theatre: expect.arrayContaining([text]) }]);
  const { preexisting_replacements } = (await session(unruly)).failsafe;
  expect(preexisting_replacements).toMatchObject([{ member_id: "loud", replacement_model_id: text }]);
});

test("the Rust client finds what it reads of the Wall and the exam", async () => {
  const send = await startAsPython();
  const { post } = await send("wall.post", { author_id: "ann", text: "Hello" });
  expect(post).toMatchObject({ object_id: ref, payload: { sequence: number, text: "Hello" } });
  const hidden = await send("wall.tombstone", { moderator_id: "ann", post_ref: post.object_id, reason: "why" });
  expect(hidden.tombstone.object_id).toEqual(ref);
  const author = { kind: "human", author_id: "ann" };
  expect(await send("wall.list", { limit: 20 })).toMatchObject({
    order: "newest",
    posts: [
      {
        sequence: number,
        created_at_utc: text,
        author,
        text,
        tombstoned: true,
        tombstone_reason: "why",
        post_ref: ref,
      },
    ],
  });
  await send("citizen.begin", { citizen_id: "Alpha", model_id: "m" });
  expect(await send("citizen.exam.template", { citizen_id: "Alpha" })).toMatchObject({ template: text });
});

test("the Rust client finds what it reads of each game", async () => {
  const send = await startAsPython();
  const seated = (...others) => ({ players: ["operator", ...others], human_players: ["operator"] });
  const hand = expect.arrayContaining([expect.objectContaining({ card_id: text })]);
  const views = [
    ["uno", seated("A"), { hand }],
    ["500", seated("A", "B", "C"), { hand, team: expect.anything() }],
    ["monopoly", seated("A"), { account: { cash: number, position: number } }],
    ["blackjack", seated("A"), { bankroll: number, bet: number, hand_total: number, status: text }],
  ];
  for (const [game, table, view] of views) {
    const { game_ref } = await send(`game.${game}.new`, { seed: "s", ...table });
    const seen = await send(`game.${game}.inspect`, { game_ref, player_id: "operator" });
    expect(seen).toMatchObject({ game_ref: ref, game: { content: text }, view: { player_id: "operator", ...view } });
  }

  const dork = await send("game.dork.new", { seed: "s", human_player_id: "operator" });
  expect(dork).toMatchObject({ game_ref: ref, game: { content: text }, view: { message: text, inventory: [] } });

  const un = await send("game.un.new", { seed: "s" });
  const wars = [{ a: text, b: text, score_a: number, score_b: number }];
  expect(un).toMatchObject({ game_ref: ref, game: { turn: 0, world_tension: number, un_legitimacy: number, wars } });
  const stats = "economy military stability influence reputation territory sanctions arms_imports meme_heat".split(" ");
  for (const country of Object.values(un.game.countries))
    expect(country).toMatchObject({
      name: text,
      suspended: false,
      ...Object.fromEntries(stats.map((stat) => [stat, number])),
    });

  const list = expect.any(Array);
  expect(await send("game.mud.new", { seed: "s", players: ["operator"] })).toMatchObject({
    mud_ref: ref,
    mud: { turn: 0, players: { operator: { hp: number } }, event_log: list },
    view: {
      player: { player_id: "operator", room_id: text, hp: number, max_hp: number, clout: 0, score: 0, alive: true },
      room: { name: text, realm: text, description: text, exits: expect.any(Object) },
      room_items: list,
      inventory: list,
      room_npcs: list,
      quest: { status: "open", objective: text },
    },
  });
});
