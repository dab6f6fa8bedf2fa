import { PassThrough, Readable } from "node:stream";
import { text } from "node:stream/consumers";
import fc from "fast-check";
import { expect, test } from "vitest";
import { startModel } from "../../testing/model-server.ts";
import { mocks, runCli, startRpc, tempDir, testRuntime } from "../../testing/nexus.ts";
import { serveJsonl } from "./serve.ts";

test("with no command and no terminal, nexus serves JSON lines and keeps number forms", async () => {
  const request =
    '{"operation":"world.create","request_id":"r1","object_type":"n","payload":{"x":[1.0,9007199254740993]}}';
  const { stdout, code } = await runCli([], { input: `\r\n${request}\r\n` });
  expect(stdout).toMatch(/^\{.*"payload":\{"x":\[1\.0,9007199254740993\]\}.*"request_id":"r1".*\}\n$/);
  expect(code).toBe(0);
});

test("an oversize or malformed line is refused, and the next one works", async () => {
  const { send, sendRaw } = startRpc();
  expect(await sendRaw("x".repeat(33 * 2 ** 20))).toMatch(/request_too_large.*32 MiB/);
  expect(await sendRaw("[".repeat(30e6))).toMatch(/128 levels/);
  expect(await sendRaw(Buffer.from([0x22, 0xff, 0x22]))).toMatch(/invalid_json.*UTF-8/);
  expect((await send({ operation: "system.health" })).status).toBe("ok");
});

test("roots that overlap are refused as JSON", async () => {
  const dir = tempDir();
  const { stdout, code } = await runCli(["rpc", "--world", dir, "--trap-root", `${dir}/trap`]);
  expect(JSON.parse(stdout).error.message).toContain("world root holds the trap root");
  expect(code).toBe(2);
});

test("two processes share a world without waiting for each other's Councils", async () => {
  const home = tempDir();
  const other = startRpc({ home });
  let meanwhile;
  const model = await startModel(async () => {
    meanwhile ??= other.send({ operation: "council.run", question: "Quick?", members: mocks("a", "b", "c") });
    await meanwhile;
    return { choice: "ACCEPT" };
  });
  const slow = startRpc({ home });
  const { receipt_ref } = await slow.send({
    operation: "council.run",
    question: "Slow?",
    procedure: "vote",
    members: model.members("a", "b", "c"),
  });
  expect((await other.send({ operation: "receipt.verify", receipt_ref })).status).toBe("verified");
  expect((await slow.send({ operation: "receipt.verify", receipt_ref: (await meanwhile).receipt_ref })).status).toBe(
    "verified",
  );
});

test("any line gets exactly one answer, and never an unexpected failure", async () => {
  const nexus = testRuntime({ inMemory: true });
  const fields = fc.constantFrom(
    "text",
    "question",
    "members",
    "payload",
    "object_type",
    "request_id",
    "member",
    "message",
    "limit",
  );
  const operation = fc.constantFrom(
    "world.create",
    "council.run",
    "actor.chat",
    "stenographer.list",
    "security.scrub_preview",
    "__proto__",
  );
  const request = fc
    .tuple(operation, fc.dictionary(fields, fc.jsonValue()))
    .map(([operation, rest]) => JSON.stringify({ operation, ...rest }));
  await fc.assert(
    fc.asyncProperty(
      fc.oneof(
        request,
        fc.json(),
        fc.string().map((noise) => `{${noise}`),
      ),
      async (line) => {
        const output = new PassThrough();
        const answer = text(output);
        await serveJsonl(nexus, Readable.from([Buffer.from(line)]), output);
        output.end();
        expect(await answer).toMatch(/^[^\n]+\n$/);
        expect(JSON.parse(await answer).error?.code).not.toBe("internal_error");
      },
    ),
    { numRuns: 500 },
  );
});
