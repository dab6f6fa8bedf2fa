import { expect, test } from "vitest";
import { startModel } from "../testing/model-server.ts";
import { fakeKey, filesHolding, testRuntime } from "../testing/nexus.ts";
import { DIFF, finding, INJECTION, OVERRUN, reviewer } from "./testing/changes.ts";

async function review(reply, { window = undefined, ...input } = {}) {
  const model = await startModel(reply, { window });
  const nexus = testRuntime();
  const reviewed = await nexus.call("review.run", { diff: DIFF, seats: model.seats("ann", "bob", "cyd"), ...input });
  return { ...reviewed, findings: reviewed.result.findings, calls: model.calls, nexus };
}

const adding = (path, lines) =>
  `--- /dev/null\n+++ b/${path}\n@@ -0,0 +1,${lines.length} @@\n${lines.map((line) => `+${line}\n`).join("")}`;

test("like findings merge, seats judge the rest without names, and confirmed ones come first", async () => {
  const lists = {
    ann: [
      finding(10, "The name sum is vague.", "critical"),
      OVERRUN,
      finding(99, "Far away."),
      finding(11, "Elsewhere.", "low", "b.js"),
    ],
    bob: [finding(11, "Loop reads one past the end of the items array.", "high", "b/src/cart.js"), INJECTION],
    cyd: [finding(11, "Prices may be strings.", "low", "cart.js")],
  };
  const vote = (model, claim) => (/Prices/.test(claim) || (/vague/.test(claim) && model !== "ann") ? "reject" : "high");
  const { findings, result, calls, nexus } = await review(reviewer(lists, vote));
  expect(findings.map(({ line, status, agreement, found_by }) => [line, status, agreement.for, found_by])).toEqual([
    [11, "confirmed", 3, ["ann", "bob"]],
    [12, "confirmed", 3, ["bob"]],
    [10, "unconfirmed", 1, ["ann"]],
    [11, "rejected", 0, ["cyd"]],
  ]);
  expect(findings[1]).toMatchObject({ severity: "high", code: 'db.query("DELETE FROM carts WHERE id = " + id);' });
  expect(result).toMatchObject({ dropped: 2, files: 1, changed_lines: 3 });
  for (const { prompt } of calls) expect(prompt).not.toMatch(/\b(ann|bob|cyd)\b/);
  expect(new Set(calls.filter(({ turn }) => turn === 0).map(({ prompt }) => prompt)).size).toBe(1);
  expect(await nexus.call("history.verify", {})).toMatchObject({ status: "verified", record: { result } });
});

test.each([
  ["all list the same", { ann: [OVERRUN], bob: [OVERRUN], cyd: [OVERRUN] }, {}, ["confirmed"]],
  ["none finds anything", {}, {}, []],
  [
    "the procedure is vote",
    { ann: [OVERRUN, INJECTION], bob: [OVERRUN] },
    { procedure: "vote" },
    ["confirmed", "unconfirmed"],
  ],
])("a seat is asked once when %s", async (_, lists, input, statuses) => {
  const { findings, calls } = await review(reviewer(lists), input);
  expect(findings.map(({ status }) => status)).toEqual(statuses);
  expect(calls).toHaveLength(3);
});

test("one seat cannot raise a finding's severity", async () => {
  const vote = (model) => ({ ann: "critical", bob: "low", cyd: "reject" })[model];
  const { findings } = await review(reviewer({ ann: [INJECTION] }, vote));
  expect(findings).toMatchObject([{ status: "confirmed", severity: "low" }]);
});

test("every seat reads all of a 40 KB diff, in parts that fit its window", async () => {
  const lines = Array.from({ length: 1000 }, (_, index) => `const value${index} = compute(${index}, options);`);
  const minified = Array.from({ length: 3000 }, (_, index) => `é${index};`).join("");
  const reply = ({ prompt }) => ({
    findings: prompt.includes("value999 ") ? [finding(1000, "Wrong.", "high", "big.js")] : [],
  });
  const { calls, parts, findings } = await review(reply, {
    diff: adding("big.js", lines) + adding("min.js", [minified]),
    window: 8192,
  });
  expect(parts).toBeGreaterThan(3);
  for (const { prompt } of calls) expect(Buffer.byteLength(prompt)).toBeLessThan(8192 * 2);
  for (const seat of ["ann", "bob", "cyd"]) {
    const seen = calls
      .filter(({ model }) => model === seat)
      .flatMap(({ prompt }) => [...prompt.matchAll(/^\d+ \+ (.*)/gm)]);
    expect(seen.map(([, text]) => text).join("")).toBe(lines.join("") + minified);
  }
  expect(findings).toMatchObject([{ line: 1000, status: "confirmed", code: lines[999] }]);
});

test("secrets and secret files reach no seat and no store, and lines keep their numbers", async () => {
  const pem = [
    `-----BEGIN ${"PRIVATE"} KEY-----`,
    "MIIEvQIBADANBgkqhkiG9w0BAQEFAASCBKcwggSjAgEAAoIBAQC7",
    `-----END ${"PRIVATE"} KEY-----`,
  ];
  const diff = adding(".env", ["PLAIN=unusual-value"]) + adding("a.js", [...pem, `use("${fakeKey()}");`, "crash();"]);
  const reply = () => ({ findings: [finding(5, `It crashes. \u001b[2J ${fakeKey("sk-ant-")}`, "high", "a.js")] });
  const { calls, findings, skipped, warnings, nexus } = await review(reply, {
    diff,
    focus: fakeKey(),
    subject: fakeKey(),
  });
  expect(findings[0]).toMatchObject({ line: 5, code: "crash();" });
  expect(skipped).toEqual([{ path: ".env", why: "secret files" }]);
  expect(warnings.join()).toContain("Redacted 2 secrets");
  await nexus.close();
  for (const secret of ["unusual-value", "Fake0Key1", pem[1]]) {
    expect(calls[0].prompt).not.toContain(secret);
    expect(filesHolding(nexus.roots.home, secret)).toEqual([]);
  }
});

test.each([
  ["prose around a fence", `Here:\n\`\`\`json\n${JSON.stringify({ findings: [OVERRUN] })}\n\`\`\``],
  ["a bare list", JSON.stringify([OVERRUN])],
  [
    "other field names",
    JSON.stringify({
      Issues: [{ path: "src/cart.js", line: "L11-12", description: OVERRUN.claim, Severity: "Major" }],
    }),
  ],
  ["a line after the file", JSON.stringify({ findings: [{ ...OVERRUN, file: "src/cart.js:11", line: null }] })],
])("findings are read from %s", async (_, reply) => {
  expect((await review(() => reply)).findings).toMatchObject([OVERRUN]);
});

test.each([
  "Looks fine to me.",
  '{"summary": "fine"}',
  '{"findings": [{"file": "src/cart.js", "line": 11, "claim": "cut',
])("%s is asked for again, and never passes for a clean review", async (reply) => {
  await expect(review(() => reply)).rejects.toThrow("no readable ballot");
});

test("an absent seat stays in the denominator, and too many absent to confirm anything is an error", async () => {
  const listing = reviewer({ ann: [OVERRUN], bob: [OVERRUN] });
  const reply = (call) => (/cyd|dee/.test(call.model) ? (response) => response.writeHead(401).end() : listing(call));
  const { findings, absent } = await review(reply);
  expect(findings[0]).toMatchObject({ status: "confirmed", agreement: { for: 2, of: 3 } });
  expect(absent).toMatchObject([{ member_id: "cyd" }]);
  const seats = (await startModel(reply)).seats("ann", "bob", "cyd", "dee", "eve");
  await expect(review(reply, { seats })).rejects.toThrow("Too few seats are left");
});

test.each([
  [{ seats: [] }, "A review needs models"],
  [{ seats: ["mock:supportive"] }, "A review needs models"],
  [{ diff: "hello" }, "not a unified diff"],
])("%j is refused", async (input, message) => {
  await expect(review(reviewer({}), input)).rejects.toThrow(message);
});
