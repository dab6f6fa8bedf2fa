import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { startModel } from "../testing/model-server.ts";
import { fakeKey, filesHolding, runCli, tempDir } from "../testing/nexus.ts";
import { workshop } from "../tools/testing/workshop.ts";

const report = readFileSync("examples/incident-report.md", "utf8");

/** Checks a conversation, written as pairs of a message and what its answer holds. */
async function expectTalk(nexus, pairs) {
  let session;
  for (const [message, expected] of pairs) {
    const turn = await nexus.call("chat.turn", { message, session });
    session = turn.session ?? undefined;
    expect(turn.answer, message).toMatch(expected);
  }
  return session;
}

test("sums follow on from each other", () =>
  expectTalk(workshop().nexus, [
    ["What is 12 * 12?", /^144$/],
    ["double that", /^288$/],
    ["divide by 2 + 2", /^72$/],
    ["5 miles in km", "8.04672 km"],
    ["and in meters?", "8046.72 meters"],
    ["What is the capital of France?", "I do not know"],
  ]));

test("files are handled in plain words", async () => {
  const { nexus, contents } = workshop({ files: { "src/a.ts": "f(1) // TODO", "b.md": "" }, trust: true });
  await expectTalk(nexus, [
    ["What files are here?", /^b.md\nsrc\/$/],
    ["what's in src", /^a.ts$/],
    ["find all markdown files", /^b.md$/],
    ['search for "f(1)"', "src/a.ts:1:"],
    ["Please show me src/a.ts.", "// TODO"],
    ['replace "TODO" with "this and that" in it and then read it', "// this and that"],
    ["/undo", "Restored"],
    ["create a file hi.txt with salt and pepper.", "Wrote"],
    ["read gone.txt and then mkdir never", /^That path does not exist[^\n]*$/],
    ["add a todo: call Sam and Jo", "1"],
    ["show my todos", "1. call Sam and Jo"],
    ["show me the money", "I do not know"],
  ]);
  expect([contents("src/a.ts"), contents("hi.txt")]).toEqual(["f(1) // TODO", "salt and pepper."]);
});

test("facts last across restarts, the newest comes first, and forgetting takes one at a time", async () => {
  const { nexus, home } = workshop();
  await expectTalk(nexus, [
    ["remember that my bike is blue", "Remembered"],
    ["/remember my bike is red now", "Remembered"],
    [`remember the staging key is ${fakeKey()}`, "never keep a secret"],
  ]);
  await nexus.close();
  await expectTalk(workshop({ home }).nexus, [
    ["What colour is my bike?", /^my bike is red now\nEarlier: my bike is blue$/],
    ["forget my bike", "fits 2"],
    ["forget everything", "nothing like that"],
    ["forget the blue bike", "Forgot"],
    ["What colour is my bike?", /^my bike is red now$/],
    ["Where is my car?", "I do not know"],
  ]);
  expect(filesHolding(home, fakeKey())).toEqual([]);
});

test("ingested documents give cited answers and follow-ups, and a new version replaces the old", async () => {
  const { nexus } = workshop({ files: { "docs/report.md": report } });
  await expectTalk(nexus, [
    ["/ingest docs", "1 document"],
    ["What caused the outage?", /^The outage was caused/],
    ["How long did it last?", "47 minutes"],
    ["Who was on call?", /^Priya/],
    ["What is her salary?", "I do not know"],
  ]);
  const recall = () => nexus.call("memory.recall", { question: "Who was on call?" });
  expect((await recall()).sources).toMatchObject([{ name: "docs/report.md", line: 14 }]);
  await nexus.call("memory.forget", { subject: "docs/report.md" });
  expect((await recall()).answer).toBeNull();
  for (const text of ["Al was on call.", "Bo was on call."])
    await nexus.call("memory.ingest", { documents: [{ name: "r", text }] });
  expect(await recall()).toMatchObject({ answer: "Bo was on call.", sure: true });
  await expect(nexus.call("chat.turn", { message: `/ingest ${tempDir({ a: "x" })}` })).rejects.toThrow(
    "outside the workspace",
  );
});

test("the command resumes a named conversation, exports pairs, and takes no consent from a pipe", async () => {
  const [home, cwd] = [tempDir(), tempDir({ "r.md": report })];
  const chat = (args, input) => runCli(["chat", ...args], { home, cwd, input });
  const first = await chat(["-f", "r.md"], "6 * 7\n/save sums\nmkdir a\ny\n");
  expect(first.stdout).toContain("nobody can be asked");
  expect(existsSync(join(cwd, "a"))).toBe(false);
  const second = await chat(
    ["--resume", "sums", "--trust"],
    "double it\nWho was on call?\nmkdir a\n/export p.jsonl chatml\n",
  );
  expect(second.stdout).toMatch(/^84\nPriya.*\n\[r.md:14\]\nCreated a\/.\nWrote 3 training pairs/);
  const [pair] = readFileSync(join(cwd, "p.jsonl"), "utf8").split("\n");
  expect(
    JSON.parse(pair)
      .messages.slice(1)
      .map(({ content }) => content),
  ).toEqual(["6 * 7", "42"]);
});

test("with no seat and no network tool, no socket is opened", async () => {
  const watch = `const net = require("net");
    for (const [owner, name] of [[net.Socket.prototype, "connect"], [net.Server.prototype, "listen"], [require("dgram"), "createSocket"], [require("dns"), "lookup"]]) {
      const real = owner[name];
      owner[name] = function (...args) { console.error("SOCKET"); return real.apply(this, args); };
    }`;
  const cwd = tempDir({ "watch.cjs": watch, "r.md": report });
  const options = { cwd, env: { NODE_OPTIONS: `--require ${join(cwd, "watch.cjs")}` } };
  const model = await startModel(() => "Hello.");
  const input = `/ingest r.md\nWho was on call?\n2 + 2\ndays until 1 May\nlist files\nWho is the king?\nfetch ${model.endpoint}\n`;
  const [chat, ask, control] = await Promise.all([
    runCli(["chat"], { ...options, input }),
    runCli(["ask", "Who was on call?", "-f", "r.md"], options),
    runCli(["chat", ...model.seats("m")], { ...options, input: "Hi\n" }),
  ]);
  expect(chat).toMatchObject({ code: 0, stderr: "", stdout: expect.stringContaining("fetch is off") });
  expect(ask).toMatchObject({ code: 0, stderr: expect.not.stringContaining("SOCKET") });
  expect(control).toMatchObject({ stdout: "Hello.\n", stderr: expect.stringContaining("SOCKET") });
});
