import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { sse, startModel } from "../../testing/model-server.ts";
import { fakeKey, filesHolding, runCli, tempDir } from "../../testing/nexus.ts";
import { lacks } from "../../testing/programs.ts";
import { openTerminal } from "./testing/terminal.ts";

const inTmux = test.skipIf(lacks("tmux", "-V"));
const NOTES = { "notes.md": "The outage was caused by an expired certificate.\n" };
const seated = (model, ...names) => ["tui", ...model.seats(...names).map((seat) => `-m ${seat}`)];
const streams = (text) => (response) => response.write(sse({ choices: [{ delta: { content: text } }] }));

inTmux("a Council keeps its ballots sealed, shows a card, and is still there after a restart", async () => {
  let release;
  const held = new Promise((resolve) => {
    release = resolve;
  });
  const model = await startModel(async ({ model }) => {
    if (model === "cy") await held;
    const quotes = [model === "cy" ? "The disk was full." : "caused by an expired certificate"];
    return { rationale: `${model} reasons so`, quotes, choice: model === "cy" ? "B" : "A" };
  });
  const terminal = await openTerminal({ cwd: tempDir(NOTES), rows: 30 });
  expect(await terminal.start()).toMatch(/offline engine sits[\s\S]*\/setup/);
  await terminal.enter(`/seat ${model.seats("al", "bo", "cy").join(" ")}`, "Seated: al, bo, cy.");
  terminal.type("/upload no");
  terminal.press("Tab");
  await terminal.sees("/upload notes.md");
  await terminal.enter("", "Attached notes.md");
  await terminal.enter("/topic Why was it down?");
  await terminal.enter("/procedure vote");
  await terminal.enter("/options certificate | disk");
  const waiting = await terminal.enter("/ask", /al ballot sealed\n.*bo ballot sealed\n.*cy thinking/);
  expect(waiting).not.toContain("reasons so");
  release();
  const card = await terminal.sees("/verify checks it");
  expect(card).toMatch(/┃ certificate\n┃ 2 of 3, blind\n┃ █{12}░{6} 2 {2}certificate\n┃ █{6}░{12} 1 {2}disk/);
  expect(card).toMatch(/Dissent\n.*cy → disk[\s\S]*✓ notes.md:1[\s\S]*✗ not in the evidence \(cy\)/);
  expect(card).toContain("1 document · 330 tokens");

  await terminal.enter("/quit", "exit 0");
  expect([terminal.flag("alternate_on"), terminal.flag("cursor_flag"), terminal.flag("wrap_flag")]).toEqual([
    "0",
    "1",
    "1",
  ]);
  expect(await terminal.start()).toMatch(/Why was it down\?[\s\S]*Seated: al, bo, cy[\s\S]*vote · 1 document/);
  terminal.press("Up", "Up");
  await terminal.sees("#observatory> /ask");
  terminal.press("C-c");
  await terminal.enter("/show", "2 of 3, blind");
});

inTmux("seats stream while typing goes on, the screen follows a resize, and Esc cancels", async () => {
  const model = await startModel(({ model }) => streams(`${model} says 你好世界 ${"and more ".repeat(12)}end `));
  const terminal = await openTerminal({ columns: 160, rows: 50 });
  await terminal.start(...seated(model, "al", "bo", "cy"));
  await terminal.enter("/procedure hats");
  expect(await terminal.enter("Why?", /al says.*│ bo says.*│ cy says/)).toMatch(/│ SEATS[\s\S]*│ {3}thinking/);
  await terminal.enter("And then?", "1 waiting");
  terminal.type("half typed");
  await terminal.sees("#observatory> half typed");

  terminal.resize(6, 2);
  await terminal.loses("al says");
  terminal.resize(60, 24);
  const narrow = await terminal.sees(/^. al\n {2}more[\s\S]*^. bo\n {2}more[\s\S]*^. cy\n {2}more/m);
  expect(narrow).not.toContain("SEATS");
  terminal.press("Escape");
  expect(await terminal.sees("Cancelled.")).toContain("#observatory> half typed");
  await terminal.loses("Esc cancels");
  expect(model.calls).toHaveLength(3);
});

inTmux("a typed secret is never shown again or kept, and a model cannot drive the terminal", async () => {
  const attack = "\u001b]2;owned\u0007\u001b[2J\u009b31m\u001b[?1049l**bold** &#27;[5m [here](http://a.test/x)";
  const model = await startModel(() => attack);
  const terminal = await openTerminal();
  await terminal.start(...seated(model, "al"));
  await terminal.enter("/msg al", "A private chat");
  terminal.paste(`first line\nmy key is ${fakeKey()}`);
  const screen = await terminal.enter("", "here (http://a.test/x)");
  expect(screen).toMatch(/A secret was redacted[\s\S]*first line\n +my key is <REDACTED[\s\S]*<al> 31mbold/);
  expect(terminal.flag("pane_title")).not.toBe("owned");
  expect(terminal.flag("alternate_on")).toBe("1");
  await terminal.enter("/save log.txt", "Wrote log.txt");
  terminal.press("Up", "Up");
  expect(await terminal.sees("al> first line")).not.toContain(fakeKey());
  expect(filesHolding(terminal.home, "first line")).toEqual(expect.arrayContaining(["log.txt", "tui-state.json"]));
  expect(filesHolding(terminal.home, fakeKey())).toEqual([]);
  expect(statSync(join(terminal.home, "tui-state.json")).mode & 0o777).toBe(0o600);
});

inTmux("the terminal is given back on suspending, and after a signal, which also ends an open incident", async () => {
  const terminal = await openTerminal();
  await terminal.start();
  await terminal.enter("/trap open", "The incident is ACTIVE");
  terminal.press("C-z");
  await terminal.sees("Stopped");
  expect(terminal.flag("alternate_on")).toBe("0");
  await terminal.enter('clear; fg; echo "exit $?"', "#trap-control>");
  process.kill(terminal.jobs()[0], "SIGTERM");
  await terminal.sees("exit 143");
  expect([terminal.flag("alternate_on"), terminal.flag("cursor_flag")]).toEqual(["0", "1"]);
  await terminal.enter("stty -a | grep -o ' echo '", /^ echo$/m);
  expect(JSON.parse((await runCli(["trap"], { home: terminal.home })).stdout).active).toBe(false);
});

inTmux("a dangerous tool is never run from a private chat", async () => {
  const cwd = tempDir();
  const terminal = await openTerminal({ cwd });
  await terminal.start();
  await terminal.enter('/msg offline write "hi" to made.txt', "needs your consent");
  expect(readdirSync(cwd)).toEqual([]);
});

test("without a terminal it says what to use", async () => {
  expect(await runCli(["tui"])).toMatchObject({ code: 2, stderr: expect.stringContaining("needs a terminal") });
});
