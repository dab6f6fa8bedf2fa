import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { tempDir } from "../../testing/nexus.ts";

/** An input file with this content, and a place for the output. */
export function tableFiles(content, name = "in.csv", outName = "out.csv") {
  const dir = tempDir({ [name]: content });
  return { file: join(dir, name), out: join(dir, outName) };
}

export const readCsv = (path) => parse(readFileSync(path), { columns: true });

export const jsonl = (rows) => rows.map((row) => `${JSON.stringify(row)}\n`).join("");

/** Rows that ask "Say 0", "Say 1" and so on. */
export const numbered = (count) =>
  `id,question\n${Array.from({ length: count }, (_, n) => `${n},Say ${n}\n`).join("")}`;

export const numberIn = (call) => Number(/Say (\d+)/.exec(call.prompt)[1]);

export const ballot = (choice) => ({ rationale: "Because.", quotes: [], choice: String(choice) });

export const range = (count) => Array.from({ length: count }, (_, n) => String(n));
