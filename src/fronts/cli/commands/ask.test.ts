import { expect, test } from "vitest";
import { startModel, startServer } from "../../../testing/model-server.ts";
import { fakeKey, filesHolding, runCli, spawnCli, tempDir } from "../../../testing/nexus.ts";

const seatFlags = (seats) => seats.flatMap((seat) => ["-m", seat]);
const mockFlags = (...profiles) => seatFlags(profiles.map((profile) => `mock:${profile}`));

test("with no model, the offline seats quote the answer with its file and line", async () => {
  const { stdout, code } = await runCli(["ask", "What caused the outage?", "-f", "examples/incident-report.md"]);
  expect(stdout).toMatch(/^The outage was caused by an expired TLS certificate.*\n3 of 3, blind\n/);
  expect(stdout).toContain("examples/incident-report.md:8");
  expect(stdout).toMatch(/No model sat.*nexus setup/s);
  expect(code).toBe(0);
});

test("they abstain when the evidence does not answer", async () => {
  const { stdout, code } = await runCli(["ask", "Who won the chess final?", "-f", "examples/incident-report.md"]);
  expect(stdout).toMatch(/^No answer/);
  expect(code).toBe(3);
});

test("piped input is evidence, and its secrets are reported", async () => {
  const input = `The ferry leaves at six.\nKey: ${fakeKey()}\n`;
  const { result, warnings } = JSON.parse(
    (await runCli(["ask", "When does the ferry leave?", "--json"], { input })).stdout,
  );
  expect(result.citations[0]).toMatchObject({ verified: true, name: "stdin", line: 1 });
  expect(warnings).toEqual(["Redacted 1 secret in stdin (OPENAI_STYLE_TOKEN)."]);
});

test.each([
  [["supportive", "supportive", "rejecting"], 0],
  [["supportive", "rejecting", "rejecting"], 1],
  [["supportive", "balanced", "rejecting"], 3],
])("judge with %j exits %i", async (profiles, expected) => {
  expect((await runCli(["judge", "It is safe.", ...mockFlags(...profiles)])).code).toBe(expected);
});

test("the screen shows how firm the answer is, the dissent and the absent seat, with no escape from a model", async () => {
  const model = await startModel(({ model }) =>
    model === "dee"
      ? (response) => response.writeHead(404).end()
      : { rationale: `\u001b[2J${model} says so`, choice: model === "cyd" ? "B" : "A" },
  );
  const { stdout } = await runCli([
    "ask",
    "Which?",
    "-o",
    "tea",
    "-o",
    "coffee",
    ...seatFlags(model.seats("ann", "bob", "cyd", "dee")),
  ]);
  expect(stdout).toMatch(
    /^tea\n2 of 4 after an exchange.*Reasons\n {2}ann: ann says so.*Dissent\n {2}cyd → coffee.*Absent\n {2}dee: HTTP 404.*receipt object:/s,
  );
  expect(stdout).not.toContain("\u001b");
});

test("Ctrl-C cancels the calls in flight", async () => {
  let calls = 0;
  const endpoint = await startServer((request) => request.method === "POST" && calls++ === 0 && child.kill("SIGINT"));
  const { child, closed } = spawnCli(["ask", "Well?", "-m", `openai_local:m@${endpoint}/v1`]);
  child.stdin.end();
  expect(await closed).toEqual([130, null]);
});

test.each([
  [["ask", " "], /question must not be empty/],
  [["ask", "Why?", "-f", "missing.md"], /missing\.md/],
  [["ask", "Why?", "-f", "photo.png"], /photo\.png.*binary/],
  [["ask", "Why?", "-m", "gpt"], /"gpt" is not a seat.*ollama/],
  [["ask", "Why?", "-m", "ollama:m@http://models.invalid"], /loopback/],
  [["ask", "Why?", "-o", "only"], /at least two options/],
  [["ask", "Why?", "--council", "none"], /no saved council/],
  [["ask", "Why?", "--procedure", "duel"], /vote, adaptive, hats/],
  [["aks"], /Did you mean ask/],
])("%j gets one line and exit 2", async (args, message) => {
  const cwd = tempDir({ "photo.png": Buffer.from([0x89, 0x50, 0, 0, 1]) });
  const { stdout, stderr, code } = await runCli(args, { cwd });
  expect(stderr).toMatch(/^nexus: [^\n]+\n$/);
  expect(stderr).toMatch(message);
  expect({ stdout, code }).toEqual({ stdout: "", code: 2 });
});

async function pricedSeat() {
  const model = await startModel(() => ({ choice: "yes" }));
  const [seat] = model.seats("m");
  const home = tempDir({ "config.toml": `[seats."${seat}"]\nprice = { input = 10, output = 100 }\n` });
  return {
    model,
    run: (...flags) => runCli(["ask", "Is it safe?", "-m", seat, ...flags], { home, input: `Key ${fakeKey()}` }),
    home,
  };
}

test("a dry run shows the very prompt and its cost, and sends and stores nothing", async () => {
  const { model, run, home } = await pricedSeat();
  const { messages, estimate } = JSON.parse((await run("--dry-run", "--json")).stdout);
  expect(estimate.if_split.cost_usd).toBeGreaterThan(estimate.if_agreed.cost_usd);
  expect(model.calls).toEqual([]);
  expect(filesHolding(home, "REDACTED")).toEqual([]);
  await run();
  expect(model.calls[0].messages).toEqual(messages);
});

test("a cost limit stops before the call that could pass it", async () => {
  const { model, run } = await pricedSeat();
  expect(await run("--max-cost", "0.01")).toMatchObject({ code: 2, stderr: expect.stringContaining("cost limit") });
  expect(model.calls).toEqual([]);
  expect((await run("--max-cost", "5")).stdout).toMatch(/3 calls .* \$0\.00\d/);
});

test("an open but silent stdin is not waited for, and input that comes too late stops the run", async () => {
  expect(await spawnCli(["ask", "What is 2 + 2?"]).closed).toEqual([0, null]);
  const endpoint = await startServer(() => child.stdin.write("late evidence"));
  const { child, closed } = spawnCli(["ask", "Well?", "-m", `openai_local:m@${endpoint}`]);
  expect(await closed).toEqual([2, null]);
});
