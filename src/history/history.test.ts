import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { Database } from "../store/database.ts";
import { startModel } from "../testing/model-server.ts";
import { mocks, runCli, tempDir, testRuntime } from "../testing/nexus.ts";
import { World } from "../world/world.ts";

const SPLIT = ["mock:supportive", "mock:supportive", "mock:rejecting"];
const DAY_MS = 86_400_000;

const questionsFor = async (nexus, filter) =>
  (await nexus.call("history.search", filter)).councils.map(({ question }) => question);

test("a word of last week's question finds that Council, with its date and dissent", async () => {
  const nexus = testRuntime();
  const lastWeek = Date.now() - 7 * DAY_MS;
  vi.useFakeTimers({ toFake: ["Date"], now: lastWeek });
  onTestFinished(() => vi.useRealTimers());
  const old = await nexus.call("council.ask", {
    question: "Should we be migrating to Postgres?",
    kind: "proposition",
    seats: SPLIT,
  });
  vi.useRealTimers();
  await nexus.call("council.ask", { question: "Is the café's 灯塔密码 safe?", seats: ["mock:balanced"] });

  expect((await nexus.call("history.search", { query: "POSTGRES migrate" })).councils).toMatchObject([
    {
      receipt_ref: old.receipt_ref,
      held_at_utc: new Date(lastWeek).toISOString(),
      answer: "ACCEPT_WITH_CHANGES",
      dissent: [{ member_id: "mock:rejecting", choice: "REJECT" }],
    },
  ]);
  const [recent, older] = await questionsFor(nexus, {});
  for (const [filter, expected] of [
    [{ query: "mock reads" }, [recent, older]],
    [{ query: "cafe" }, [recent]],
    [{ query: "密码" }, [recent]],
    [{ query: 'postgres" OR (safe*' }, []],
    [{ query: "?!" }, []],
    [{ dissent: true }, [older]],
    [{ since: "2d" }, [recent]],
    [{ since: "yesterday", query: "mock" }, [recent]],
    [{ since: "2 weeks ago", dissent: true, query: "mock" }, [older]],
    [{ since: "2999-01-01" }, []],
  ]) {
    expect(await questionsFor(nexus, filter), JSON.stringify(filter)).toEqual(expected);
  }
  expect(await nexus.call("history.search", { limit: 1 })).toMatchObject({
    councils: [{ question: recent }],
    more: true,
  });
  for (const since of ["soonish", "01/02/2027"])
    await expect(nexus.call("history.search", { since })).rejects.toThrow(since);
});

test("show takes last, or the start of either ref, and gives what ask gave", async () => {
  const nexus = testRuntime();
  await expect(nexus.call("history.show", {})).rejects.toThrow("No Council has been held");
  const ask = (question) => nexus.call("council.ask", { question, seats: SPLIT });
  const { result, receipt_ref, session_ref } = await ask("First?");
  await ask("Second?");
  for (const ref of [receipt_ref, receipt_ref.slice(7, 14), session_ref.slice(0, 15).toUpperCase()]) {
    expect(await nexus.call("history.show", { ref })).toMatchObject({ question: "First?", result, receipt_ref });
  }
  expect((await nexus.call("history.show", { ref: "last" })).question).toBe("Second?");
  await ask("First?");
  expect(await questionsFor(nexus, { query: "mock" })).toEqual(["First?", "Second?"]);
  await expect(nexus.call("history.show", { ref: "00000000" })).rejects.toThrow("No Council or receipt");
  await expect(nexus.call("history.show", { ref: "xyz" })).rejects.toThrow("not a ref");
});

test("a prefix that two refs share is refused", async () => {
  const nexus = testRuntime({ inMemory: true });
  const seen = new Set();
  for (let index = 0; ; index += 1) {
    const { receipt_ref } = await nexus.call("council.run", {
      question: `Q${index}`,
      procedure: "vote",
      members: mocks("a", "b", "c"),
    });
    const ref = receipt_ref.slice(7, 11);
    if (seen.has(ref)) return expect(nexus.call("history.show", { ref })).rejects.toThrow("Several refs");
    seen.add(ref);
  }
});

test("one damaged object fails only what needs it, by name, and its receipt neither verifies nor exports", async () => {
  const home = tempDir({ "world/.DS_Store": "\0", "world/tmp123": "" });
  const nexus = testRuntime({ home });
  const hurt = await nexus.call("council.ask", { question: "Damaged?", seats: SPLIT });
  await nexus.call("council.ask", { question: "Whole?", seats: SPLIT });
  const db = new Database(join(home, "world/world.sqlite"), { schema: "" });
  db.run("UPDATE entries SET body = replace(body, 'Damaged?', 'Changed?')");
  db.close();
  const { councils, warnings } = await nexus.call("history.search", {});
  expect(councils).toMatchObject([{ question: "Whole?" }]);
  expect(warnings[0]).toContain(hurt.question_ref);
  const ref = hurt.receipt_ref;
  expect(await nexus.call("history.verify", { ref })).toMatchObject({
    status: "failed",
    problems: [expect.stringContaining(hurt.question_ref)],
  });
  await expect(nexus.call("receipt.export", { ref })).rejects.toThrow("does not verify");
});

test("a session in the Python runtime's form lists, shows and travels", async () => {
  const source = testRuntime();
  await source.call("council.run", {
    question: "Is the ferry late?",
    members: mocks("supportive", "supportive", "rejecting"),
  });
  const { objects } = (await source.call("receipt.export", {})).file;
  const home = tempDir();
  const world = new World(join(home, "world"));
  const [receipt, ...inputs] = objects;
  const session = inputs.pop();
  const { kind, options, procedure, absent, not_asked, evidence_coverage, usage, ...kept } = session.payload;
  const { answer, agreement, citations, ruling, ...result } = kept.result;
  const revealed_ballots = kept.revealed_ballots.map(({ quotes, ...ballot }) => ballot);
  const roster = kept.roster.map((entry) => ({ ...entry, actor_metadata: {} }));
  for (const { object_id, ...draft } of inputs) world.put(draft);
  const old = world.put({
    object_type: session.object_type,
    provenance: session.provenance,
    payload: { ...kept, result, revealed_ballots, roster },
  });
  world.put({
    object_type: "receipt",
    provenance: receipt.provenance,
    payload: { ...receipt.payload, result_ref: old.object_id },
  });
  world.store.close();

  expect((await runCli(["history", "ferry"], { home })).stdout).toContain("ACCEPT_WITH_CHANGES (2 of 3)");
  expect((await runCli(["show", "--html", "last"], { home })).stdout).toContain("2 of 3 after six rounds");
  const nexus = testRuntime({ home });
  const { file } = await nexus.call("receipt.export", {});
  expect((await nexus.call("receipt.verify_file", { file })).status).toBe("verified");
});

test("a follow-up goes to the same seats with the same evidence, and they are told what went before", async () => {
  const filler = "Nothing of note happened on this day.\n".repeat(3000);
  const [home, cwd] = [tempDir(), tempDir({ "log.txt": `${filler}The ferry sank in a storm.\n${filler}` })];
  const model = await startModel(() => ({ rationale: "The log says so.", quotes: [], choice: "It sank" }), {
    window: 8192,
  });
  const seats = model.seats("ann", "bob", "cyd").flatMap((seat) => ["-m", seat]);
  await runCli(["ask", "What became of the ferry?", "-f", "log.txt", ...seats], { home, cwd });
  expect((await runCli(["ask", "--continue", "Why?"], { home })).code).toBe(0);
  expect((await runCli(["ask", "--continue", "last", "And then?"], { home })).code).toBe(0);
  expect(model.calls).toHaveLength(9);
  for (const text of ["Question: Why?", "Earlier question: What became of the ferry?", "It sank", "in a storm"]) {
    expect(model.calls[3].prompt).toContain(text);
  }
  expect(model.calls[6].prompt).toMatch(
    /Earlier question: Why\?.*Earlier question: What became.*Question: And then\?/s,
  );
  expect(model.calls[6].prompt).toContain("in a storm");
});
