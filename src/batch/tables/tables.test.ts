import { gzipSync } from "node:zlib";
import { stringify } from "csv-stringify/sync";
import fc from "fast-check";
import { expect, test } from "vitest";
import { testRuntime } from "../../testing/nexus.ts";
import { jsonl, readCsv, tableFiles } from "../testing/tables.ts";
import { openTable } from "./read.ts";

const CLEAN = 'id,question,options\n1,"One, or\ntwo?",one|two\n2,Café?,yes|no\n';
const ROWS = [
  { question: "One, or\ntwo?", options: ["one", "two"] },
  { question: "Café?", options: ["yes", "no"] },
];

async function run(content, name = undefined, more = {}) {
  const files = tableFiles(content, name);
  const result = await testRuntime({ inMemory: true }).call("batch.run", { ...files, seats: ["mock"], ...more });
  return { ...result, written: readCsv(files.out) };
}

const receipts = async (...table) => (await run(...table)).written.map((row) => row.receipt);

test.each([
  ["a BOM and CRLF", `\ufeff${CLEAN.replaceAll("\n", "\r\n")}`],
  ["semicolons", 'id;question;options\n1;"One, or\ntwo?";one|two\n2;Café?;yes|no'],
  ["tabs", 'id\tquestion\toptions\n1\t"One, or\ntwo?"\tone|two\n2\tCafé?\tyes|no\n', "in.tsv"],
  ["blank rows", `\n,,\n${CLEAN.replace("\n2", "\n\n , ,\n2")},,\n`],
  ["another header case", CLEAN.replace("id,question,options", "ID, Question ,OPTIONS")],
  ["a title", `Survey; spring, 2027\nQuestion\n\n${CLEAN}`],
  ["a padded title that is a column's name", `Question,,\n${CLEAN}`],
  ["a Markdown fence", `\`\`\`csv\n${CLEAN}\`\`\`\n`],
  ["a repeated header", CLEAN.replace("\n2", "\nid,question,options\n2")],
  ["spaces after commas", 'id, question, options\n1, "One, or\ntwo?", one | two\n2, Café?, yes|no\n'],
  ["options as JSON", CLEAN.replace("one|two", '"[""one"",""two""]"')],
  ["JSONL", `\ufeff${jsonl(ROWS).replaceAll("\n", "\r\n\r\n")}`, "in.jsonl"],
  ["gzip", gzipSync(jsonl(ROWS)), "in.jsonl.gz"],
])("a table with %s gets the same Councils as a clean one", async (_, content, name = undefined) => {
  const expected = await receipts(CLEAN);
  expect(expected).toEqual([expect.stringMatching(/^object:/), expect.stringMatching(/^object:/)]);
  expect(await receipts(content, name)).toEqual(expected);
});

test("in a table of one column, a comma is part of the question", async () => {
  expect((await run('question\nOne, two; three?\n"A ""b"""\n')).written.map((row) => row.question)).toEqual([
    "One, two; three?",
    'A "b"',
  ]);
});

test("a bad row is reported by its line, and the rest go on", async () => {
  const csv = await run(
    'Title\r\nid,question,options\r\n1,"a\r\nb",\r\n2,,\r\n\r\n3,c,only\r\n4,d,x|y,z\r\n5,e\r\n6,f,x||y',
  );
  expect(csv.problems.map(({ line, message }) => `${line} ${message}`)).toEqual([
    expect.stringMatching(/^5 .*nothing in "question"/),
    expect.stringMatching(/^7 .*two options/),
    expect.stringMatching(/^8 .*4 cells/),
    expect.stringMatching(/^10 .*is empty/),
  ]);
  expect(csv.written.map((row) => Boolean(row.receipt))).toEqual([true, false, false, false, true, false]);
  const json = await run('{"question":"a"}\n\n{"question":\n[1]\n{"question":"b"}', "in.jsonl");
  expect([json.asked, json.problems.map(({ line }) => line)]).toEqual([2, [3, 4]]);
});

test.each([
  ["", /is empty/],
  ["id,question\n", /has no rows/],
  ["id,text\n1,a\n", /no column "question".*id, text/],
  ["question,Question\na,b\n", /two columns/],
  ['id,question\n1,a\n2,"b\n3,c\n', /line 3 has a quote/],
  [Buffer.from("question\ncafé\n", "latin1"), /not UTF-8/],
  [Buffer.from("\ufeffquestion\na\n", "utf16le"), /not UTF-8/],
])("a file that cannot be read is refused with the cause (%#)", async (content, cause) => {
  await expect(run(content)).rejects.toThrow(cause);
});

test("any cells, under any separator, are read back as they were written", async () => {
  const cell = fc.string({ unit: fc.constantFrom(...'aé ,;\t"\n|') }).map((text) => `x${text}`);
  const rows = fc.array(fc.tuple(cell, cell), { minLength: 1 });
  await fc.assert(
    fc.asyncProperty(rows, fc.constantFrom(",", ";", "\t"), async (written, delimiter) => {
      const { file } = tableFiles(stringify([["id", "question"], ...written], { delimiter }));
      const read = [];
      for await (const { cells } of (await openTable(file, ["question"])).rows()) read.push([...cells.values()]);
      expect(read).toEqual(written);
    }),
    { seed: 6, numRuns: 60 },
  );
});
