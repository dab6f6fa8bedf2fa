import { invalid } from "../core/errors.ts";

export type Mark = "+" | "-" | " ";
/** `number` is the line's place in the new file. A removed line has the place where it stood. */
export type Line = { mark: Mark; number: number; text: string };
export type Hunk = { oldStart: number; newStart: number; heading: string; lines: Line[] };
/** A file with no hunks changed in name or mode only, or is binary. */
export type FileChange = { path: string; deleted: boolean; hunks: Hunk[] };

const HUNK = /^@@ -(\d{1,9})(?:,(\d{1,9}))? \+(\d{1,9})(?:,(\d{1,9}))? @@ ?(.*)/s;
// biome-ignore lint/suspicious/noControlCharactersInRegex: a diff may come coloured
const COLOUR = /\u001b\[[\d;]{0,20}m/g;
const NO_FILE = "/dev/null";

/** Git puts an unusual name in quotes, with C escapes. */
function unquoted(name: string): string {
  if (!/^".*"$/.test(name)) return name;
  return name.slice(1, -1).replace(/(?:\\[0-3][0-7]{2})+|\\(.)/g, (run, char?: string) => {
    if (char) return "tnr".includes(char) ? " " : char;
    const octals = run.split("\\").slice(1);
    return Buffer.from(octals.map((octal) => Number.parseInt(octal, 8))).toString();
  });
}

function fileOf(oldHeader: string, newHeader: string): Omit<FileChange, "hunks"> {
  const [from = "", to = ""] = [oldHeader, newHeader].map((header) => unquoted(header.slice(4).split("\t")[0] ?? ""));
  const deleted = to === NO_FILE;
  const path = deleted ? from : to;
  // Git marks the two sides with different letters, such as a/ and b/.
  return { path: from[0] === to[0] ? path : path.replace(/^[abciw]\//, ""), deleted };
}

const startsFile = (rows: string[], at: number): boolean =>
  Boolean(rows[at]?.startsWith("--- ") && rows[at + 1]?.startsWith("+++ "));

/** Reads the hunk whose header is at `start`. Counts that are wrong, as after an edit by hand, lose no line. */
function readHunk(rows: string[], start: number, header: RegExpExecArray, deleted: boolean) {
  const hunk: Hunk = { oldStart: Number(header[1]), newStart: Number(header[3]), heading: header[5] ?? "", lines: [] };
  let oldLeft = Number(header[2] ?? 1);
  let newLeft = Number(header[4] ?? 1);
  let number = Math.max(1, deleted ? hunk.oldStart : hunk.newStart);
  let at = start + 1;
  for (; at < rows.length; at += 1) {
    const row = rows[at] ?? "";
    if (row[0] === "\\") continue;
    const counted = oldLeft > 0 || newLeft > 0;
    if (!counted && (row === "" || row === "-- ")) break;
    // Changed lines can look like a file's header, but before the next hunk only as the last two of this one.
    if (startsFile(rows, at) && (!counted || (HUNK.test(rows[at + 2] ?? "") && oldLeft * newLeft !== 1))) break;
    // Editors and mail strip the space from an empty line of context.
    const mark = row[0] ?? " ";
    if (mark !== "+" && mark !== "-" && mark !== " ") break;
    hunk.lines.push({ mark, number, text: row.slice(1) });
    if (mark !== "+") oldLeft -= 1;
    if (mark !== "-") newLeft -= 1;
    if (mark !== "-" || deleted) number += 1;
  }
  return { hunk, end: at };
}

/** The files of a unified diff, as `git diff`, `git log -p`, `git format-patch` and `diff -u` write it. */
export function parseDiff(text: string): FileChange[] {
  const rows = text.replace(COLOUR, "").replaceAll("\r", "").replace(/\n$/, "").split("\n");
  const files: FileChange[] = [];
  let announced = false;
  for (let at = 0; at < rows.length; ) {
    const row = rows[at] ?? "";
    const file = files.at(-1);
    const header = file && HUNK.exec(row);
    if (header) {
      const { hunk, end } = readHunk(rows, at, header, file.deleted);
      file.hunks.push(hunk);
      at = end;
      continue;
    }
    if (row.startsWith("@@@ ")) throw invalid("This is a combined diff of a merge. Give a diff against one parent.");
    // Passing over it would leave a part of the change unread.
    if (file && row.startsWith("@@"))
      throw invalid(`Line ${at + 1} of the diff is a broken hunk header. Make the diff again.`);
    if (row.startsWith("diff --git ")) {
      const path = unquoted(row.slice(Math.max(row.lastIndexOf(" b/"), row.lastIndexOf(' "b/'), 10) + 1));
      files.push({ path: path.replace(/^b\//, ""), deleted: false, hunks: [] });
      announced = true;
    } else if (startsFile(rows, at)) {
      if (announced) files.pop();
      files.push({ ...fileOf(row, rows[at + 1] ?? ""), hunks: [] });
      announced = false;
    }
    at += 1;
  }
  return files;
}

function hunkText({ oldStart, newStart, heading, lines }: Hunk): string {
  const without = (mark: Mark): number => lines.filter((line) => line.mark !== mark).length;
  const header = `@@ -${oldStart},${without("+")} +${newStart},${without("-")} @@ ${heading}`.trimEnd();
  return [header, ...lines.map(({ mark, text }) => mark + text), ""].join("\n");
}

/** A plain unified diff, which `parseDiff` reads back as the same files. */
export const diffText = (files: FileChange[]): string =>
  files
    .map(
      ({ path, deleted, hunks }) =>
        `--- a/${path}\n+++ ${deleted ? NO_FILE : `b/${path}`}\n${hunks.map(hunkText).join("")}`,
    )
    .join("");
