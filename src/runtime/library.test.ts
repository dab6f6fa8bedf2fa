import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import ts from "typescript";
import { expect, onTestFinished, test } from "vitest";
import { openNexus } from "../index.ts";
import { startModel } from "../testing/model-server.ts";
import { tempDir } from "../testing/nexus.ts";

function testNexus() {
  const nexus = openNexus({ home: tempDir(), env: {} });
  onTestFinished(() => nexus.close());
  return nexus;
}

test("the example in the docs is the file that is type-checked, and it runs on the built package", () => {
  const source = readFileSync("examples/library.ts", "utf8");
  expect(readFileSync("docs/library.md", "utf8")).toContain(source);
  const input = ts.transpile(source, { target: "es2023", module: "esnext" });
  const options = { input, env: { NEXUS_HOME: tempDir() }, cwd: resolve("."), stdio: "pipe" };
  const output = execFileSync(process.execPath, ["--input-type=module"], options).toString();
  expect(output).toMatch(/^Priya Nair.* 3 of 3\nverified\n$/);
});

test("a loop that starts after the run has ended still gets every event", async () => {
  const run = testNexus().judge("It holds.", { seats: ["mock:rejecting"] });
  expect((await run).result.ruling).toBe("rejected");
  const events = [];
  for await (const event of run) events.push(event.state ?? event.name);
  expect(events).toEqual(["ballot", "thinking", "thinking", "thinking", "answered", "answered", "answered"]);
});

test("an aborted run throws from its loop, and stores no Council", async () => {
  const nexus = testNexus();
  const model = await startModel(() => () => {});
  const abort = new AbortController();
  const loop = async () => {
    for await (const _ of nexus.ask("Slow?", { seats: model.seats("ann"), signal: abort.signal })) abort.abort();
  };
  await expect(loop()).rejects.toMatchObject({ code: "cancelled" });
  expect((await nexus.history()).councils).toEqual([]);
});
