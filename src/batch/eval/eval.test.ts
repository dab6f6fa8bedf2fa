import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { startModel } from "../../testing/model-server.ts";
import { runCli, tempDir, testRuntime } from "../../testing/nexus.ts";
import { ballot, jsonl, numberIn, range, tableFiles } from "../testing/tables.ts";
import { pairedDifference, rateOf } from "./rates.ts";

/** Rows whose answer is "right", with a recorded reply for each model that `say` names. */
const recorded = (count, say) =>
  tableFiles(
    jsonl(range(count).map((n) => ({ question: `Say ${n}`, answer: "right", replies: say(Number(n)) }))),
    "in.jsonl",
  ).file;
const evaluate = (input) => testRuntime({ inMemory: true }).call("eval.run", input);
const counted = (count, of) => expect.objectContaining({ count, of });

test("intervals match published values", () => {
  // Newcombe (1998) gives these for Wilson's method.
  expect(rateOf(81, 263)).toMatchObject({ low: expect.closeTo(0.2553, 4), high: expect.closeTo(0.3662, 4) });
  expect(rateOf(0, 20)).toMatchObject({ low: expect.closeTo(0, 9), high: expect.closeTo(0.1611, 4) });
  expect(pairedDifference(30, 10, 100)).toEqual({
    value: 0.2,
    low: expect.closeTo(0.079, 3),
    high: expect.closeTo(0.313, 3),
  });
});

test("recorded replies are scored by seat, by level of agreement and by pair", async () => {
  const rows = [
    { a: "The answer is Right.", b: '{"answer":"right"}', c: "**right**" },
    { a: "right", b: "right", c: "wrong" },
    { a: "right", b: "wrong", c: "wrong" },
    { a: "right", b: "other", c: "wrong" },
    { a: "right", b: "I cannot say.", c: "right" },
  ];
  const file = recorded(5, (n) => rows[n]);
  const report = await evaluate({ file });
  expect(report.seats.map(({ accuracy, no_answer }) => [accuracy.count, no_answer])).toEqual([
    [5, 0],
    [2, 1],
    [2, 0],
  ]);
  expect(report.council).toMatchObject({ accuracy: counted(3, 5), no_answer: 1 });
  expect(report.blind_vote.accuracy_with_ties_by_lot).toBeCloseTo((3 + 1 / 3) / 5);
  expect(report.levels).toMatchObject([
    { agreement: { for: 3, of: 3 }, coverage: counted(1, 5), accuracy: counted(1, 1) },
    { agreement: { for: 2, of: 3 }, accuracy: counted(2, 3), or_firmer: { accuracy: counted(3, 4) } },
  ]);
  expect(report.pairs[0]).toMatchObject({
    seats: ["b", "c"],
    both_wrong: counted(2, 5),
    same_wrong_answer: counted(1, 5),
  });
  expect([report.usage.calls, report.recommendation]).toEqual([0, null]);
  expect((await runCli(["eval", file])).stdout).toContain("a alone does better than the Council, by 40.0 points");
  expect((await evaluate({ file, seats: ["c", "a"] })).models).toEqual(["c", "a"]);
  await expect(evaluate({ file, seats: ["d"] })).rejects.toThrow("The recorded models are: a, b, c.");
});

test("the cheapest rule that reaches the target is chosen on some rows and measured on the others", async () => {
  const errs = (n, turn) => (n % 5 === turn ? `wrong ${turn}` : "right");
  const file = recorded(300, (n) => ({ star: "right", a: errs(n, 0), b: errs(n, 1), c: errs(n, 2), poor: "no" }));
  const costs = { star: 1, a: 0.01, b: 0.01, c: 0.01, poor: 0.001 };
  const { recommendation } = await evaluate({ file, costs, target: 0.99 });
  expect(recommendation.seats.toSorted()).toEqual(["a", "b", "c"]);
  expect(recommendation).toMatchObject({
    min_agreement: 2,
    held_out: { accuracy: { rate: 1 }, coverage: { rate: 1 } },
  });
  expect(recommendation.chosen_on.coverage.of + recommendation.held_out.coverage.of).toBe(300);
  expect((await evaluate({ file, target: 0.99 })).recommendation.seats).toEqual(["star"]);
  const shy = recorded(100, (n) => ({ shy: n % 2 ? "right" : "I cannot say.", bold: errs(n, 0) }));
  expect((await evaluate({ file: shy })).recommendation.seats).toEqual(["shy"]);
  expect((await evaluate({ file: shy, min_coverage: 0.9 })).recommendation.seats).toEqual(["bold"]);
  expect((await evaluate({ file, seats: ["a", "poor"] })).recommendation.reaches_target).toBe(false);
});

test("the held-out rows have no say in the choice", async () => {
  const isChoosing = [];
  for (const n of range(60).map(Number)) {
    const file = recorded(60, (row) => (row === n ? { a: "no", b: "no" } : { a: "right", b: "no" }));
    isChoosing.push((await evaluate({ file })).recommendation.chosen_on.accuracy.rate < 1);
  }
  const file = recorded(60, (n) => (isChoosing[n] ? { a: "right", b: "no" } : { a: "no", b: "right" }));
  expect((await evaluate({ file })).recommendation).toMatchObject({
    seats: ["a"],
    held_out: { accuracy: { rate: 0 } },
  });
});

test.each([
  ["letters", ["B", "A"], "y"],
  ["option texts", ["B", "x"], "B"],
])("an answer that is both a letter and an option follows a column of %s", async (_, answers, meant) => {
  const row = (options, answer, choice) => ({
    question: "?",
    options,
    answer,
    replies: { a: JSON.stringify({ choice }) },
  });
  const rows = [row(["B", "y"], answers[0], meant === "B" ? "A" : "B"), row(["x", "z"], answers[1], "A")];
  const report = await evaluate(tableFiles(jsonl(rows), "in.jsonl"));
  expect(report.seats[0].accuracy).toEqual(counted(2, 2));
});

test("live seats are measured once, and ask then quotes the saved result", async () => {
  const model = await startModel((call) => {
    const n = numberIn(call);
    return ballot(n === 0 || (n === 1 && call.model === "c" && call.turn === 0) ? "B" : "A");
  });
  const seats = model.seats("a", "b", "c");
  const price = `[seats."${seats[0]}"]\nprice = { input = 0, output = 1000 }`;
  const nexus = testRuntime({
    home: tempDir({ "config.toml": `[councils.desk]\nseats = ${JSON.stringify(seats)}\n${price}` }),
  });
  const rows = range(5).map((n) => `Say ${n},x|y,${n === "4" ? "z" : "x"}\n`);
  const { file } = tableFiles(`question,options,answer\n${rows.join("")}`);
  const report = await nexus.call("eval.run", { file, procedure: "adaptive", save: "desk" });
  expect(report.problems).toEqual([{ line: 6, message: expect.stringContaining('"z"') }]);
  expect(report.seats.map((seat) => [seat.accuracy.count, seat.cost_per_row_usd])).toEqual([
    [3, 0.01],
    [3, 0],
    [2, 0],
  ]);
  expect(report.council.cost_per_row_usd).toBeCloseTo(0.0125, 6);
  expect(report.levels.map(({ agreement, accuracy }) => [agreement.blind, accuracy.count, accuracy.of])).toEqual([
    [true, 2, 3],
    [false, 1, 1],
  ]);
  const again = await nexus.call("eval.run", { file, procedure: "adaptive", council: "desk" });
  expect([model.calls.length, again.seats]).toEqual([15, report.seats]);

  const ask = (roster) => nexus.call("council.ask", { question: "Say 9", options: ["x", "y"], ...roster });
  expect((await ask({ council: "desk" })).track_record).toMatchObject({
    council: "desk",
    data: "in.csv",
    right: 2,
    rows: 3,
  });
  expect((await ask({ seats: model.seats("a", "b", "d") })).track_record).toBeNull();
});

test("saving under a new name makes that council, and never changes one that exists", async () => {
  const nexus = testRuntime();
  const { file } = tableFiles("question,options,answer\nWhich?,x|y,x\n");
  await nexus.call("eval.run", { file, seats: ["mock:a", "mock:b", "mock:c"], save: "trio" });
  const other = { file, seats: ["mock:a", "mock:b", "mock:d"], save: "trio" };
  await expect(nexus.call("eval.run", other)).rejects.toThrow("has other seats");
  const { track_record } = await nexus.call("council.ask", { question: "So?", options: ["p", "q"], council: "trio" });
  expect(track_record).toMatchObject({ council: "trio", right: 1, rows: 1 });
});

test("names stay text on the page", async () => {
  const file = recorded(3, () => ({ "<img src=x>": "right", b: "right", c: "no" }));
  await evaluate({ file, html: `${file}.html` });
  const page = readFileSync(`${file}.html`, "utf8");
  expect([page.includes("<img"), page.includes("&#60;img src=x&#62;"), page.includes("<svg")]).toEqual([
    false,
    true,
    true,
  ]);
});
