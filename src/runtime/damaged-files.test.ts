import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { canonical } from "../core/canonical.ts";
import { NexusError } from "../core/errors.ts";
import { parseJson } from "../core/parse-json.ts";
import { openNexus } from "../index.ts";
import { diffText, parseDiff } from "../review/diff.ts";
import { damaged } from "../testing/damage.ts";
import { mocks, tempDir, testRuntime } from "../testing/nexus.ts";

/** What the work gives, or nothing if it is refused in words that we chose. */
async function unlessRefused(work) {
  try {
    return await work();
  } catch (error) {
    if (!(error instanceof NexusError) || error.code === "internal_error") throw error.cause ?? error;
    return undefined;
  }
}

async function smallWorld() {
  const nexus = testRuntime();
  await nexus.call("wall.post", { author_id: "ann", text: "hello" });
  await nexus.call("council.run", { question: "Ship?", procedure: "vote", members: mocks("a", "b", "rejecting") });
  return nexus;
}

test("a damaged diff is refused, or read in a form that reads back the same", async () => {
  await fc.assert(
    fc.asyncProperty(damaged(readFileSync("examples/cart.diff", "utf8")), async (text) => {
      const files = await unlessRefused(() => parseDiff(text));
      if (files) expect(diffText(parseDiff(diffText(files)))).toBe(diffText(files));
    }),
    { numRuns: 500 },
  );
});

test("a hunk with a broken header is refused, not left unread", () => {
  expect(() => parseDiff("--- a/x\n+++ b/x\n@@ ... @@\n-old\n+new\n")).toThrow(/Line 3 .* hunk header/);
});

test("a damaged bundle is imported only if it still means the same", async () => {
  const text = canonical((await (await smallWorld()).call("world.export", {})).bundle);
  const other = testRuntime({ inMemory: true });
  await fc.assert(
    fc.asyncProperty(damaged(text), async (sent) => {
      if (await unlessRefused(() => other.call("world.import", { bundle: parseJson(sent) })))
        expect(canonical(parseJson(sent))).toBe(text);
    }),
    { numRuns: 300 },
  );
});

test("a damaged receipt file verifies only if it still means the same", async () => {
  const text = canonical(parseJson(readFileSync("examples/receipts/review.receipt", "utf8")));
  const nexus = openNexus({ home: tempDir(), env: {}, inMemory: true });
  await fc.assert(
    fc.asyncProperty(damaged(text), async (sent) => {
      const checked = await unlessRefused(() => nexus.verify({ text: sent }));
      if (checked?.status === "verified") expect(canonical(parseJson(sent.trim()))).toBe(text);
    }),
    { numRuns: 300 },
  );
});

test("an Ark with any file damaged does not verify", async () => {
  const nexus = await smallWorld();
  const ark_root = join(tempDir(), "ark");
  await nexus.call("world.ark.create", { destination: ark_root });
  const changes = readdirSync(ark_root, { recursive: true })
    .map((name) => join(ark_root, name))
    .filter((path) => statSync(path).isFile())
    .map((path) => fc.tuple(fc.constant(path), damaged(readFileSync(path, "utf8"))));
  await fc.assert(
    fc.asyncProperty(fc.oneof(...changes), async ([path, text]) => {
      const whole = readFileSync(path, "utf8");
      writeFileSync(path, text);
      const verified = await unlessRefused(() => nexus.call("world.ark.verify", { ark_root })).finally(() =>
        writeFileSync(path, whole),
      );
      expect(Boolean(verified)).toBe(text === whole);
    }),
  );
});
