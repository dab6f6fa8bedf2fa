import { closeSync, openSync, readSync, statSync } from "node:fs";
import { invalid } from "../core/errors.ts";
import type { Json } from "../core/json.ts";
import type { Context } from "../core/operation.ts";
import type { Session } from "../council/session.ts";
import type { Heard } from "./hear-rows.ts";
import { columnKey } from "./tables/table.ts";
import { createTable } from "./tables/write.ts";

const ADDED = ["council_answer", "agreement", "dissent", "receipt", "error"];
const FIRST_ROW_BYTES = 4 * 1024 * 1024;

/** A mistyped `out` must not cost the user a file. */
function checkReplaceable(file: string, out: string): void {
  const [source, target] = [file, out].map((path) => statSync(path, { throwIfNoEntry: false }));
  if (!target?.isFile() || target.size === 0) return;
  if (source?.ino === target.ino && source.dev === target.dev)
    throw invalid(`${out} is the input file. Write the results to another.`);
  const opening = Buffer.alloc(Math.min(target.size, FIRST_ROW_BYTES));
  const descriptor = openSync(out, "r");
  readSync(descriptor, opening);
  closeSync(descriptor);
  if (!opening.includes("council_answer"))
    throw invalid(`${out} exists, and holds no batch's results. Remove it, or name another file.`);
}

const dissentOf = ({ result, absent, not_asked }: Session): string =>
  [
    ...result.minority_reports.map(({ member_id, choice }) => `${member_id}: ${choice}`),
    ...absent.map(({ member_id, code }) => `${member_id}: (absent, ${code})`),
    ...not_asked.map((member_id) => `${member_id}: (not asked)`),
  ].join(" | ");

/** "2 of 3", since a spreadsheet would turn "2/3" into a date. */
export function agreementOf({ result: { agreement, answer } }: Session): string {
  return `${agreement.for} of ${agreement.of}${agreement.blind || answer === null ? "" : " after an exchange"}`;
}

function addedCells({ hearing, error }: Heard): Json[] {
  if (!hearing) return [null, null, null, null, error];
  const { session, receipt_ref } = hearing;
  return [session.result.answer, agreementOf(session), dissentOf(session), receipt_ref, null];
}

/** The results table: the input's columns, then the Council's. */
export function openOutput({ warn }: Context, { file, out }: { file: string; out: string }, columns: string[]) {
  checkReplaceable(file, out);
  const kept = columns.map((column) => {
    let name = column;
    while (ADDED.includes(columnKey(name)) || (name !== column && columns.includes(name))) name = `input_${name}`;
    if (name !== column) warn(`The column "${column}" is written as "${name}", since the results use its name.`);
    return name;
  });
  const table = createTable(out, [...kept, ...ADDED]);
  return {
    write: (heard: Heard): void =>
      table.write([...columns.map((column) => heard.row.cells.get(column)), ...addedCells(heard)]),
    close: table.close,
  };
}
