import { join } from "node:path";
import { expect, test } from "vitest";
import { protect } from "../../scrubber/scrub.ts";
import { Database } from "../../store/database.ts";
import { startModel } from "../../testing/model-server.ts";
import { mocks, testRuntime } from "../../testing/nexus.ts";
import { objectRef } from "../../world/world.ts";
import { receiptFor } from "./receipt.ts";
import { verifyReceipt } from "./verify.ts";

const documents = [{ name: "log.txt", text: "The ferry leaves at six.\nThe pier is closed." }];

async function liveCouncil() {
  const model = await startModel(({ model }) => ({
    rationale: "So.",
    quotes: ["pier is closed"],
    choice: model === "c" ? "B" : "A",
  }));
  const nexus = testRuntime();
  const verdict = await nexus.call("council.ask", {
    question: "When?",
    options: ["six", "ten"],
    documents,
    seats: model.seats("a", "b", "c"),
  });
  return { nexus, ...verdict };
}

test("a live Council verifies, and does not pretend to replay", async () => {
  const { nexus, receipt_ref } = await liveCouncil();
  expect(await nexus.call("receipt.verify", { receipt_ref })).toMatchObject({ status: "verified", replayable: false });
  await expect(nexus.call("receipt.replay", { receipt_ref })).rejects.toMatchObject({ code: "replay_not_replayable" });
});

test.each(["content", "text"])(
  "a receipt that quotes a note's %s outlives a new rule of the scrubber",
  async (field) => {
    const quote = `${field}-of-the-otter`;
    const model = await startModel(() => ({ rationale: "So.", quotes: [quote], choice: "six" }));
    const nexus = testRuntime();
    const { object } = await nexus.call("world.create", { object_type: "note", payload: { [field]: `Say ${quote}.` } });
    const input = { question: "When?", evidence_refs: [object.object_id], seats: model.seats("a", "b", "c") };
    const before = await nexus.call("council.ask", input);
    expect(before.result.citations[0].verified).toBe(true);
    protect(quote);
    expect(await nexus.call("receipt.verify", { receipt_ref: before.receipt_ref })).toMatchObject({
      status: "verified",
    });
  },
);

test("one changed byte of the evidence fails the receipt, by name", async () => {
  const { nexus, receipt_ref, result } = await liveCouncil();
  const db = new Database(join(nexus.roots.world, "world.sqlite"), { schema: "" });
  db.run("UPDATE entries SET body = replace(body, 'at six', 'at ten') WHERE type = 'document_evidence'");
  db.close();
  const { status, problems } = await nexus.call("receipt.verify", { receipt_ref });
  expect(status).toBe("failed");
  expect(problems.join()).toContain(result.citations[0].ref);
});

test("a receipt that a client made up for a real session fails", async () => {
  const { nexus, session_ref } = await liveCouncil();
  const payload = {
    operation: "council.run",
    input_refs: [],
    result_ref: session_ref,
    replayable: true,
    protocol: "nexus/0.15",
  };
  const { object } = await nexus.call("world.create", { object_type: "receipt", payload });
  expect((await nexus.call("receipt.verify", { receipt_ref: object.object_id })).status).toBe("failed");
});

test.each([
  ["tally", (session) => Object.assign(session.result, { answer: "ten" })],
  ["ballot commitments", (session) => Object.assign(session.revealed_ballots[0], { rationale: "Other." })],
  ["first tally", (session) => Object.assign(session.first_ballot.tally, { six: 3 })],
  ["quotes", (session) => Object.assign(session.result.citations[0], { line: 1 })],
  ["session id", (session) => Object.assign(session.roster[0], { model_id: "grander" })],
])("a session with fresh hashes but a false %s fails", async (part, forge) => {
  const { nexus, result, ...refs } = await liveCouncil();
  const objects = new Map();
  for (const object_ref of [
    refs.session_ref,
    refs.question_ref,
    refs.evidence_snapshot_ref,
    refs.world_presence_ref,
    result.citations[0].ref,
  ]) {
    objects.set(object_ref, (await nexus.call("world.inspect", { object_ref })).object);
  }
  const session = objects.get(refs.session_ref);
  forge(session.payload);
  session.object_id = objectRef(session);
  objects.set(session.object_id, session);
  expect(verifyReceipt(receiptFor(session), (ref) => objects.get(ref)).problems).toEqual([
    expect.stringContaining(part),
  ]);
});

test("offline seats, and a user mode, replay to the same receipt", async () => {
  const nexus = testRuntime();
  const mode = {
    mode_id: "user:terse",
    label: "Terse",
    description: "Short",
    prompt_instruction: "Be short.",
    region_id: "agora",
  };
  await nexus.call("world.mode.define", mode);
  const runs = [
    await nexus.call("council.ask", { question: "When does the ferry leave?", documents }),
    await nexus.call("council.run", { question: "Ship?", members: mocks("a", "rejecting", "c"), mode: "user:terse" }),
  ];
  for (const { receipt_ref } of runs) {
    expect(await nexus.call("receipt.replay", { receipt_ref })).toMatchObject({ replayed_receipt_ref: receipt_ref });
  }
});
