import { existsSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { startModel, startServer } from "../../testing/model-server.ts";
import { tempDir } from "../../testing/nexus.ts";
import { closes, does, fileItem, hire, hook, inTurn } from "../testing/crew.ts";
import { markPassed, PassByAssertionError, recordJudgement } from "./checklist.ts";

const report = does("write", { path: "report.md", content: "Sales rose." });
const judgesSaying = (...choices) =>
  startModel(({ model }) => ({ rationale: "It lacks figures.", quotes: [], choice: choices[Number(model.at(-1))] }));

test("an item cannot be passed by assertion", () => {
  const item = { id: 1, job_id: 1 };
  expect(() => markPassed(undefined, { item, outcome: "passed", detail: "", steps: [] })).toThrow(PassByAssertionError);
  expect(() => recordJudgement({ item, outcome: "judgement_required" }, true, "")).toThrow(PassByAssertionError);
});

test("a check that keeps failing goes to the operator, and nobody's word passes it", async () => {
  const ada = await hire(() => closes());
  await ada.job({
    description: "Pass",
    completion_check: { ...hook("command_exits_zero", { command: "false" }), iterationCap: 2 },
  });
  await expect(ada.call("attest", { item_id: 1 })).rejects.toThrow(/nobody's word/);
  expect(await ada.run()).toMatchObject({ ended: "awaiting_operator", cycles: 2 });
  expect(await ada.pending()).toMatchObject([{ kind: "stalled", reason: "Item 1 has failed its check 2 times." }]);
});

test("checks obey the workspace, the sandbox and the network policy", async () => {
  let hits = 0;
  const url = await startServer((_, response) => response.end(`${++hits}`));
  const outside = tempDir({ there: "x" });
  const ada = await hire(inTurn(closes(1), closes(2), closes(3), closes(3)));
  await ada.job(
    fileItem(`${outside}/there`),
    { description: "Escape", completion_check: hook("command_exits_zero", { command: `touch ${outside}/made` }) },
    { description: "Serve", completion_check: hook("http_status_is", { url }) },
  );
  await ada.run(3);
  expect(await ada.states()).toEqual(["open", "open", "open"]);
  expect({ hits, made: existsSync(`${outside}/made`) }).toEqual({ hits: 0, made: false });
  writeFileSync(`${ada.home}/config.toml`, `[tools]\nfetch_hosts = ["${url}"]`);
  await ada.run(1);
  expect(await ada.states()).toEqual(["open", "open", "passed"]);
});

test("a Council judges the work, and its receipt in the trace verifies", async () => {
  const choices = ["REJECT", "REJECT", "REJECT"];
  const judges = await startModel(() => ({
    rationale: "It lacks figures.",
    quotes: [],
    choice: choices.shift() ?? "ACCEPT",
  }));
  const better = does("write", { path: "report.md", content: "Sales rose 4%." });
  const ada = await hire(inTurn(report, closes(), better, closes()), {
    judges: { seats: judges.seats("j0", "j1", "j2") },
  });
  await ada.job({ description: "The report gives figures" });
  await ada.run();
  expect(await ada.events()).toEqual(["opened", "item_failed_iterating", "item_passed", "closed_full"]);
  expect(ada.model.calls[2].last).toContain("It lacks figures.");
  expect(judges.calls.at(-1).prompt).toContain("Sales rose 4%.");
  const { entries } = await ada.call("trace", { kind: "council" });
  expect(entries.map(({ cycle, outcome }) => `${cycle} ${outcome}`)).toEqual(["2 rejected", "4 accepted"]);
  expect(await ada.nexus.call("receipt.verify", { receipt_ref: entries[1].receipt_ref })).toMatchObject({
    status: "verified",
  });
});

test("a split Council leaves the judgement to the operator", async () => {
  const judges = await judgesSaying("ACCEPT", "REJECT", "TEST_FURTHER");
  const ada = await hire(inTurn(report, closes()), { judges: { seats: judges.seats("j0", "j1", "j2") } });
  await ada.job({ description: "The report is good" });
  expect((await ada.run()).ended).toBe("awaiting_operator");
  await ada.call("attest", { item_id: 1 });
  await ada.run();
  expect(await ada.states()).toEqual(["passed"]);
});

test("the operator can refer an escalated action to a Council", async () => {
  const judges = await judgesSaying("ACCEPT", "ACCEPT", "ACCEPT");
  const ada = await hire(inTurn(report), { allow: [] });
  await ada.job(fileItem("report.md"));
  await ada.run();
  const { receipt_ref } = await ada.call("refer", { id: 1, seats: judges.seats("j0", "j1", "j2") });
  expect(judges.calls[0].prompt).toContain("+Sales rose.");
  await ada.run();
  expect(await ada.states()).toEqual(["passed"]);
  expect(await ada.rows("kind = 'operator' AND body ->> 'receipt_ref' = ?", receipt_ref)).toHaveLength(1);
});

test("a job with no items is planned, its steps go in order, and the agent does not have the last word", async () => {
  const plan = does("write", { path: "ada-plan-1.md", content: "# Plan\r\n- [ ] Read\r\n- [ ] Write\r\n" });
  const ada = await hire(inTurn(plan, closes(3), closes(2), closes(3), closes(4)));
  await ada.job();
  expect((await ada.run()).ended).toBe("awaiting_operator");
  expect(ada.model.calls[2].last).toContain("Item 2 must pass first.");
  expect(await ada.states()).toEqual(["passed", "passed", "passed", "open"]);
  expect(await ada.pending()).toMatchObject([{ kind: "judgement", subject: { item_id: 4 } }]);
});

test("deferral needs an outside reason; the job closes in part, and opens again when the wait is over", async () => {
  const defer = (reason) =>
    does("defer-item", { itemId: 1, reason, condition: "It arrives", sense: "file:in.csv", needle: "total" });
  const ada = await hire(inTurn(defer("This is too hard"), defer("The data has not come"), report));
  await ada.job(fileItem("report.md"));
  await ada.run();
  expect(await ada.acts()).toEqual(["action=defer-item;result=exec_error", "action=defer-item;result=ok"]);
  writeFileSync(ada.path("in.csv"), "nothing yet");
  expect((await ada.run()).cycles).toBe(0);
  writeFileSync(ada.path("in.csv"), "total,4");
  await ada.run();
  expect((await ada.events()).join(" ")).toBe(
    "opened item_deferred closed_partial item_unblocked item_passed closed_full",
  );
});
