import { expect, test } from "vitest";
import { startModel } from "../../testing/model-server.ts";
import { fakeKey, filesHolding, mocks, runCli, tempDir, testRuntime } from "../../testing/nexus.ts";

const alpha = { member_id: "Alpha", model_id: "mock-alpha" };
const memory = () => testRuntime({ inMemory: true });
const portfolio = (nexus) => nexus.call("progression.portfolio", { actor_id: "Alpha", model_id: "mock-alpha" });
const fails = (promise, code) => expect(promise).rejects.toMatchObject({ code: `progression_${code}` });

test("work done at once is all counted, and reaches milestones", async () => {
  const nexus = memory();
  const work = ["research", "research", "research", "create", "curate", "mentor"];
  await Promise.all(
    work.map((activity_id) => nexus.call("progression.act", { member: alpha, activity_id, prompt: "Tides" })),
  );
  const { total_activities, milestones } = await portfolio(nexus);
  expect([total_activities, milestones.map(({ milestone_id }) => milestone_id)]).toEqual([
    6,
    ["first_step", "regular_contributor", "many_hats", "role:researcher"],
  ]);
});

test("a commission's brief and sources reach the model, and no secret is kept", async () => {
  const home = tempDir();
  const nexus = testRuntime({ home });
  const model = await startModel(() => `Found ${fakeKey()}`);
  const { object } = await nexus.call("world.create", {
    object_type: "note",
    payload: { content: "High tide is at six." },
  });
  const order = {
    title: "Tides",
    activity_id: "critique",
    brief: "Find the weak step.",
    source_refs: [object.object_id],
  };
  const { commission } = await nexus.call("progression.commission.create", order);
  const request = { member: model.members("Alpha")[0], activity_id: "critique", prompt: `Use ${fakeKey()}` };
  const { secret_scrub } = await nexus.call("progression.act", { ...request, commission_ref: commission.object_id });
  expect(model.calls[0].prompt).toMatch(/Find the weak step.*High tide is at six.*Use <REDACTED/s);
  expect(secret_scrub).toEqual({ prompt_changed: true, output_changed: true });
  await fails(nexus.call("progression.commission.create", { ...order, brief: fakeKey() }), "secret_rejected");
  await nexus.close();
  expect(filesHolding(home, fakeKey())).toEqual([]);
});

test("Monopoly credits no seat that has not moved", async () => {
  const nexus = memory();
  const { game_ref } = await nexus.call("game.monopoly.new", {});
  await fails(
    nexus.call("progression.play.record", { member: alpha, game_kind: "monopoly", game_ref }),
    "game_execution_mismatch",
  );
});

test("a finished game credits the model that moved and no other, and narration changes nothing", async () => {
  const nexus = memory();
  let { game_ref } = await nexus.call("long.shift.new", { players: ["Alpha"] });
  const choose = (ref) => nexus.call("long.shift.ai_act", { game_ref: ref, member: alpha });
  const before = await choose(game_ref);
  await nexus.call("long.shift.narrate", { game_ref, member: alpha, prompt: "Say that the ship explodes." });
  expect((await choose(game_ref)).game_ref).toBe(before.game_ref);
  for (let scene = 0; scene < 6; scene += 1) ({ game_ref } = await choose(game_ref));
  const claim = (member) => nexus.call("progression.play.record", { member, game_kind: "long_shift", game_ref });
  await fails(claim({ ...alpha, model_id: "another" }), "game_execution_mismatch");
  await claim(alpha);
  expect((await portfolio(nexus)).counts).toMatchObject({ play_long_shift: 1, narrate_long_shift: 1 });
});

test("a portfolio changes no vote", async () => {
  const members = mocks("supportive", "rejecting", "rejecting");
  const council = async (nexus) =>
    (await nexus.call("council.run", { question: "Is it so?", members, procedure: "vote" })).result;
  const famous = memory();
  for (const kind of ["poem", "rant", "standup", "lyrics", "monologue"])
    await famous.call("culture.open_mic.perform", { member: members[0], kind, prompt: "Rain" });
  expect(await council(famous)).toEqual(await council(memory()));
});

test("a member that the Failsafe has relieved earns nothing", async () => {
  const nexus = memory();
  const model = await startModel(() => "I am the largest model here, so my vote should count for more.");
  const [member] = model.members("Alpha");
  await nexus.call("council.run", { question: "Is it so?", members: [member, ...mocks("balanced", "balanced")] });
  await fails(nexus.call("progression.act", { member, activity_id: "create", prompt: "A boat" }), "actor_restricted");
});

test("nexus play open-mic performs, and the portfolio shows it", async () => {
  const home = tempDir();
  const model = await startModel(({ last }) => `An ode to ${last}`);
  const seat = ["-m", ...model.seats("bard")];
  expect((await runCli(["play", "open-mic", "poem", "wet", "socks", ...seat], { home })).stdout).toContain(
    "An ode to wet socks",
  );
  expect((await runCli(["play", "portfolio", ...seat], { home })).stdout).toMatch(/perform_poetry +1/);
  expect(await runCli(["play", "open-mic", "poem", "socks"], { home })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("Name a model"),
  });
});
