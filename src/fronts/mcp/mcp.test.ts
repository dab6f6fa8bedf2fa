import { once } from "node:events";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { expect, onTestFinished, test, vi } from "vitest";
import { finding, repository } from "../../review/testing/changes.ts";
import { startModel } from "../../testing/model-server.ts";
import { BINARY, runCli, tempDir } from "../../testing/nexus.ts";

async function connect(args, { home = tempDir(), cwd = undefined } = {}) {
  const client = new Client({ name: "test", version: "1" });
  const env = { PATH: process.env.PATH, HOME: home, NEXUS_HOME: home };
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args: [BINARY, "mcp", ...args], env, cwd }),
  );
  onTestFinished(() => client.close());
  return { client, call: (name, input, options = undefined) => client.callTool({ name, arguments: input }, options) };
}

const seatFlags = (model) => model.seats("ann", "bob", "cyd").flatMap((seat) => ["-m", seat]);

test("the official client drives every tool", async () => {
  const home = tempDir();
  const { cwd } = repository({ "notes.md": "The ferry leaves at six.\n" });
  const model = await startModel(({ schema, prompt }) =>
    schema.properties.findings
      ? { findings: [finding(1, "It is late.", "low", "notes.md")] }
      : {
          rationale: "So it says.",
          quotes: ["leaves at six"],
          choice: prompt.includes("Proposition") ? "REJECT" : "six",
        },
  );
  const { client, call } = await connect(["--root", cwd, ...seatFlags(model)], { home });
  const { tools } = await client.listTools();
  expect(tools.map(({ name }) => name)).toEqual(["ask", "judge", "review", "history", "show", "verify"]);

  const progress = [];
  const asked = await call(
    "ask",
    { question: "When is the ferry?", files: ["*.md"] },
    { onprogress: (step) => progress.push(step) },
  );
  expect(asked.structuredContent.result.answer).toBe("six");
  expect(asked.content[0].text).toContain("✓ notes.md:1");
  expect(progress[0]).toMatchObject({ progress: 1, message: "Round: ballot" });

  expect((await call("judge", { claim: "It leaves at ten." })).structuredContent.result.ruling).toBe("rejected");
  expect((await call("review", { rev: "HEAD" })).structuredContent.result.findings).toMatchObject([
    { status: "confirmed" },
  ]);
  const { councils } = (await call("history", { query: "ferry" })).structuredContent;
  expect(councils).toMatchObject([{ receipt_ref: asked.structuredContent.receipt_ref }]);
  expect((await call("show", { ref: councils[0].receipt_ref })).content[0].text).toContain("When is the ferry?");
  await runCli(["export", "--out", "r.json"], { home, cwd });
  for (const receipt of ["last", "r.json"])
    expect((await call("verify", { receipt })).structuredContent.status).toBe("verified");
});

test("a client reads no file outside the roots, and names no seat", async () => {
  const dir = tempDir({ "in/.env": "A=1", "in/home/auth/x": "x", "out.txt": "private" });
  const model = await startModel(() => "unused");
  const [rooted, rootless] = await Promise.all([
    connect(["--root", join(dir, "in"), ...seatFlags(model)], { home: join(dir, "in/home") }),
    connect([], { cwd: dir }),
  ]);
  for (const [server, name, input, message] of [
    [rooted, "ask", { question: "?", files: ["../out.txt"] }, "outside the folders"],
    [rooted, "judge", { claim: "?", files: [".env"] }, "secret file"],
    [rooted, "ask", { question: "?", files: ["home/auth/x"] }, "credentials"],
    [rooted, "review", { repo: dir }, "outside the folders"],
    [rooted, "verify", { receipt: join(dir, "out.txt") }, "outside the folders"],
    [rooted, "ask", { question: "?", council: "other" }, "fixed the seats"],
    [rootless, "ask", { question: "?", files: ["out.txt"] }, "--root"],
    [rootless, "ask", { question: "?", seats: model.seats("ann") }, "additional properties"],
  ]) {
    expect(await server.call(name, input)).toMatchObject({
      isError: true,
      content: [{ text: expect.stringContaining(message) }],
    });
  }
  expect(model.calls).toEqual([]);
});

test("cancelling a call, or leaving, hangs up on the seats", async () => {
  const hangUps = [];
  const model = await startModel(() => (response) => hangUps.push(once(response, "close")));
  const { client, call } = await connect(seatFlags(model));
  const cancel = new AbortController();
  const cancelled = call("ask", { question: "Slow?" }, { signal: cancel.signal });
  await vi.waitFor(() => expect(hangUps).toHaveLength(3), 20_000);
  cancel.abort();
  await expect(cancelled).rejects.toThrow();
  await Promise.all(hangUps);
  expect((await call("history", {})).structuredContent.councils).toEqual([]);

  call("ask", { question: "Slower?" }).catch(() => {});
  await vi.waitFor(() => expect(hangUps).toHaveLength(6), 20_000);
  await client.close();
  await Promise.all(hangUps);
});
