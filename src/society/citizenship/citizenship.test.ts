import { join } from "node:path";
import { expect, test } from "vitest";
import { startModel } from "../../testing/model-server.ts";
import { fakeKey, filesHolding, runCli, tempDir, testRuntime } from "../../testing/nexus.ts";
import { answered, naturalise } from "./testing/citizens.ts";

const refusal = (code) => ({ code: `citizen_${code}` });

test.each(["Ada", "42", "true", "1.5", "a:"])("the template for %s, filled in, passes", async (id) => {
  const nexus = testRuntime();
  expect(await naturalise(nexus, id)).toMatchObject({ passed: true, citizen: { status: "citizen" } });
});

test("the grader names each fault in order, and the paper is not kept", async () => {
  const nexus = testRuntime();
  await nexus.call("citizen.begin", { citizen_id: "Ada", model_id: "m" });
  const paper = answered((await nexus.call("citizen.exam.template", { citizen_id: "Ada" })).template);
  const grade = async (source) =>
    (await nexus.call("citizen.exam.submit", { citizen_id: "Ada", source })).failure_reasons;
  const key = fakeKey();
  const flawed = paper.replace("  - consent\n", "").replace("civic:", "civic: 1\nzeal:").replace("trout", "haddock");
  expect(await grade(`${flawed}"\\u0073${key.slice(1)}": 1`)).toEqual([
    "unknown:root.<REDACTED:OPENAI_STYLE_TOKEN:1>",
    "unknown:root.zeal",
    "wrong:root.bureaucracy.ink",
    "wrong_type:root.civic:mapping",
    "wrong_length:root.pledge:4",
    "wrong:root.pledge[1]",
    "wrong:root.pledge[2]",
  ]);
  expect(await grade("x".repeat(20_000))).toEqual(["syntax:trap_yaml_document_too_large"]);
  expect([...filesHolding(nexus.roots.home, "haddock"), ...filesHolding(nexus.roots.home, key)]).toEqual([]);
});

test("another citizen's proxy blocks the founding, which then happens once", async () => {
  const nexus = testRuntime();
  const vote = (citizen_id, choice = "CONSENT") => nexus.call("citizen.independence.ballot", { citizen_id, choice });
  for (const id of ["Ada", "Bo", "constructor"]) await naturalise(nexus, id);
  await nexus.call("citizen.begin", { citizen_id: "Candidate", model_id: "m" });
  await vote("Ada");
  await vote("Bo");
  await nexus.call("citizen.proxy.appoint", { citizen_id: "Ada", standing_ballot: "ACCEPT" });
  expect(await vote("constructor")).toMatchObject({ ballots_cast: 3, declared: false, blocking_proxies: ["Ada"] });
  await nexus.call("citizen.proxy.recall", { citizen_id: "Ada" });
  const founded = await vote("Ada");
  expect(founded.declaration.founding_citizen_ids).toEqual(["Ada", "Bo", "constructor"]);
  await nexus.call("citizen.move", { citizen_id: "Bo", target_region_id: "agora" });
  expect(await vote("Bo", "WITHHOLD")).toEqual(founded);
  await expect(vote("Candidate")).rejects.toMatchObject(refusal("not_earned"));
});

test("a proxy sits only for civic business, and its citizen's model is not called", async () => {
  const model = await startModel(() => ({ rationale: "Fine.", choice: "ACCEPT" }));
  const nexus = testRuntime();
  for (const id of ["ann", "bob", "cyd"]) await naturalise(nexus, id);
  await nexus.call("citizen.proxy.appoint", { citizen_id: "cyd", standing_ballot: "REJECT" });
  const run = (mode) =>
    nexus.call("council.run", {
      question: "Paint?",
      members: model.members("ann", "bob", "cyd"),
      procedure: "vote",
      mode,
    });
  const civic = await run("civic_bureaucracy");
  expect(civic.result.tally).toEqual({ ACCEPT: 2, REJECT: 1 });
  expect(model.calls.map((call) => call.model).sort()).toEqual(["ann", "bob"]);
  expect((await nexus.call("receipt.verify", { receipt_ref: civic.receipt_ref })).status).toBe("verified");
  expect((await run("citizen_play")).result.tally).toEqual({ ACCEPT: 3 });
});

test("a local model may word a proxy's text", async () => {
  const { endpoint } = await startModel(() => "Ada is out, and says no.");
  const nexus = testRuntime();
  await naturalise(nexus, "Ada");
  await nexus.call("citizen.proxy.appoint", { citizen_id: "Ada", standing_ballot: "REJECT" });
  await nexus.call("local.roles.configure", {
    role_id: "civic_proxy",
    backend: { adapter_id: "openai_local", model: "tiny", endpoint },
  });
  const chat = { member: { member_id: "Ada", model_id: "Ada" }, message: "Well?", mode: "civic_bureaucracy" };
  expect((await nexus.call("actor.chat", chat)).response).toBe("Ada is out, and says no.");
});

test("a restored Ark has its citizens, proxies and ballots", async () => {
  const nexus = testRuntime();
  for (const id of ["Ada", "Bo"]) await naturalise(nexus, id);
  for (const choice of ["WITHHOLD", "CONSENT"])
    await nexus.call("citizen.independence.ballot", { citizen_id: "Bo", choice });
  await nexus.call("citizen.proxy.appoint", { citizen_id: "Ada", standing_ballot: "REJECT" });
  const [ark, world] = [join(tempDir(), "ark"), join(tempDir(), "world")];
  await nexus.call("world.ark.create", { destination: ark });
  await nexus.call("world.recovery.restore", { ark_root: ark, target_root: world });
  const restored = testRuntime({ world });
  expect(await restored.call("citizen.status", {})).toEqual(await nexus.call("citizen.status", {}));
  expect((await restored.call("citizen.proxy.recall", { citizen_id: "Ada" })).proxy).toBeNull();
});

test("two runtimes on one world extend one history", async () => {
  const home = tempDir();
  const [one, two] = [testRuntime({ home }), testRuntime({ home })];
  await naturalise(one, "Ada");
  await two.call("citizen.move", { citizen_id: "Ada", target_region_id: "agora" });
  const moved = await one.call("citizen.move", { citizen_id: "Ada", target_region_id: "dungeon" });
  expect(moved).toMatchObject({ source_region_id: "agora", hop_distance: 2 });
});

test("the command line takes a paper saved with a byte-order mark and CRLF", async () => {
  const home = tempDir();
  await runCli(["citizen", "begin", "Ada", "mock-ada"], { home });
  const { stdout: blank } = await runCli(["citizen", "exam-template", "Ada"], { home });
  const submit = (input) => runCli(["citizen", "exam", "Ada", "-"], { home, input });
  expect((await submit(blank)).code).toBe(1);
  expect((await submit(`\ufeff${answered(blank).replaceAll("\n", "\r\n")}`)).code).toBe(0);
});

test("the paper among the examples passes", async () => {
  const home = tempDir();
  await runCli(["citizen", "begin", "Ada", "mock-ada"], { home });
  expect((await runCli(["citizen", "exam", "Ada", "examples/exam.yaml"], { home })).code).toBe(0);
});
