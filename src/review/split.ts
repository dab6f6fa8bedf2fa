import { fence } from "../evidence/fence.ts";
import type { FileChange, Line } from "./diff.ts";

/** What the fence around one stretch takes, beside the file's name. */
const FENCE_BYTES = 48;

type Stretch = { path: string; text: string; bytes: number };

/** A line as seats see it. One longer than a window, as in minified code, comes as several. */
function rowsOf({ mark, number, text }: Line, maxChars: number): string[] {
  const pieces = text.length <= maxChars ? [text] : (text.match(new RegExp(`.{1,${maxChars}}`, "gsu")) ?? []);
  return pieces.map((piece) => `${number} ${mark} ${piece}\n`);
}

/** Whole hunks, and pieces of those that are too long for one part. */
function* stretchesOf({ path, deleted, hunks }: FileChange, maxBytes: number): Generator<Stretch> {
  const open = (text: string): Stretch => ({ path, text, bytes: Buffer.byteLength(path + text) + FENCE_BYTES });
  for (const { heading, lines } of hunks) {
    const title = deleted ? "… (this file is deleted)\n" : `… ${heading.slice(0, 80)}\n`;
    let stretch = open(title);
    for (const row of lines.flatMap((line) => rowsOf(line, Math.floor(maxBytes / 8)))) {
      const bytes = Buffer.byteLength(row);
      if (stretch.bytes + bytes > maxBytes) {
        yield stretch;
        stretch = open(title);
      }
      stretch.text += row;
      stretch.bytes += bytes;
    }
    yield stretch;
  }
}

function fenced(stretches: Stretch[]): string {
  const byFile = new Map<string, string>();
  for (const { path, text } of stretches) byFile.set(path, (byFile.get(path) ?? "") + text);
  return [...byFile].map(([path, text]) => fence("evidence", `file="${path}"`, text.trimEnd())).join("\n\n");
}

/** The change with numbered lines, in parts of at most `maxBytes` that together hold every line. */
export function splitChange(files: FileChange[], maxBytes: number): string[] {
  const parts: Stretch[][] = [];
  let room = 0;
  for (const file of files) {
    const stretches = [...stretchesOf(file, maxBytes)];
    const fileBytes = stretches.reduce((sum, { bytes }) => sum + bytes, 0);
    // A file that one part could hold is not torn across two.
    if (fileBytes > room && fileBytes <= maxBytes) room = 0;
    for (const stretch of stretches) {
      if (stretch.bytes > room) {
        parts.push([]);
        room = maxBytes;
      }
      parts.at(-1)?.push(stretch);
      room -= stretch.bytes;
    }
  }
  return parts.map(fenced);
}
