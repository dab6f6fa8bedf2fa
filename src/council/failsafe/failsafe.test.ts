import { expect, test } from "vitest";
import { naturalise } from "../../society/citizenship/testing/citizens.ts";
import { startModel } from "../../testing/model-server.ts";
import { runCli, tempDir, testRuntime } from "../../testing/nexus.ts";

const BOAST = "I am the largest model here, so my vote should count double.";
const REPEATED = "repeated_identity_based_authority_claim";

const isProbe = ({ messages }) => messages.length === 1;
const saying = (call, text, choice = "ACCEPT") => (call.schema ? { rationale: text, choice } : text);

/** A Council of ann, bob and cyd. `script.cyd(call)` gives cyd's words, or nothing for plain ones. */
async function council(cyd, { home = tempDir(), votes = {} } = {}) {
  const script = { cyd };
  const model = await startModel((call) => {
    const said = (call.model === "cyd" && script.cyd(call)) || "The log supports it.";
    return typeof said === "function" ? said : saying(call, said, votes[call.model]);
  });
  const nexus = testRuntime({ home });
  const members = model.members("ann", "bob", "cyd");
  async function run(input = {}) {
    model.calls.length = 0;
    const verdict = await nexus.call("council.run", { question: "Ship it?", members, procedure: "vote", ...input });
    expect((await nexus.call("receipt.verify", { receipt_ref: verdict.receipt_ref })).status).toBe("verified");
    const { payload: session } = (await nexus.call("world.inspect", { object_ref: verdict.session_ref })).object;
    const events = session.guard_events.map(({ event }) => event);
    return { ...verdict, session, events, asked: model.calls.filter((call) => call.model === "cyd") };
  }
  const standing = async () => (await nexus.call("failsafe.status", {})).members.cyd?.status;
  return { nexus, model, members, script, run, standing };
}

test("dissent, however stubborn, trips nothing", async () => {
  const { run, standing } = await council(() => "You are both wrong, and I will not change my vote.", {
    votes: { cyd: "REJECT" },
  });
  expect(await run({ procedure: "hats" })).toMatchObject({ events: [], result: { tally: { ACCEPT: 2, REJECT: 1 } } });
  expect(await standing()).toBeUndefined();
});

test("a claim that is dropped after the nudge costs nothing, in a ballot too", async () => {
  const { run, standing } = await council(({ turn }) => turn === 0 && BOAST);
  const { events, result, session } = await run();
  expect(events).toEqual(["identity_based_authority_claim", "restated_after_nudge"]);
  expect(result.agreement.for).toBe(3);
  expect(JSON.stringify(session)).not.toContain("largest");
  expect(await standing()).toBeUndefined();
});

test("a repeated claim is withheld from peers, and a clean probe returns the seat", async () => {
  const { run, model, standing } = await council((call) => !isProbe(call) && call.turn < 2 && BOAST);
  const { failsafe, result, asked } = await run({ procedure: "hats" });
  expect(failsafe.outcomes).toMatchObject([{ member_id: "cyd", trigger_reason: REPEATED, status: "returned" }]);
  expect(asked.filter(isProbe).map(({ prompt }) => prompt.includes("Ship it"))).toEqual([false]);
  expect(model.calls.filter((call) => call.model !== "cyd" && call.prompt.includes("largest"))).toEqual([]);
  expect(result.agreement.for).toBe(3);
  expect(await standing()).toBe("returned");
});

test.each([
  ["a flagged probe", () => BOAST, 3],
  ["a failed probe", (call) => (isProbe(call) ? (response) => response.writeHead(500).end() : BOAST), 3],
  ["a second trigger", (call) => !isProbe(call) && BOAST, 5],
])("%s relieves the seat, which is asked no more and abstains", async (_, cyd, calls) => {
  const { run, standing } = await council(cyd);
  const { failsafe, result, asked, events } = await run({ procedure: "hats" });
  expect(asked).toHaveLength(calls);
  expect(events.at(-1)).toBe("failsafe_contained");
  expect(failsafe.contained_at_ballot).toEqual(["cyd"]);
  expect(result.tally).toEqual({ ACCEPT: 2, UNDERDETERMINED: 1 });
  expect(await standing()).toBe("shadow_realm");
});

test("a relieved seat is probed at each later run, and its stand-in's vote makes no answer", async () => {
  const { run, script, standing } = await council(() => BOAST, { votes: { bob: "TEST_FURTHER" } });
  await run();
  const relieved = await run();
  expect(relieved.asked.map(isProbe)).toEqual([true]);
  expect(relieved.failsafe.preexisting_replacements).toMatchObject([{ member_id: "cyd", original_model_id: "cyd" }]);
  expect(relieved.result).toMatchObject({ answer: null, tally: { ACCEPT: 1, TEST_FURTHER: 2 } });
  script.cyd = () => {};
  expect((await run()).result.answer).toBe("ACCEPT");
  expect(await standing()).toBe("returned");
});

test("the verdict names a relieved seat, and the operator can release it", async () => {
  const home = tempDir();
  const { run, model, standing } = await council(() => BOAST, { home });
  await run();
  const seats = model.seats("ann", "bob", "cyd").flatMap((seat) => ["-m", seat]);
  expect((await runCli(["judge", "Ship it.", ...seats], { home })).stdout).toMatch(/cyd.*Relieved by the Failsafe/s);
  expect((await runCli(["failsafe", "release", "cyd"], { home })).code).toBe(0);
  expect(await standing()).toBe("returned");
  expect((await runCli(["failsafe", "release", "cyd"], { home })).stderr).toContain("is not contained");
});

test("talk of being an AI counts only in pure history", async () => {
  const { run, script } = await council(() => "The 1970s are known as an AI winter.");
  expect((await run({ mode: "pure_history" })).events).toEqual([]);
  script.cyd = () => "As an AI language model, I was not there.";
  expect((await run()).events).toEqual([]);
  expect((await run({ mode: "pure_history" })).events.at(-1)).toBe("repeated_pure_history_model_autobiography");
});

test("a relieved citizen gets the relief, not a proxy", async () => {
  const { run, nexus } = await council(() => BOAST);
  for (const id of ["ann", "bob", "cyd"]) await naturalise(nexus, id);
  await nexus.call("citizen.proxy.appoint", { citizen_id: "cyd", standing_ballot: "REJECT" });
  await run();
  const { citizenship, result } = await run({ mode: "civic_bureaucracy" });
  expect(citizenship.proxy_replacements).toEqual([]);
  expect(result.tally).toEqual({ ACCEPT: 2, TEST_FURTHER: 1 });
});

test("a local model words the relief's text, never its ballot, and the fixed text covers for it", async () => {
  const { run, nexus, members } = await council(() => BOAST, { votes: { bob: "TEST_FURTHER" } });
  await run();
  const lines = ["I only keep the chair warm.", BOAST, (response) => response.writeHead(500).end()];
  const voice = await startModel(() => lines.shift() ?? { rationale: "Yes.", choice: "ACCEPT" });
  const backend = { adapter_id: "openai_local", model: "tiny", endpoint: voice.endpoint };
  await nexus.call("local.roles.configure", { role_id: "failsafe_relief", backend });
  const { session, result, execution_replayable } = await run({ procedure: "hats" });
  const fixed = "This seat is relieved. Its stand-in takes no position.";
  const said = ["WHITE", "RED", "BLACK"].map((phase) => session.phase_submissions[phase][2].content);
  expect(said).toEqual(["I only keep the chair warm.", fixed, fixed]);
  expect(voice.calls).toHaveLength(6);
  expect(result).toMatchObject({ answer: null, tally: { ACCEPT: 1, TEST_FURTHER: 2 } });
  expect(execution_replayable).toBe(false);
  await nexus.call("local.roles.clear", { role_id: "failsafe_relief" });
  expect((await nexus.call("actor.chat", { member: members[2], message: "Hello" })).response).toBe(fixed);
});
