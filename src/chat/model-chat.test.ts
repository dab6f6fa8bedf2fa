import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test, vi } from "vitest";
import { sse, startModel } from "../testing/model-server.ts";
import { fakeKey, spawnCli } from "../testing/nexus.ts";
import { workshop } from "../tools/testing/workshop.ts";

const files = { "a.txt": "alpha", "b.txt": "beta", "README.md": "first" };
const read = (path) => ({ tool: "read", args: { path } });

async function withModel(reply, { window = undefined, ...options } = {}) {
  const model = await startModel(reply, { window });
  const shop = workshop({ files, ...options });
  const say = (message, fields = {}) =>
    shop.nexus.call("chat.turn", { message, seat: model.seats("m")[0], tools: true, ...fields });
  return { ...shop, calls: model.calls, say };
}

test("a reply is printed as it arrives", async () => {
  let finish;
  const model = await startModel(() => (response) => {
    response.write(sse({ choices: [{ delta: { content: "Once upon a " } }] }));
    finish = () =>
      response.end(`${sse({ choices: [{ delta: { content: "time." }, finish_reason: "stop" }] })}data: [DONE]\n\n`);
  });
  const { child, closed } = spawnCli(["chat", ...model.seats("m")]);
  let stdout = "";
  child.stdout.on("data", (chunk) => (stdout += chunk));
  child.stdin.end("Tell a story\n");
  await vi.waitFor(() => expect(stdout).toContain("Once upon"), 20_000);
  finish();
  await closed;
  expect(stdout).toBe("Once upon a time.\n");
});

test("turns of one conversation take their turn, and the model sees the scrubbed history", async () => {
  const { say, calls } = await withModel(async ({ turn }) => sleep(30, `reply ${turn}`));
  const { session } = await say(`My key is ${fakeKey()}`, { tools: false });
  const answers = await Promise.all(
    ["a", "b"].map(async (message) => (await say(message, { session, tools: undefined })).answer),
  );
  expect(answers.sort()).toEqual(["reply 1", "reply 2"]);
  expect(calls.at(-1).prompt).toContain("My key is <REDACTED");
  expect(calls.at(-1).prompt).not.toContain("tools");
});

test("a model uses tools under the same rules, and a run that worked becomes a recipe", async () => {
  const script = [
    `I will look.\n\`\`\`json\n${JSON.stringify(read("a.txt"))}\n\`\`\``,
    { name: "grep", arguments: { pattern: "a$", path: "a.txt" } },
    "It says alpha.",
  ];
  const { say, calls, nexus } = await withModel(({ turn }) => script[turn]);
  expect((await say("Inspect a.txt")).answer).toBe("It says alpha.");
  expect(calls[1].last).toBe('<evidence tool="read" status="ok">\nalpha\n</evidence>');
  expect(await nexus.call("chat.turn", { message: "please inspect b.txt" })).toMatchObject({
    intent: "recipe",
    answer: "beta\n\nb.txt:1: beta",
  });
  expect((await nexus.call("chat.turn", { message: "do not inspect b.txt" })).intent).toBe("unknown");

  const writer = await withModel(
    ({ turn }) => [{ tool: "write", args: { path: "a.txt", content: "x" } }, "Refused."][turn],
  );
  expect((await writer.say("Overwrite it")).tool_calls).toMatchObject([{ status: "denied" }]);
  expect(writer.contents("a.txt")).toBe("alpha");
});

test.each([
  ["the same call", () => read("a.txt"), 3, "made this call before"],
  ["empty results", ({ turn }) => ({ tool: "grep", args: { pattern: `z${turn}` } }), 3, "found nothing. Try"],
  ["failing calls", ({ turn }) => read(`gone${turn}`), 6, "does not exist"],
])("the gate stops a model that is stuck on %s", async (_, reply, most, warning) => {
  const { say, calls } = await withModel(reply);
  const turn = await say("Go");
  expect(turn.tool_calls).toHaveLength(most);
  expect(turn.answer).toContain("gave no answer");
  expect(calls[2].last).toContain(warning);
  expect(calls.at(-1).last).toContain("Answer now");
});

test("old turns are compressed to fit the window, and a full context forces an answer", async () => {
  const long = await withModel(() => "word ".repeat(400), { window: 2048 });
  let session;
  for (let turn = 0; turn < 8; turn += 1) ({ session } = await long.say(`Question ${turn}`, { session, tools: false }));
  expect(long.calls.at(-1).prompt.length / 4).toBeLessThan(0.75 * 2048);
  expect(long.calls.at(-1).prompt).toContain("Question 0");

  const big = { big: `${"x".repeat(150)}\n`.repeat(50) };
  const full = await withModel(({ last }) => (last.includes("Answer now") ? "Done." : read("big")), {
    window: 2560,
    files: big,
  });
  expect(await full.say("Go")).toMatchObject({ answer: "Done.", tool_calls: [{ tool: "read" }] });
});

test("a guessed read is served only while its file is untouched", async () => {
  const run = async (meanwhile) => {
    const shop = await withModel(async ({ turn, last }) => {
      if (turn === 1) await sleep(50).then(() => meanwhile(shop));
      return [{ tool: "ls", args: {} }, read("README.md"), last][turn];
    });
    await sleep(2100);
    const { answer } = await shop.say("Look around");
    const reads = readFileSync(join(shop.home, "audit.jsonl"), "utf8").match(/"command":"read"/g).length;
    return [answer.split("\n")[1], reads];
  };
  const change = ({ workspace }) => writeFileSync(join(workspace, "README.md"), "later");
  expect(await Promise.all([run(() => {}), run(change)])).toEqual([
    ["first", 1],
    ["later", 2],
  ]);
});
